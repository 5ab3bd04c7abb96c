#include "io/image_probe.hpp"
#include "io/write/write_parts.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace likeness::detail {
namespace {

std::size_t find_or_append(Json& list, Json item) {
    const auto index =
        static_cast<std::size_t>(list.is_null() ? 0 : std::find(list.begin(), list.end(), item) - list.begin());
    list[index] = std::move(item);
    return index;
}

Json write_texture(const Texture& texture, const Image& image, std::size_t source, Json& root) {
    constexpr std::array wrap_modes{10497, 33071, 33648};  // In the order of Wrap.
    constexpr int nearest_filter = 9728;
    Json sampler{{"wrapS", wrap_modes[static_cast<std::size_t>(texture.wrap_u)]},
                 {"wrapT", wrap_modes[static_cast<std::size_t>(texture.wrap_v)]}};
    if (texture.nearest) {
        sampler["magFilter"] = nearest_filter;
    }
    Json entry{{"sampler", find_or_append(root["samplers"], std::move(sampler))}};
    if (const std::string_view mime = mime_type_of(image.bytes); mime == "image/webp" || mime == "image/ktx2") {
        const char* extension = mime == "image/webp" ? "EXT_texture_webp" : "KHR_texture_basisu";
        entry["extensions"][extension]["source"] = source;
        declare_extension(root, extension, true);
    } else {
        entry["source"] = source;
    }
    Json reference{{"index", find_or_append(root["textures"], std::move(entry))}};
    if (texture.uv_set != 0) {
        reference["texCoord"] = texture.uv_set;
    }
    if (texture.offset != glm::vec2(0) || texture.scale != glm::vec2(1) || texture.rotation != 0) {
        reference["extensions"]["KHR_texture_transform"] = {{"offset", json_numbers({&texture.offset.x, 2})},
                                                            {"rotation", json_number(texture.rotation)},
                                                            {"scale", json_numbers({&texture.scale.x, 2})}};
        declare_extension(root, "KHR_texture_transform");
    }
    return reference;
}

}  // namespace

Json write_material(const Material& material, std::span<const Image> images, Json& root) {
    const auto put_texture = [&](Json& object, const char* key, const Texture& texture) {
        const bool present = texture.image != no_index && !images[texture.image].bytes.empty();
        if (present) {
            object[key] = write_texture(texture, images[texture.image], texture.image, root);
        }
        return present;
    };
    Json pbr{{"baseColorFactor", json_numbers({glm::value_ptr(material.base_color), 4})},
             {"metallicFactor", json_number(material.metallic)},
             {"roughnessFactor", json_number(material.roughness)}};
    put_texture(pbr, "baseColorTexture", material.base_color_texture);
    put_texture(pbr, "metallicRoughnessTexture", material.metallic_roughness_texture);
    Json entry{{"name", material.name}, {"pbrMetallicRoughness", std::move(pbr)}};
    if (put_texture(entry, "normalTexture", material.normal_texture)) {
        entry["normalTexture"]["scale"] = json_number(material.normal_scale);
    }
    if (put_texture(entry, "occlusionTexture", material.occlusion_texture)) {
        entry["occlusionTexture"]["strength"] = json_number(material.occlusion_strength);
    }
    put_texture(entry, "emissiveTexture", material.emissive_texture);
    const float strength = std::max({1.0F, material.emissive.r, material.emissive.g, material.emissive.b});
    if (const glm::vec3 emissive = material.emissive / strength; emissive != glm::vec3(0)) {
        entry["emissiveFactor"] = json_numbers({glm::value_ptr(emissive), 3});
    }
    if (strength > 1) {
        entry["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"] = json_number(strength);
        declare_extension(root, "KHR_materials_emissive_strength");
    }
    if (material.alpha_mode != AlphaMode::opaque) {
        entry["alphaMode"] = material.alpha_mode == AlphaMode::mask ? "MASK" : "BLEND";
    }
    if (material.alpha_mode == AlphaMode::mask) {
        entry["alphaCutoff"] = json_number(material.alpha_cutoff);
    }
    if (material.double_sided) {
        entry["doubleSided"] = true;
    }
    if (material.unlit) {
        entry["extensions"]["KHR_materials_unlit"] = Json::object();
        declare_extension(root, "KHR_materials_unlit");
    }
    if (material.transmission > 0) {
        entry["extensions"]["KHR_materials_transmission"]["transmissionFactor"] =
            json_number(std::min(material.transmission, 1.0F));
        declare_extension(root, "KHR_materials_transmission");
    }
    if (material.skin_shading) {
        entry["extras"]["likeness"]["skin"] = true;
    }
    return entry;
}

}  // namespace likeness::detail
