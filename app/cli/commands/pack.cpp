#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/shared_options.hpp"
#include "console.hpp"
#include "core/support/refusal.hpp"

namespace likeness::app {
using namespace detail;

namespace {

struct PackArguments {
    ModelArguments model;
    std::string output;
};

void declare_pack(Options& options, PackArguments& arguments) {
    declare_model(options, arguments.model);
    declare_output(options, arguments.output, "OUT.likeness").required();
}

int run_pack(const PackArguments& arguments) {
    const Character character = open_and_warn(arguments.model);
    const Output output(arguments.output, FileFormat::packed, character.files);
    output.warn_of_stray_controls(controls_path(arguments.model));
    warn(unheld_by_model(character.loaded));
    output.write(require(pack_model(character.loaded.model, character.loaded.warnings)));
    return 0;
}

}  // namespace

Command pack_command() {
    return make_command({"pack", "Write a file that opens faster than glTF", "hero.glb -o hero.likeness"},
                        declare_pack, run_pack);
}

}  // namespace likeness::app
