#pragma once

#include "landmarks.hpp"
#include "tools/clay.hpp"
#include "traits.hpp"

#include <array>

// The body, in centimetres, standing at the origin.
namespace likeness::character {

/// The middle of the left leg at a height.
[[nodiscard]] Vec leg_centre(double height);
/// The same for the left arm.
[[nodiscard]] Vec arm_axis(double height);
/// The trunk, from the hips up, with `ease` of room all round. The skin is at -1.4.
[[nodiscard]] double trunk_field(Vec point, double ease);

/// In the left hand's space: y runs from the wrist to the fingertips, z towards the thumb, and x out of its back.
[[nodiscard]] Vec in_hand(Vec point);
[[nodiscard]] double hand_field(Vec point);
/// A finger's three joints and its tip.
using Finger = std::array<Vec, 4>;
/// Of the left hand, from the thumb on.
[[nodiscard]] const std::array<Finger, 5>& fingers();
[[nodiscard]] Clay build_nails();

[[nodiscard]] Clay build_body();

/// The X at which the trunk gives way to the left arm.
[[nodiscard]] double arm_edge(double height);
/// How far a point belongs to the arm, and not to the trunk beside it.
[[nodiscard]] double arm_share(Vec point);
/// 1 at the shoulders, elbows, hips and knees, which need vertices to bend with.
[[nodiscard]] double at_joints(Vec point);
/// Even with no traits it moves a point, since the figure is modelled slimmer than it is.
[[nodiscard]] Vec warp_body(Vec point, const Traits& traits);
/// Carries a point of the head along with the body. With `on_neck` at 1, it stays in its collar.
[[nodiscard]] Vec carry_head(Vec point, double on_neck, const Traits& traits);

}  // namespace likeness::character
