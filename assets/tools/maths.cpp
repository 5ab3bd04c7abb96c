#include "tools/maths.hpp"

namespace likeness::character {

double crease(Vec point, Vec from, Vec to, double radius) {
    const double along = saturate(glm::dot(point - from, to - from) / glm::dot(to - from, to - from));
    // Depth counts for little, so that a line drawn from the front finds the surface.
    const Vec offset = (point - glm::mix(from, to, along)) * Vec(1, 1, 0.25);
    return bell(glm::length(offset), 0, radius) * square(std::sin(along * pi));
}

Vec normal_of(const Field& field, Vec point, double step) {
    const auto slope = [&](Vec axis) { return field(point + axis * step) - field(point - axis * step); };
    return glm::normalize(Vec(slope({1, 0, 0}), slope({0, 1, 0}), slope({0, 0, 1}) + 1e-12));
}

Vec cast(const Field& field, Vec origin, Vec direction) {
    constexpr double stride = 0.4;
    constexpr double furthest = 40;
    double inside = 0;
    while (inside < furthest && field(origin + direction * (inside + stride)) < 0) {
        inside += stride;
    }
    for (int halving = 1; halving <= 14; ++halving) {
        const double next = inside + std::ldexp(stride, -halving);
        inside = field(origin + direction * next) < 0 ? next : inside;
    }
    return origin + direction * inside;
}

Vec direction_at(double azimuth, double elevation) {
    const double level = std::cos(elevation * degree);
    return {std::sin(azimuth * degree) * level, std::sin(elevation * degree), std::cos(azimuth * degree) * level};
}

double curve(std::span<const Vec2> points, double x) {
    if (x <= points.front().x || x >= points.back().x) {
        return x <= points.front().x ? points.front().y : points.back().y;
    }
    std::size_t i = 0;
    while (points[i + 1].x < x) {
        ++i;
    }
    const auto slope_at = [&](std::size_t k) {
        const Vec2 chord = points[std::min(k + 1, points.size() - 1)] - points[std::max<std::size_t>(k, 1) - 1];
        return chord.y / chord.x;
    };
    const double width = points[i + 1].x - points[i].x;
    const double t = (x - points[i].x) / width;
    return mix(points[i].y, points[i + 1].y, ramp(0, 1, t)) +
           width * t * (1 - t) * ((1 - t) * slope_at(i) - t * slope_at(i + 1));
}

double noise(std::size_t number) {
    std::uint64_t bits = (number + 1) * 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 31U)) * 0xBF58476D1CE4E5B9;
    return static_cast<double>(bits >> 40U) * 0x1p-24;
}

}  // namespace likeness::character
