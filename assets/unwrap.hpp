#pragma once

#include "head/head.hpp"

#include <array>

// UVs. All of the skin shares one image, with the head above the body. Each garment has a whole image, laid out as
// the body's part is, at one scale, so that a pattern suits them all.
namespace likeness::character {

/// How many centimetres of cloth its image spans.
inline constexpr Vec2 cloth_span{240, 149};

/// Gives a top edges along its armholes and over its shoulders, so that a pattern breaks there on a clean line.
void cut_seams(Clay& clay);
[[nodiscard]] std::array<Vec2, 3> unwrap(const std::array<Vertex, 3>& corners, Layer layer, Paint paint);

}  // namespace likeness::character
