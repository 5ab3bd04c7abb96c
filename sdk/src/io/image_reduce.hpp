#pragma once

#include <likeness/io/image.hpp>

#include <span>

// Decoding for a viewer, which must bound its memory however large the file says that an image is.
namespace likeness::detail {

/// The width and height, from the header alone.
[[nodiscard]] Result<glm::uvec2> image_size(std::span<const std::byte> image);

/// The size that decode_reduced gives: both sides divided by the least whole number that makes them fit.
[[nodiscard]] glm::uvec2 reduced_size(glm::uvec2 size, std::uint32_t longest_side);

/// As decode_image, with squares of pixels averaged where a side is longer than `longest_side`.
[[nodiscard]] Result<Pixels> decode_reduced(const Image& image, std::uint32_t longest_side);

}  // namespace likeness::detail
