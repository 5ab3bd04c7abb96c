#pragma once

#include <likeness/core/material.hpp>

#include "core/layers/paint.hpp"

// Decodes images into the forms that are painted. These throw Refusal.
namespace likeness::detail {

/// Enlarged as a renderer would magnify it with the settings of `texture`.
[[nodiscard]] Planes decode_ground(const Image& image, const Texture& texture, glm::ivec2 size);

/// Stretched over the canvas, less any clear margins.
[[nodiscard]] Planes decode_whole_layer(const Image& image, glm::ivec2 canvas);

/// At `size`, and if `halves` at each half of that too.
[[nodiscard]] std::vector<Texels> decode_decal(const Image& image, glm::ivec2 size, bool halves);

}  // namespace likeness::detail
