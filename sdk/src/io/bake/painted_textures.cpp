#include <likeness/core/limits.hpp>

#include "core/model/model_storage.hpp"
#include "io/bake/plan.hpp"
#include "io/layers/layer_stack.hpp"
#include "io/png.hpp"

namespace likeness::detail {
namespace {

using IndexSet = std::set<std::uint32_t>;

std::vector<bool> materials_drawn(const BakePlan& plan) {
    std::vector<bool> drawn(plan.model.materials().size());
    for (std::size_t node = 0; node < plan.nodes.size(); ++node) {
        const std::uint32_t mesh = plan.model.nodes()[node].mesh;
        if (mesh == no_index || plan.nodes[node].hidden) {
            continue;
        }
        for (const Primitive& primitive : plan.model.meshes()[mesh].source().primitives) {
            if (primitive.material != no_index) {
                drawn[primitive.material] = true;
            }
        }
    }
    return drawn;
}

class TexturePainter {
public:
    TexturePainter(BakePlan& plan, GltfEdit& edit) : plan_(plan), edit_(edit), root_(edit.json) {}

    /// Returns false, and changes nothing, if no layer shows.
    bool paint(std::uint32_t index) {
        index_ = index;
        Json& material = root_["materials"][index];
        const std::uint32_t image = paint_over(nullptr);
        if (image == no_index) {
            return false;
        }
        const bool glossy = member(material, "extensions/KHR_materials_pbrSpecularGlossiness").is_object();
        Json& base = glossy ? material["extensions"]["KHR_materials_pbrSpecularGlossiness"]["diffuseTexture"]
                            : material["pbrMetallicRoughness"]["baseColorTexture"];
        old_base_ = index_at(base, "index");
        if (old_base_ != no_index && image_of(old_base_) == no_index) {
            refuse(ErrorCode::unsupported, "material ", quote(own().name),
                   ": layers cannot be painted over its texture; export that as PNG, JPEG or WebP");
        }
        base["index"] = new_base_ = replace_texture(old_base_, image);
        const Json reference = base;
        retire(index_at(material, "pbrMetallicRoughness/baseColorTexture/index"));
        material["pbrMetallicRoughness"]["baseColorTexture"] = reference;
        paint_shades(material, reference);
        return true;
    }

    /// Textures that were replaced somewhere.
    IndexSet retired;

private:
    [[nodiscard]] const Material& own() const { return plan_.model.materials()[index_]; }

    [[nodiscard]] std::uint32_t image_of(std::uint32_t texture) const {
        const Json& textures = member(root_, "textures");
        if (texture >= textures.size()) {
            return no_index;
        }
        const std::uint32_t webp = index_at(textures[texture], "extensions/EXT_texture_webp/source");
        return webp != no_index ? webp : index_at(textures[texture], "source");
    }

    /// Returns the new image, or no_index if no layer shows.
    std::uint32_t paint_over(const Image* ground) {
        LayerStack stack(plan_.model, index_, {limits::image_side}, ground);
        if (stack.update(plan_.appearance).empty()) {
            return no_index;
        }
        const Bytes& png = plan_.painted_images.emplace_back(encode_texture(std::move(stack.result.pixels)));
        edit_.add_image(cat(own().name, ground == nullptr ? " with layers" : " shade with layers"), png);
        return static_cast<std::uint32_t>(root_["images"].size() - 1);
    }

    void retire(std::uint32_t texture) {
        if (texture < member(root_, "textures").size()) {
            retired.insert(texture);
        }
    }

    /// Other materials may share the old texture, so it is left as it is.
    std::uint32_t replace_texture(std::uint32_t old, std::uint32_t image) {
        Json texture{{"source", image}};
        retire(old);
        if (retired.contains(old) && root_["textures"][old].contains("sampler")) {
            texture["sampler"] = root_["textures"][old]["sampler"];
        }
        root_["textures"].push_back(std::move(texture));
        return static_cast<std::uint32_t>(root_["textures"].size() - 1);
    }

    std::uint32_t painted_shade(std::uint32_t old) {
        const std::uint32_t image = image_of(old);
        if (image == image_of(old_base_)) {
            retire(old);
            return new_base_;
        }
        const std::span<const std::byte> bytes = edit_.image_bytes(image);
        const Image ground{.bytes = {bytes.begin(), bytes.end()}};
        return replace_texture(old, paint_over(&ground));
    }

    /// MToon draws the side away from the light with a texture of its own, which needs the layers too.
    void paint_shades(Json& material, const Json& base) {
        for_each_at(material, "extensions/VRMC_materials_mtoon", [&](Json& mtoon) {
            if (!mtoon.is_object()) {
                return;
            }
            const std::uint32_t shade = painted_shade(index_at(mtoon, "shadeMultiplyTexture/index"));
            if (!member(mtoon, "shadeMultiplyTexture").is_object()) {
                mtoon["shadeMultiplyTexture"] = base;
            }
            mtoon["shadeMultiplyTexture"]["index"] = shade;
        });
        Json* vrm0 = find_vrm0_material(root_, index_, own().name);
        if (vrm0 == nullptr || !text_at(*vrm0, "shader").starts_with("VRM/")) {
            return;
        }
        Json textures =
            member(*vrm0, "textureProperties").is_object() ? (*vrm0)["textureProperties"] : Json::object();
        retire(index_at(textures, "_MainTex"));
        textures["_MainTex"] = new_base_;
        if (text_at(*vrm0, "shader") == "VRM/MToon") {
            textures["_ShadeTexture"] = painted_shade(index_at(textures, "_ShadeTexture"));
        }
        (*vrm0)["textureProperties"] = std::move(textures);
    }

    BakePlan& plan_;
    GltfEdit& edit_;
    Json& root_;
    // Of the material in hand.
    std::uint32_t index_ = 0;
    std::uint32_t old_base_ = no_index;
    std::uint32_t new_base_ = no_index;
};

}  // namespace

void bake_layers(BakePlan& plan, GltfEdit& edit) {
    const Controls& controls = plan.model.controls();
    plan.painted.resize(plan.model.materials().size());
    if (controls.layers.empty()) {
        return;
    }
    // Adding a key to the root would move the values that the painter holds references to.
    for (const char* key : {"images", "textures"}) {
        if (!edit.json.contains(key)) {
            edit.json[key] = Json::array();
        }
    }
    TexturePainter painter(plan, edit);
    const std::vector<bool> drawn = materials_drawn(plan);
    for (std::uint32_t material = 0; material < drawn.size(); ++material) {
        plan.painted[material] = drawn[material] && painter.paint(material);
    }
    const std::vector<std::string> named = images_named_by(controls);
    drop_unused_textures(edit, painter.retired, NameSet(named.begin(), named.end()));
}

}  // namespace likeness::detail
