#include "io/gltf/import.hpp"

namespace likeness::detail {
namespace {

Wrap wrap_of(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) {
        return Wrap::clamp;
    }
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::mirror : Wrap::repeat;
}

template <class Vector>
Vector vector_or(const Json& list, Vector fallback) {
    if (!list.is_array() || list.size() != sizeof(Vector) / sizeof(float)) {
        return fallback;
    }
    for (int i = 0; i < Vector::length(); ++i) {
        fallback[i] = static_cast<float>(number_at(list[static_cast<std::size_t>(i)], "", fallback[i]));
    }
    return fallback;
}

Texture read_texture(const GltfSource& source, const Json& reference) {
    Texture texture;
    const Json& textures = member(source.json, "textures");
    const std::uint32_t index = index_at(reference, "index");
    if (index == no_index) {
        return texture;
    }
    if (index >= textures.size()) {
        malformed("texture ", index, " is out of range, as there are ", textures.size(),
                  "; export the model again");
    }
    const std::uint32_t webp = index_at(textures[index], "extensions/EXT_texture_webp/source");
    texture.image = webp != no_index ? webp : index_at(textures[index], "source");
    if (const std::uint32_t sampler = index_at(textures[index], "sampler"); sampler != no_index) {
        const tinygltf::Sampler& settings = source.parsed.samplers[sampler];
        texture.wrap_u = wrap_of(settings.wrapS);
        texture.wrap_v = wrap_of(settings.wrapT);
        texture.nearest = settings.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST;
    }
    const Json& transform = member(reference, "extensions/KHR_texture_transform");
    texture.uv_set = number_at(transform, "texCoord", number_at(reference, "texCoord")) >= 1 ? 1 : 0;
    texture.offset = vector_or(member(transform, "offset"), texture.offset);
    texture.scale = vector_or(member(transform, "scale"), texture.scale);
    texture.rotation = static_cast<float>(number_at(transform, "rotation"));
    return texture;
}

Material read_material(const GltfSource& source, const tinygltf::Material& input, const Json& json) {
    const auto texture = [&](std::string_view path) { return read_texture(source, member(json, path)); };
    const auto factor = [](double value) { return static_cast<float>(std::clamp(value, -1e6, 1e6)); };
    const auto& pbr = input.pbrMetallicRoughness;
    Material material{
        .name = input.name,
        .base_color = vector_or(member(json, "pbrMetallicRoughness/baseColorFactor"), glm::vec4(1)),
        .metallic = factor(pbr.metallicFactor),
        .roughness = factor(pbr.roughnessFactor),
        .emissive = vector_or(member(json, "emissiveFactor"), glm::vec3(0)) *
                    factor(number_at(json, "extensions/KHR_materials_emissive_strength/emissiveStrength", 1)),
        .normal_scale = factor(input.normalTexture.scale),
        .occlusion_strength = factor(input.occlusionTexture.strength),
        .alpha_mode = input.alphaMode == "BLEND" ? AlphaMode::blend : AlphaMode::opaque,
        .alpha_cutoff = factor(input.alphaCutoff),
        .double_sided = input.doubleSided,
        .unlit = member(json, "extensions").contains("KHR_materials_unlit"),
        .skin_shading = member(json, "extras/likeness/skin") == true,
        .base_color_texture = texture("pbrMetallicRoughness/baseColorTexture"),
        .metallic_roughness_texture = texture("pbrMetallicRoughness/metallicRoughnessTexture"),
        .normal_texture = texture("normalTexture"),
        .occlusion_texture = texture("occlusionTexture"),
        .emissive_texture = texture("emissiveTexture"),
        .transmission = factor(number_at(json, "extensions/KHR_materials_transmission/transmissionFactor")),
    };
    if (input.alphaMode == "MASK") {
        material.alpha_mode = AlphaMode::mask;
    }
    if (const Json& old = member(json, "extensions/KHR_materials_pbrSpecularGlossiness"); old.is_object()) {
        material.base_color = vector_or(member(old, "diffuseFactor"), glm::vec4(1));
        material.base_color_texture = read_texture(source, member(old, "diffuseTexture"));
        material.metallic = 0;
        material.roughness = 1 - factor(number_at(old, "glossinessFactor", 1)) / 2;
    }
    return material;
}

}  // namespace

void import_materials(const GltfSource& source, ModelData& data) {
    for (std::size_t i = 0; i < source.images.size(); ++i) {
        data.images.push_back({text_at(member(source.json, "images")[i], "name"),
                               {source.images[i].begin(), source.images[i].end()}});
    }
    for (std::size_t i = 0; i < source.parsed.materials.size(); ++i) {
        data.materials.push_back(at_place(cat("material ", i), [&] {
            return read_material(source, source.parsed.materials[i], member(source.json, "materials")[i]);
        }));
    }
}

}  // namespace likeness::detail
