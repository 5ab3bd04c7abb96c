#pragma once

#include <glm/glm.hpp>

#include <algorithm>
#include <cmath>
#include <span>

// Soft shapes and noise, for textures and figures that are made by formula.
namespace likeness::detail::brush {

using Vec = glm::dvec3;
using Vec2 = glm::dvec2;

inline double square(double x) {
    return x * x;
}

inline double saturate(double x) {
    return std::clamp(x, 0.0, 1.0);
}

inline double mix(double from, double to, double share) {
    return from + (to - from) * share;
}

/// From 0 at `zero` to 1 at `one`, smoothly. They may be in either order.
inline double ramp(double zero, double one, double x) {
    const double t = saturate((x - zero) / (one - zero));
    return t * t * (3 - 2 * t);
}

inline double bell(double x, double centre, double radius) {
    return std::exp(-square((x - centre) / radius));
}

inline double bump(Vec point, Vec centre, Vec radii) {
    const Vec offset = (point - centre) / radii;
    return std::exp(-glm::dot(offset, offset));
}

/// The figure is symmetric, so most shapes are defined for its left side, +X.
inline Vec on_left(Vec point) {
    return {std::abs(point.x), point.y, point.z};
}

/// A smooth curve through (x, y) points in order of x, holding its ends.
double curve(std::span<const Vec2> points, double x);
inline double curve(std::initializer_list<Vec2> points, double x) {
    return curve(std::span(points.begin(), points.size()), x);
}

/// From 0 to 1, and always the same for one number.
double noise(std::size_t number);
/// From 0 to 1, smooth, with about one rise or fall in a unit.
double clouds(Vec point);

}  // namespace likeness::detail::brush
