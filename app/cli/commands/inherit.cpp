#include "cli/commands.hpp"
#include "cli/series.hpp"
#include "cli/shared_options.hpp"
#include "console.hpp"
#include "core/support/refusal.hpp"

namespace likeness::app {
using namespace detail;

namespace {

struct InheritArguments {
    ModelArguments model;
    std::vector<std::string> parents;
    SeriesArguments series;
};

void declare_inherit(Options& options, InheritArguments& arguments) {
    declare_model(options, arguments.model);
    options.texts("--parent", arguments.parents, "FILE|CODE", "A preset or a share code; give two").required();
    declare_series(options, arguments.series);
    options.check([&arguments] {
        return arguments.parents.size() == 2 ? ""
                                             : cat("give --parent twice, not ", arguments.parents.size(), " times");
    });
}

int run_inherit(const InheritArguments& arguments) {
    Character character = open_character(arguments.model, {});
    std::vector<Appearance> parents;
    for (const std::string& parent : arguments.parents) {
        apply_look(character, parent, ApplyMode::replace);
        parents.push_back(character.appearance);
    }
    warn(character.warnings);
    InheritOptions options{.seed = arguments.series.seed, .rules = open_rules(arguments.series.rules, character)};
    write_series(arguments.series, "Child", character.files, [&](std::uint64_t index) {
        options.index = index;
        return capture_preset(require(inherit(parents[0], parents[1], options)));
    });
    return 0;
}

}  // namespace

Command inherit_command() {
    return make_command({"inherit", "Write presets of two characters' children",
                         "--parent mara.json --parent kofi.json --seed 7 --count 3 -o family"},
                        declare_inherit, run_inherit);
}

}  // namespace likeness::app
