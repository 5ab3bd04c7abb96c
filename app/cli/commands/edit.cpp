#include "cli/commands.hpp"
#include "cli/shared_options.hpp"
#include "core/support/refusal.hpp"
#include "editor/creator.hpp"
#include "preset/files/files.hpp"

namespace likeness::app {
using namespace detail;

namespace {

void declare_edit(Options& options, EditArguments& arguments) {
    declare_model(options, arguments.model);
    declare_state(options, arguments.state);
    options.flag("--gpu", arguments.gpu, "Blend on the GPU where it can");
    options.flag("--recompute-normals", arguments.recompute_normals, "Take normals from the morphed surface");
}

int run_edit(const EditArguments& arguments) {
    // With no file to open, a window would have only the error to show.
    if (!is_plain_file(model_path(arguments.model))) {
        require(read_file(model_path(arguments.model), 0));
    }
    return run_creator(arguments);
}

}  // namespace

Command edit_command() {
    return make_command({"edit", "Open the creator", "hero.glb --preset mara.json"}, declare_edit, run_edit);
}

}  // namespace likeness::app
