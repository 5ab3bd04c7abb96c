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
    bool code = false;
    std::string output;
};

void declare_preset(Options& options, PresetArguments& arguments) {
    declare_model(options, arguments.model);
    declare_state(options, arguments.state);
    const Option output = declare_output(options, arguments.output, "FILE");
    options.flag("--code", arguments.code, "Print a share code").excludes(output);
}

int run_preset(const PresetArguments& arguments) {
    const Character character = open_and_warn(arguments.model, arguments.state);
    const Output output(arguments.output, FileFormat::json, character.files, InputRole::look);
    if (arguments.code) {
        print(require(make_share_code(character.appearance)) + '\n');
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
