#pragma once

#include <likeness/io/image.hpp>

#include <cstddef>
#include <vector>

// From drawn pixels to a file's contents.
namespace likeness::app {

inline constexpr int longest_picture_side = 8192;

/// Takes pixels whose light was multiplied by their alpha, and gives them the straight alpha that PNG has.
void straighten_alpha(Pixels& pixels);

/// Throws Refusal.
[[nodiscard]] std::vector<std::byte> encode_png(const Pixels& pixels);

}  // namespace likeness::app
