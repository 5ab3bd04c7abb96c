#include "io/bake/plan.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace likeness {
using namespace detail;

namespace {

void bake_colors(const BakePlan& plan, Json& root) {
    for (std::uint32_t index = 0; index < plan.model.materials().size(); ++index) {
        const glm::vec4 color = plan.model.base_color(plan.appearance, index);
        if (color == plan.model.materials()[index].base_color) {
            continue;
        }
        const Json factor = json_numbers({glm::value_ptr(color), 4});
        Json& material = root["materials"][index];
        material["pbrMetallicRoughness"]["baseColorFactor"] = factor;
        for_each_at(material, "extensions/KHR_materials_pbrSpecularGlossiness",
                    [&](Json& old) { old["diffuseFactor"] = factor; });
        // VRM 0.x repeats the colour, in sRGB.
        for_each_at(root, "extensions/VRM/materialProperties/*", [&](Json& properties) {
            if (text_at(properties, "name") == text_at(material, "name") &&
                member(properties, "vectorProperties").contains("_Color")) {
                const Color srgb = from_linear(color);
                const glm::vec4 encoded(glm::vec3(srgb.red, srgb.green, srgb.blue) / 255.0F, color.a);
                properties["vectorProperties"]["_Color"] = json_numbers({glm::value_ptr(encoded), 4});
            }
        });
    }
}

}  // namespace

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
        tidy_animations(edit.json);
        bake_colors(plan, edit.json);
        edit.set_controls(cut_controls(plan));
        return edit.finish();
    });
}

}  // namespace likeness
