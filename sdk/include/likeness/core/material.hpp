#pragma once

#include <likeness/core/mesh.hpp>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

// glTF's metallic-roughness materials, as plain data.
namespace likeness {

/// Still encoded (PNG, JPEG, WebP or other); empty if the file was missing.
struct Image {
    std::string name;
    std::vector<std::byte> bytes;
};

enum class Wrap : std::uint8_t { repeat, clamp, mirror };

struct Texture {
    std::uint32_t image = no_index;
    std::uint32_t uv_set = 0;
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    bool nearest = false;
    glm::vec2 offset{0};  ///< UVs are scaled, then rotated, then offset.
    glm::vec2 scale{1};
    float rotation = 0;  ///< In radians.
};

enum class AlphaMode : std::uint8_t { opaque, mask, blend };

struct Material {
    std::string name;
    glm::vec4 base_color{1};  ///< Linear, like `emissive`.
    float metallic = 0;
    float roughness = 1;
    glm::vec3 emissive{0};
    float normal_scale = 1;
    float occlusion_strength = 1;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = false;
    bool unlit = false;
    bool skin_shading = false;  ///< Warm light. In glTF: "extras": {"likeness": {"skin": true}}.
    Texture base_color_texture;
    Texture metallic_roughness_texture;
    Texture normal_texture;
    Texture occlusion_texture;
    Texture emissive_texture;
    float transmission = 0;  ///< The share of light that passes through, as in glass.
};

}  // namespace likeness
