#include "head/head.hpp"

namespace likeness::character {
namespace {

constexpr double arch_angle = 2.7;  // In radians, from one back tooth to the other.
constexpr std::size_t teeth_per_row = 10;
constexpr std::size_t sections_per_tooth = 4;

Clay build_row(bool lower) {
    Clay row;
    row.sweep(Paint::teeth, teeth_per_row * sections_per_tooth, 6, [&](double t) {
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

Clay build_tongue(const Traits& traits) {
    const double out = traits[Trait::tongue_out];
    const double up = traits[Trait::tongue_up];
    const std::vector<Vec> path{
        {0, -1.1, 4},
        {0, -0.6 + traits[Trait::tongue_back], 5.3 + 0.8 * out},
        {0, -0.62 + 0.35 * up + 0.7 * out, 6.7 + 1.9 * out},
        {0, -0.7 + 0.95 * up + 0.95 * out * (1 - 0.55 * out), 7.75 + 0.15 * up + (2.5 + 0.8 * out) * out}};
    Clay tongue;
    tongue.sweep(Paint::mouth, 10, 10, [&](double step) {
        const double t = std::sin(step * pi / 2);
        const double girth = std::sqrt(1.001 - std::pow(t, 6));
        return Section{spline(path, t) + Vec(0, mouth_level, 0),
                       {0, 1, 0},
                       mix(1.7, 1.4 - 0.25 * out, t) * girth,
                       mix(0.5, 0.3, t) * girth,
                       Vec(mix(0.35, 1, t))};
    });
    return tongue;
}

}  // namespace

Clay build_teeth(const Traits& traits) {
    Clay lower = build_row(true);
    lower.append(build_tongue(traits));
    for (Vertex& vertex : lower.vertices) {
        vertex.jaw = 1;
    }
    lower.append(build_row(false));
    return lower;
}

}  // namespace likeness::character
