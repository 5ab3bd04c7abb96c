#include "cli/commands.hpp"
#include "cli/series.hpp"
#include "cli/shared_options.hpp"
#include "core/support/refusal.hpp"

namespace likeness::app {
using namespace detail;

namespace {

struct RandomArguments {
    ModelArguments model;
    StateArguments state;
    SeriesArguments series;
    float strength = 1;
    std::string group;
    std::vector<std::string> locks;
};

void declare_random(Options& options, RandomArguments& arguments) {
    declare_model(options, arguments.model);
    declare_state(options, arguments.state);
    declare_series(options, arguments.series);
    options.number("--strength", arguments.strength, "S",
                   "From 0, the state itself, to 1, someone new; 2 exaggerates", 0, 2);
    options.text("--group", arguments.group, "NAME", "Only this group's sliders");
    declare_locks(options, arguments.locks);
}

std::string group_named(const MorphShapes& shapes, const std::string& typed) {
    for (const AppearanceParameter& parameter : shapes.parameters()) {
        if (lowercase(parameter.group) == lowercase(typed)) {
            return parameter.group;
        }
    }
    return typed;
}

int run_random(const RandomArguments& arguments) {
    Character character = open_and_warn(arguments.model, arguments.state);
    RandomOptions options{arguments.series.seed,
                          0,
                          arguments.strength,
                          group_named(character.appearance.shapes(), arguments.group),
                          find_locks(character.appearance, arguments.locks),
                          open_rules(arguments.series.rules, character)};
    write_series(arguments.series, "Random", character.files, [&](std::uint64_t index) {
        options.index = index;
        return capture_preset(require(randomize(character.appearance, options)), character.presets);
    });
    return 0;
}

}  // namespace

Command random_command() {
    return make_command(
        {"random", "Write presets of random characters", "hero.glb --seed 7 --count 20 --lock 'eye*' -o crowd"},
        declare_random, run_random);
}

}  // namespace likeness::app
