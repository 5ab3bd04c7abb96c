#pragma once

#include "tools/maths.hpp"

// Where things are while they are modelled. +X is the figure's left, +Y is up and +Z is forward.
namespace likeness::character {

// The body, in centimetres. The left arm hangs relaxed, a little bent.

inline constexpr double collar_height = 141;
inline constexpr double chest_height = 121;
inline constexpr double waist_height = 107;
inline constexpr double hip_height = 90;
inline constexpr double crotch_height = 79;
inline constexpr double knee_height = 47;
inline constexpr double ankle_height = 9;
inline constexpr Vec neck_base{0, 140.1, -0.75};
inline constexpr Vec shoulder{13.2, 133.5, -1.2};
inline constexpr Vec elbow{21.8, 109, -2.4};
inline constexpr Vec wrist{26.8, 88.5, 3};

// The head, in head units, from a point between the eyes and deep in the skull.

inline constexpr double head_unit = 1.36;  // In centimetres, like the next.
inline constexpr Vec head_origin{0, 157.3, 0.7};
inline constexpr Vec eye_centre{2.9, 0, 5.25};
inline constexpr double eye_radius = 2.8;
inline constexpr double brow_level = 2.9;
inline constexpr Vec nose_tip_centre{0, -3, 9.6};
inline constexpr Vec cheek_centre{4.3, -3.1, 7.3};
inline constexpr double mouth_level = -5.75;
inline constexpr double mouth_half_width = 2.3;
inline constexpr Vec ear_root{7.3, -1.3, 0.7};
inline constexpr Vec skull_centre{0, 2.3, -0.3};
inline constexpr Vec skull_radii{7.75, 8.5, 9.1};

}  // namespace likeness::character
