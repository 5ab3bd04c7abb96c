#pragma once

#include "body/body.hpp"
#include "head/head.hpp"

// Clothes are solids round the body, in its centimetres. Hats and glasses are in head units.
namespace likeness::character {

/// Joins a sleeve to a trunk, slopes the shoulders, and leaves room for the neck.
[[nodiscard]] double join_at_shoulder(Vec point, double trunk, double sleeve);
/// Lays a line of stitching on a field, as seen from the front, or with `side` at -1 from behind.
void add_seam(Clay& clay, Paint paint, const Field& field, const std::vector<Vec2>& line, double side);

[[nodiscard]] Clay build_jumper();
[[nodiscard]] Clay build_tee();
[[nodiscard]] Clay build_dress();
[[nodiscard]] Clay build_jeans();
[[nodiscard]] Clay build_shorts();
[[nodiscard]] Clay build_sneakers();
[[nodiscard]] Clay build_round_glasses();
[[nodiscard]] Clay build_square_glasses();

}  // namespace likeness::character
