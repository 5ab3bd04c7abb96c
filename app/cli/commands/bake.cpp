#include <likeness/io/bake.hpp>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/shared_options.hpp"
#include "console.hpp"
#include "core/support/refusal.hpp"
#include "preset/files/files.hpp"

namespace likeness::app {
using namespace detail;

namespace {

struct BakeArguments {
    ModelArguments model;
    StateArguments state;
    PoseArguments pose;
    std::vector<std::string> keep;
    bool fit_joints = false;
    std::string output;
};

void declare_bake(Options& options, BakeArguments& arguments) {
    declare_model(options, arguments.model);
    declare_state(options, arguments.state);
    declare_pose(options, arguments.pose);
    options.texts("--keep", arguments.keep, "GLOB", "Leave these targets or parameters live");
    options.flag("--fit-joints", arguments.fit_joints,
                 "Move joints with the skin round them, where the controls do not say how");
    declare_output(options, arguments.output, "OUT.glb").required();
}

int run_bake(const BakeArguments& arguments) {
    const Character character = open_and_warn(arguments.model, arguments.state);
    const Output output(arguments.output, format_of_copy(character.loaded), character.files);
    output.warn_of_stray_controls();
    const std::vector<ClipSample> clips = clips_of(arguments.pose, character.loaded.model);
    const AnimationLayer layer{clips};
    std::vector<std::string> warnings;
    const BakeOptions options{.keep = arguments.keep,
                              .pose = {&layer, 1},
                              .recompute_normals = arguments.pose.recompute_normals,
                              .joints = arguments.fit_joints ? JointSource::estimated : JointSource::authored,
                              .warnings = &warnings};
    const Bytes glb =
        require(within(shown(model_path(arguments.model)), bake(character.loaded, character.appearance, options)));
    warn(warnings);
    output.write(glb);
    return 0;
}

}  // namespace

Command bake_command() {
    return make_command(
        {"bake", "Export a GLB with the look folded in", "hero.glb --preset mara.json --keep 'blink*' -o mara.glb"},
        declare_bake, run_bake);
}

}  // namespace likeness::app
