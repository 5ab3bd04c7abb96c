#include "io/bake/plan.hpp"

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace likeness::detail {
namespace {

/// MToon mixes a shade colour with the base colour. The new shade is as much darker than its base as the old was.
glm::vec3 follow_base(const glm::vec3& shade, const glm::vec3& old_base, const glm::vec3& new_base) {
    constexpr float darkest_telling = 0.02F;  // A channel this dark says little about the ratio.
    constexpr float usual_ratio = 0.6F;
    const float total = old_base.r + old_base.g + old_base.b;
    const float overall = total > darkest_telling ? (shade.r + shade.g + shade.b) / total : usual_ratio;
    glm::vec3 ratio(overall);
    for (int i = 0; i < 3; ++i) {
        if (old_base[i] > darkest_telling) {
            ratio[i] = shade[i] / old_base[i];
        }
    }
    return glm::clamp(new_base * ratio, 0.0F, 1.0F);
}

bool holds_color(const Json& list) {
    return list.is_array() && list.size() >= 3;
}

glm::vec3 read_rgb(const Json& list) {
    return glm::clamp(glm::dvec3(number_at(list[0], ""), number_at(list[1], ""), number_at(list[2], "")), 0.0, 1.0);
}

/// Leaves any alpha alone.
void write_rgb(Json& list, const glm::vec3& color) {
    for (int i = 0; i < 3; ++i) {
        list[static_cast<std::size_t>(i)] = json_number(color[i]);
    }
}

/// VRM 0.x repeats the colours, in sRGB.
void recolor_vrm0(Json& properties, const glm::vec3& old_base, const glm::vec3& base) {
    glm::vec3 lit = old_base;
    for_each_at(properties, "vectorProperties/_Color", [&](Json& color) {
        if (holds_color(color)) {
            lit = glm::convertSRGBToLinear(read_rgb(color));
            write_rgb(color, glm::convertLinearToSRGB(base));
        }
    });
    for_each_at(properties, "vectorProperties/_ShadeColor", [&](Json& shade) {
        if (holds_color(shade)) {
            write_rgb(shade,
                      glm::convertLinearToSRGB(follow_base(glm::convertSRGBToLinear(read_rgb(shade)), lit, base)));
        }
    });
}

}  // namespace

Json* find_vrm0_material(Json& root, std::size_t index, const std::string& name) {
    if (!member(root, "extensions/VRM/materialProperties").is_array()) {
        return nullptr;
    }
    Json& list = root["extensions"]["VRM"]["materialProperties"];
    const auto is_named = [&](const Json& properties) { return text_at(properties, "name") == name; };
    const bool in_step =
        index < list.size() && (is_named(list[index]) || std::none_of(list.begin(), list.end(), is_named));
    const auto found = in_step ? list.begin() + static_cast<std::ptrdiff_t>(index)
                               : std::find_if(list.begin(), list.end(), is_named);
    return found == list.end() ? nullptr : &*found;
}

void bake_colors(const BakePlan& plan, Json& root) {
    for (std::uint32_t index = 0; index < plan.model.materials().size(); ++index) {
        const Material& original = plan.model.materials()[index];
        const glm::vec4 color = plan.painted[index] ? glm::vec4(1, 1, 1, original.base_color.a)
                                                    : plan.model.base_color(plan.appearance, index);
        if (color == original.base_color) {
            continue;
        }
        const Json factor = json_numbers({glm::value_ptr(color), 4});
        Json& material = root["materials"][index];
        material["pbrMetallicRoughness"]["baseColorFactor"] = factor;
        for_each_at(material, "extensions/KHR_materials_pbrSpecularGlossiness",
                    [&](Json& old) { old["diffuseFactor"] = factor; });
        for_each_at(material, "extensions/VRMC_materials_mtoon/shadeColorFactor", [&](Json& shade) {
            if (holds_color(shade)) {
                write_rgb(shade, follow_base(read_rgb(shade), original.base_color, color));
            }
        });
        if (Json* properties = find_vrm0_material(root, index, original.name)) {
            recolor_vrm0(*properties, original.base_color, color);
        }
    }
}

}  // namespace likeness::detail
