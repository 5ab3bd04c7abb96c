#pragma once

#include "head/head.hpp"

// Regions of the left half of the face, and motions that features and expressions share.
namespace likeness::character {

inline constexpr Vec eye_front{3.4, 0, 7.6};
inline constexpr Vec x_axis{1, 0, 0};
inline constexpr Vec y_axis{0, 1, 0};
inline constexpr Vec z_axis{0, 0, 1};

/// Sideways motion must fade out at the midline, where the two sides meet.
inline double off_centre(Vec p, double width = 1.5) {
    return ramp(0, width, p.x);
}

inline double near_eye(Vec p) {
    return ramp(4.6, 2, glm::length((p - eye_front) / Vec(1, 0.9, 1.5))) * off_centre(p);
}

inline double near_nose(Vec p) {
    return bump(p, {0, -2.9, 9.6}, {2.1, 2.1, 2.1}) * ramp(-5.2, -3.8, p.y);
}

inline double near_mouth(Vec p) {
    return bump(p, {0, mouth_level, 8.6}, {3.8, 1.9, 3.6});
}

inline Vec lift_corners(Vec p) {
    return y_axis * (off_centre(p, 2.6) * bump(p, {2.5, -5.5, 8}, {1.6, 1.5, 3}));
}

inline Vec stretch_mouth(Vec p) {
    return Vec(p.x, 0, -0.16 * square(p.x)) * near_mouth(p);
}

}  // namespace likeness::character
