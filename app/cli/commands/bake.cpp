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
    std::vector<std::string> clips;
    std::vector<std::string> keep;
    bool fit_joints = false;
    std::string output;
};

void declare_bake(Options& options, BakeArguments& arguments) {
    declare_model(options, arguments.model);
    declare_state(options, arguments.state);
    declare_pose(options, arguments.pose, "Fold in the weights of one of the model's clips");
    declare_clips(options, arguments.clips);
    options.check([&arguments] {
        if (arguments.pose.time && arguments.pose.animation.empty()) {
            return "--time requires --animation";
        }
        return !arguments.clips.empty() && arguments.pose.motions.empty() ? "--clip requires --motion" : "";
    });
    options.texts("--keep", arguments.keep, "GLOB", "Leave these targets, parameters or aliases live");
    options.flag("--fit-joints", arguments.fit_joints,
                 "Move joints with the skin round them, where the controls do not say how");
    declare_output(options, arguments.output, "OUT.glb").required();
}

std::vector<ClipSample> folded_clip(const PoseArguments& pose, const Model& model) {
    if (pose.animation.empty()) {
        return {};
    }
    const Clip& clip = model.clips()[find_animation(names_of(model.clips()), pose.animation)];
    if (clip.tracks.empty()) {
        warn(std::array{cat("animation ", quote(pose.animation), " has no weight tracks, so it changes nothing")});
    }
    return {{&clip, pose.time.value_or(0)}};
}

int run_bake(const BakeArguments& arguments) {
    Character character = open_and_warn(arguments.model, arguments.state);
    const Motions motions = open_motions(arguments.pose, arguments.model, character);
    const Output output(arguments.output, format_of_copy(character.loaded), character.files);
    output.warn_of_stray_controls();
    const std::vector<ClipSample> folded = folded_clip(arguments.pose, character.loaded.model);
    const AnimationLayer layer{folded};
    const std::vector<Clip> clips = chosen_clips(motions, arguments.clips, character);
    std::vector<std::string> warnings;
    const BakeOptions options{.keep = arguments.keep,
                              .pose = {&layer, 1},
                              .recompute_normals = arguments.pose.recompute_normals,
                              .joints = arguments.fit_joints ? JointSource::estimated : JointSource::authored,
                              .warnings = &warnings,
                              .clips = clips};
    const Bytes glb =
        require(within(shown(model_path(arguments.model)), bake(character.loaded, character.appearance, options)));
    warn(warnings);
    output.write(glb);
    return 0;
}

}  // namespace

Command bake_command() {
    return make_command({"bake", "Copy a model faithfully, with the look folded in",
                         "hero.glb --preset mara.json --keep 'blink*' -o mara.glb"},
                        declare_bake, run_bake);
}

}  // namespace likeness::app
