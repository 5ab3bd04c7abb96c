#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/shared_options.hpp"
#include "core/support/refusal.hpp"
#include "files/write.hpp"
#include "preset/files/files.hpp"

namespace likeness::app {
using namespace detail;
namespace fs = std::filesystem;

namespace {

struct RandomArguments {
    ModelArguments model;
    StateArguments state;
    std::uint64_t seed = 0;
    std::uint64_t count = 1;
    float strength = 1;
    std::string group;
    std::vector<std::string> locks;
    std::string output;
};

void declare_random(Options& options, RandomArguments& arguments) {
    declare_model(options, arguments.model);
    declare_state(options, arguments.state);
    options.whole_number("--seed", arguments.seed, "N", "The same seed gives the same characters").required();
    options.whole_number("--count", arguments.count, "K", "How many, up to 100000", 1, 100'000);
    options.number("--strength", arguments.strength, "S",
                   "From 0, the state itself, to 1, someone new; 2 exaggerates", 0, 2);
    options.text("--group", arguments.group, "NAME", "Only this group's sliders");
    declare_locks(options, arguments.locks);
    declare_output(options, arguments.output, "DIR").required();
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
    const Character character = open_and_warn(arguments.model, arguments.state);
    RandomOptions options{arguments.seed, 0, arguments.strength,
                          group_named(character.appearance.shapes(), arguments.group),
                          find_locks(character.appearance, arguments.locks)};
    const fs::path folder = path_from_utf8(arguments.output);
    const auto file_for = [&](std::uint64_t index) {
        const std::string five_digits = cat(100'000 + index).substr(1);
        return folder / cat("random-", arguments.seed, '-', five_digits, ".json");
    };
    // All are checked first, so that a refusal leaves no half of a crowd.
    for (std::uint64_t index = 0; index < arguments.count; ++index) {
        spare_inputs(file_for(index), character.files);
    }
    for (options.index = 0; options.index < arguments.count; ++options.index) {
        Preset preset = capture_preset(require(randomize(character.appearance, options)), character.presets);
        preset.name = cat("Random ", options.seed, '-', options.index);
        if (std::error_code error; !fs::create_directories(folder, error) && error) {
            refuse(ErrorCode::io, shown(folder), ": cannot make this folder: ", error.message());
        }
        require(write_file(file_for(options.index), preset));
    }
    return 0;
}

}  // namespace

Command random_command() {
    return make_command(
        {"random", "Write presets of random characters", "hero.glb --seed 7 --count 20 --lock 'eye*' -o crowd"},
        declare_random, run_random);
}

}  // namespace likeness::app
