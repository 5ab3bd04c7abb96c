#include "io/bake/plan.hpp"

namespace likeness {
using namespace detail;

Result<std::vector<std::byte>> bake(const LoadedModel& loaded, const Appearance& appearance,
                                    const BakeOptions& options) {
    if (!loaded.source) {
        return fail(ErrorCode::unsupported,
                    "a packed model cannot be baked, as it lacks the rest of its glTF; use that file");
    }
    return guarded([&] {
        BakePlan plan = plan_bake(loaded.model, appearance, options);
        GltfEdit edit(*loaded.source);
        const MeshVariants variants = bake_meshes(plan, edit);
        bake_vrm(plan, variants, edit.json);
        bake_weight_animations(plan, edit);
        bake_joints(plan, edit);
        tidy_animations(edit);
        bake_layers(plan, edit);
        bake_colors(plan, edit.json);
        edit.set_controls(cut_controls(plan));
        Bytes glb = edit.finish();
        if (options.warnings != nullptr) {
            std::ranges::move(vrm_warnings(plan, *loaded.source), std::back_inserter(*options.warnings));
        }
        return glb;
    });
}

}  // namespace likeness
