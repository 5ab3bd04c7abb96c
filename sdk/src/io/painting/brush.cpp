#include "io/painting/brush.hpp"

#include <cstdint>

namespace likeness::detail::brush {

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
    std::uint64_t bits = (std::uint64_t{number} + 1) * 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 31U)) * 0xBF58476D1CE4E5B9;
    return static_cast<double>(bits >> 40U) * 0x1p-24;
}

double clouds(Vec point) {
    const Vec low = glm::floor(point);
    const Vec share = glm::smoothstep(Vec(0), Vec(1), point - low);
    const glm::uvec3 cell{glm::ivec3(low)};
    const auto along_x = [&](std::uint32_t y, std::uint32_t z) {
        const std::uint32_t row = cell.x + (cell.y + y) * 7919U + (cell.z + z) * 15485863U;
        return mix(noise(row), noise(row + 1U), share.x);
    };
    return mix(mix(along_x(0, 0), along_x(1, 0), share.y), mix(along_x(0, 1), along_x(1, 1), share.y), share.z);
}

}  // namespace likeness::detail::brush
