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

}  // namespace likeness::character
