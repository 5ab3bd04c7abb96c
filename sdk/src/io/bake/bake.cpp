#include "core/pose/joint_tracks.hpp"
#include "io/bake/plan.hpp"
#include "io/conform/dress.hpp"
#include "io/source_facts.hpp"

namespace likeness {
using namespace detail;

namespace {

/// A packed model has no glTF to copy, so one is written of all that it holds.
LoadedModel as_written(const Model& model, const Appearance& look) {
    return require(parse_model(require(write_glb(flatten(model, {.worn = &look}).model))));
}

Bytes bake_as_one_gltf(const LoadedModel& loaded, const Appearance& appearance, BakeOptions options) {
    require(check_appearance(loaded.model, appearance));
    std::vector<std::string> unheard;
    std::vector<std::string>& warnings = options.warnings != nullptr ? *options.warnings : unheard;
    const LoadedModel worn =
        gltf_of(loaded) == nullptr ? as_written(loaded.model, appearance) : as_worn(loaded, appearance, warnings);
    // The body's nodes have kept their indices, but the add-ons' may not have.
    std::vector<Clip> clips(options.clips.begin(), options.clips.end());
    for (Clip& clip : clips) {
        require(check_joint_clip(loaded.model, clip));
        std::erase_if(clip.joints,
                      [&](const JointTrack& track) { return track.node >= body_of(loaded.model).nodes().size(); });
        clip.skeleton = 0;
    }
    options.clips = clips;
    return require(bake(worn, carry_over(appearance, worn.model.default_appearance()), options));
}

}  // namespace

Result<std::vector<std::byte>> bake(const LoadedModel& loaded, const Appearance& appearance,
                                    const BakeOptions& options) {
    return guarded([&] {
        if (gltf_of(loaded) == nullptr || &body_of(loaded.model) != &loaded.model) {
            return bake_as_one_gltf(loaded, appearance, options);
        }
        BakePlan plan = plan_bake(loaded.model, appearance, options);
        GltfEdit edit(*loaded.source);
        const MeshVariants variants = bake_meshes(plan, edit);
        bake_vrm(plan, variants, edit.json);
        bake_weight_animations(plan, edit);
        bake_joints(plan, edit);
        tidy_animations(edit);
        bake_layers(plan, edit);
        bake_colors(plan, edit.json);
        edit.set_controls(cut_controls(plan, *loaded.source));
        Bytes glb = edit.finish();
        if (options.warnings != nullptr) {
            std::ranges::move(vrm_warnings(plan, *loaded.source), std::back_inserter(*options.warnings));
        }
        return glb;
    });
}

}  // namespace likeness
