#pragma once

#include "tools/clay.hpp"
#include "traits.hpp"

// The body and its clothes, in centimetres, standing at the origin.
namespace likeness::character {

// The left arm hangs relaxed, a little bent.
inline constexpr Vec shoulder{13.2, 133.5, -1.2};
inline constexpr Vec elbow{21.8, 109, -2.4};
inline constexpr Vec wrist{26.8, 88.5, 3};

/// The middle of the left leg at a height.
[[nodiscard]] Vec leg_centre(double height);
/// The trunk, from the hips up, with `ease` of room all round.
[[nodiscard]] double trunk_field(Vec point, double ease);
/// Joins a sleeve to a trunk, slopes the shoulders, and leaves room for the neck.
[[nodiscard]] double join_at_shoulder(Vec point, double trunk, double sleeve);
[[nodiscard]] double hand_field(Vec point);

[[nodiscard]] Clay build_body();
[[nodiscard]] Clay build_shoes();

struct Outfit {
    Clay clay;
    Field covers;  // Negative where skin lies inside it.
};

[[nodiscard]] Outfit build_jumper_and_jeans();
[[nodiscard]] Outfit build_tee_and_shorts();
[[nodiscard]] Outfit build_dress();

/// Trousers from the waist down to `hem`, with pockets and turn-ups.
[[nodiscard]] Outfit build_trousers(double hem);
/// Lays a line of stitching on a field, as seen from the front, or with `side` at -1 from behind.
void add_seam(Clay& clay, Paint paint, const Field& field, const std::vector<Vec2>& line, double side);

/// How far a point belongs to the arm, and not to the trunk beside it.
[[nodiscard]] double arm_share(Vec point);
[[nodiscard]] Vec warp_body(Vec point, const Traits& traits);
/// How the head moves, whole.
[[nodiscard]] Vec carry_head(const Traits& traits);

}  // namespace likeness::character
