#pragma once

#include <likeness/io/image.hpp>

#include "io/png.hpp"

// From drawn pixels to a file's contents.
namespace likeness::app {

inline constexpr int longest_picture_side = 8192;

/// Takes pixels whose light was multiplied by their alpha, and gives them the straight alpha that PNG has.
void straighten_alpha(Pixels& pixels);

}  // namespace likeness::app
