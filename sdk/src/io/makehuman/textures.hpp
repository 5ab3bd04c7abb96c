#pragma once

#include <likeness/core/color.hpp>
#include <likeness/io/image.hpp>

#include <filesystem>
#include <span>

// Reading an item's images, and taking their colour out so that a slot can put any back. They throw Refusal.
namespace likeness::detail::makehuman {

/// Refuses a file that cannot be decoded.
[[nodiscard]] Image read_image(const std::filesystem::path& path);
/// At most 2048 pixels a side.
[[nodiscard]] Pixels pixels_of(const Image& image);
/// In sRGB from 0 to 1. The image repeats.
[[nodiscard]] glm::vec4 texel_at(const Pixels& pixels, glm::vec2 uv);
[[nodiscard]] Color color_of(glm::vec3 srgb);

// Each returns the tint that gives back about what it was.

/// Leaves pale grey strands, whether they were black or blond. A `contrast` of 0 leaves only their outlines.
Color bleach_hair(Pixels& pixels, float contrast);
/// Divides out the tone that is usual at `samples`, and so keeps the red of lips and cheeks.
Color bleach_skin(Pixels& pixels, std::span<const glm::vec2> samples);

}  // namespace likeness::detail::makehuman
