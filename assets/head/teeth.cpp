#include "head/head.hpp"

namespace likeness::character {
namespace {

constexpr double arch_angle = 2.7;  // In radians, from one back tooth to the other.
constexpr std::size_t teeth_per_row = 10;
constexpr std::size_t sections_per_tooth = 4;

Clay build_row(bool lower) {
    Clay row;
    row.sweep(Paint::teeth, teeth_per_row * sections_per_tooth, 8, [&](double t) {
        const double angle = (t - 0.5) * arch_angle;
        const double tooth = std::sqrt(std::abs(std::sin(t * teeth_per_row * pi)));  // Zero between two.
        const Vec centre(2.6 * std::sin(angle),
                         mouth_level + (lower ? -0.85 : 0.1) + 0.45 * square(std::sin(angle)),
                         5.85 + 2.7 * std::cos(angle) - (lower ? 0.45 : 0));
        const double shade = (lower ? 0.75 : 1) * (1 - 0.6 * ramp(0.5, 1.3, std::abs(angle))) * mix(0.82, 1, tooth);
        return Section{
            centre, {0, 1, 0}, mix(0.13, 0.16, tooth), (lower ? 0.42 : 0.55) * mix(0.94, 1, tooth), Vec(shade)};
    });
    return row;
}

}  // namespace

Clay build_teeth() {
    Clay lower = build_row(true);
    lower.ball(Paint::mouth, {0, mouth_level - 0.7, 6}, {1.9, 0.5, 1.8});
    for (Vertex& vertex : lower.vertices) {
        vertex.jaw = 1;
    }
    lower.append(build_row(false));
    return lower;
}

}  // namespace likeness::character
