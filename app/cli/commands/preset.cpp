#include <likeness/preset/share_code.hpp>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/shared_options.hpp"
#include "console.hpp"
#include "core/support/refusal.hpp"

namespace likeness::app {
using namespace detail;

namespace {

struct PresetArguments {
    ModelArguments model;
    StateArguments state;
    bool sanitize = false;
    std::string rules;
    bool code = false;
    bool short_code = false;
    std::string output;
};

void declare_preset(Options& options, PresetArguments& arguments) {
    declare_model(options, arguments.model);
    declare_state(options, arguments.state);
    const Option output = declare_output(options, arguments.output, "FILE");
    options.flag("--sanitize", arguments.sanitize, "Bring it within the model's ranges, and report each change");
    options.text("--rules", arguments.rules, "FILE", "Sanitize it to these rules too");
    const Option code = options.flag("--code", arguments.code, "Print an exact share code").excludes(output);
    options.flag("--short-code", arguments.short_code, "Print a short one, rounded by less than the eye can see")
        .excludes(output)
        .excludes(code);
}

int run_preset(const PresetArguments& arguments) {
    Character character = open_and_warn(arguments.model, arguments.state);
    const Rules rules = open_rules(arguments.rules, character);
    const Output output(arguments.output, FileFormat::json, character.files, InputRole::look);
    if (arguments.sanitize || !arguments.rules.empty()) {
        warn(require(sanitize(character.appearance, rules)));
        // What the model lacks cannot be checked, and would take effect once it had it.
        for (Preset& preset : character.presets) {
            preset = {.name = preset.name, .unknown_keys = preset.unknown_keys};
        }
    }
    if (arguments.code || arguments.short_code) {
        print(require((arguments.code ? make_share_code : make_short_code)(character.appearance)) + '\n');
    } else {
        output.write(capture_preset(character.appearance, character.presets));
    }
    return 0;
}

}  // namespace

Command preset_command() {
    return make_command({"preset", "Save the state as a preset or a share code",
                         "hero.glb --set eye=0.4 --set build=-0.25 -o mara.json"},
                        declare_preset, run_preset);
}

}  // namespace likeness::app
