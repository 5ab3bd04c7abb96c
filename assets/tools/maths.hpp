#pragma once

#include "io/painting/brush.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <span>
#include <vector>

// Curves and distance fields. A field is negative inside its shape.
namespace likeness::character {

using namespace detail::brush;
using Field = std::function<double(Vec)>;

inline constexpr double pi = std::numbers::pi;
inline constexpr double degree = pi / 180;

inline Vec mirrored(Vec point) {
    return {-point.x, point.y, point.z};
}

inline double join(double first, double second, double blend) {
    const double overlap = std::max(blend - std::abs(first - second), 0.0) / blend;
    return std::min(first, second) - overlap * overlap * overlap * blend / 6;
}

inline double intersect(double first, double second, double blend) {
    return -join(-first, -second, blend);
}

inline double ellipsoid(Vec point, Vec centre, Vec radii) {
    const double scaled = glm::length((point - centre) / radii);
    const double slope = glm::length((point - centre) / (radii * radii));
    return slope < 1e-6 ? -radii.x : scaled * (scaled - 1) / slope;
}

inline double capsule(Vec point, Vec from, Vec to, double from_radius, double to_radius) {
    const double along = saturate(glm::dot(point - from, to - from) / glm::dot(to - from, to - from));
    return glm::distance(point, glm::mix(from, to, along)) - mix(from_radius, to_radius, along);
}

/// A ridge along a segment, fading at its ends: a fold of cloth, or a line in a face.
double crease(Vec point, Vec from, Vec to, double radius);

Vec normal_of(const Field& field, Vec point, double step = 0.02);
/// Where a ray from inside a field leaves it.
Vec cast(const Field& field, Vec origin, Vec direction);
/// Azimuth from +Z towards +X, and elevation, in degrees.
Vec direction_at(double azimuth, double elevation);

/// Catmull and Rom's spline through evenly spaced points, from 0 to 1.
template <class Value>
Value spline(const std::vector<Value>& points, double t) {
    const double place = saturate(t) * static_cast<double>(points.size() - 1);
    const std::size_t i = std::min(static_cast<std::size_t>(place), points.size() - 2);
    const double u = place - static_cast<double>(i);
    const Value b = points[i];
    const Value c = points[i + 1];
    const Value a = i > 0 ? points[i - 1] : 2.0 * b - c;
    const Value d = i + 2 < points.size() ? points[i + 2] : 2.0 * c - b;
    return b + 0.5 * u * (c - a + u * (2.0 * a - 5.0 * b + 4.0 * c - d + u * (3.0 * (b - c) + d - a)));
}

}  // namespace likeness::character
