#include "io/export/vrm_parts.hpp"
#include "io/write/glb_builder.hpp"

namespace likeness::detail::finishing {
namespace {

glm::vec3 color_at(const Json& object, std::string_view path, const glm::vec3& fallback) {
    const Json& value = member(object, path);
    return value.is_array() && value.size() >= 3
               ? glm::vec3(number_at(value[0], ""), number_at(value[1], ""), number_at(value[2], ""))
               : fallback;
}

/// VRM 0.x holds Unity's shader properties, with colours in sRGB and the outline in centimetres.
Json mtoon_from_version_0(const Json& old) {
    const auto number = [&](const char* key, double fallback) {
        return static_cast<float>(number_at(member(old, "floatProperties"), key, fallback));
    };
    const auto color = [&](const char* key, float fallback) {
        const glm::u8vec3 bytes =
            glm::clamp(color_at(member(old, "vectorProperties"), key, glm::vec3(fallback)), 0.0F, 1.0F) * 255.0F +
            0.5F;
        const glm::vec3 linear = to_linear({bytes.r, bytes.g, bytes.b});
        return json_numbers({&linear.x, 3});
    };
    // It gives the two ends of the ramp from shade to light, where 1.0 gives the ramp's middle and steepness.
    const float dark = number("_ShadeShift", 0);
    const float lit = glm::mix(1.0F, dark, number("_ShadeToony", 0.9));
    constexpr std::array outline_modes{"none", "worldCoordinates", "screenCoordinates"};
    const auto outline = static_cast<std::size_t>(std::clamp(number("_OutlineWidthMode", 0), 0.0F, 2.0F));
    Json mtoon{
        {"transparentWithZWrite", number("_BlendMode", 0) == 3},
        {"shadeColorFactor", color("_ShadeColor", 0.85F)},
        {"shadingShiftFactor", json_number(-(dark + lit) / 2)},
        {"shadingToonyFactor", json_number(std::clamp(1 - (lit - dark) / 2, 0.0F, 1.0F))},
        {"giEqualizationFactor", json_number(std::clamp(1 - number("_IndirectLightIntensity", 0.1), 0.0F, 1.0F))},
        {"parametricRimColorFactor", color("_RimColor", 0)},
        {"parametricRimFresnelPowerFactor", json_number(number("_RimFresnelPower", 1))},
        {"parametricRimLiftFactor", json_number(number("_RimLift", 0))},
        {"rimLightingMixFactor", json_number(number("_RimLightingMix", 0))},
        {"outlineWidthMode", outline_modes[outline]},
        {"outlineWidthFactor", json_number(number("_OutlineWidth", 0) / (outline == 2 ? 200 : 100))},
        {"outlineColorFactor", color("_OutlineColor", 0)},
        {"outlineLightingMixFactor",
         json_number(number("_OutlineColorMode", 0) == 1 ? number("_OutlineLightingMix", 1) : 0)}};
    for (const auto& [from, to] : {std::pair("_ShadeTexture", "shadeMultiplyTexture"),
                                   {"_SphereAdd", "matcapTexture"},
                                   {"_RimTexture", "rimMultiplyTexture"},
                                   {"_OutlineWidthTexture", "outlineWidthMultiplyTexture"}}) {
        if (const std::uint32_t texture = index_at(member(old, "textureProperties"), from); texture != no_index) {
            mtoon[to]["index"] = texture;
        }
    }
    return mtoon;
}

/// Null if it has none.
Json mtoon_of(const Json& source_json, std::uint32_t index) {
    const Json& materials = member(source_json, "materials");
    if (index >= materials.size()) {
        return {};
    }
    if (const Json& own = member(materials[index], "extensions/VRMC_materials_mtoon"); own.is_object()) {
        return own;
    }
    const Json& list = member(source_json, "extensions/VRM/materialProperties");
    if (!list.is_array()) {
        return {};
    }
    const auto is_named = [&](const Json& entry) {
        return text_at(entry, "name") == text_at(materials[index], "name");
    };
    const auto named = std::find_if(list.begin(), list.end(), is_named);
    const bool in_step = index < list.size() && (named == list.end() || is_named(list[index]));
    const auto entry = in_step ? list.begin() + index : named;
    return entry != list.end() && text_at(*entry, "shader") == "VRM/MToon" ? mtoon_from_version_0(*entry) : Json();
}

std::uint32_t image_at(const Json& source_json, const Json& object, std::string_view path) {
    const Json& textures = member(source_json, "textures");
    const std::uint32_t texture = index_at(member(object, path), "index");
    return texture < textures.size() ? index_at(textures[texture], "source") : no_index;
}

/// Returns whether any of them showed something that the base colour does not.
bool drop_textures(const Json& source_json, const Material& material, Json& mtoon) {
    const std::uint32_t shade = image_at(source_json, mtoon, "shadeMultiplyTexture");
    bool lost = shade != no_index && shade != material.base_color_texture.image;
    erase_members(mtoon, [&](const std::string& key, const Json& /*value*/) {
        lost = lost || (key.ends_with("Texture") && key != "shadeMultiplyTexture");
        return key.ends_with("Texture") || key == "matcapFactor" || key == "specVersion";
    });
    return lost;
}

}  // namespace

void write_mtoon(VrmJob& job, Json& root) {
    std::vector<std::string> merged;
    std::vector<std::string> untextured;
    const auto note = [&](std::vector<std::string>& names, std::uint32_t index) {
        names.push_back(material_at(job.plan.model, index).name);
    };
    for (std::size_t draw = 0; draw < job.plan.draws.list.size(); ++draw) {
        const Indices& materials = job.plan.draws.list[draw].materials;
        Json first;
        bool shade_is_textured = job.plan.draws.merged;
        for (const std::uint32_t index : materials) {
            Json own = mtoon_of(job.source_json, index);
            shade_is_textured = shade_is_textured || own.contains("shadeMultiplyTexture");
            if (!own.is_null() && drop_textures(job.source_json, material_at(job.plan.model, index), own)) {
                note(untextured, index);
            }
            if (index == materials[0]) {
                first = std::move(own);
            } else if (own != first) {
                note(merged, index);
            }
        }
        if (first.is_null()) {
            continue;
        }
        // The shade keeps its ratio to the lit colour, wherever that has gone.
        const glm::vec3 was = material_at(job.plan.model, materials[0]).base_color;
        const glm::vec3 shade =
            glm::clamp(color_at(first, "shadeColorFactor", glm::vec3(0)) / glm::max(was, 1e-3F) *
                           glm::vec3(job.data.materials[draw].base_color),
                       0.0F, 1.0F);
        Json& material = root["materials"][draw];
        first["specVersion"] = "1.0";
        first["shadeColorFactor"] = json_numbers({&shade.x, 3});
        if (const Json& base = member(material, "pbrMetallicRoughness/baseColorTexture");
            shade_is_textured && !base.is_null()) {
            first["shadeMultiplyTexture"] = base;
        }
        material["extensions"]["VRMC_materials_mtoon"] = std::move(first);
        declare_extension(root, "VRMC_materials_mtoon");
    }
    if (!merged.empty()) {
        job.lost.push_back(cat("the shading of ", quote_list(merged, " and "), ", which more draws would keep"));
    }
    if (!untextured.empty()) {
        job.lost.push_back(
            cat("MToon's own textures, for shade, rim, matcap or outline, in ", quote_list(untextured, " and ")));
    }
    if (index_at(job.source_json, "extensions/VRM/meta/texture") != no_index ||
        index_at(job.source_json, "extensions/VRMC_vrm/meta/thumbnailImage") != no_index) {
        job.lost.emplace_back("its thumbnail");
    }
}

}  // namespace likeness::detail::finishing
