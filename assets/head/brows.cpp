#include "head/head.hpp"

namespace likeness::character {

Clay build_brows(const Traits& traits) {
    const std::vector<Vec2> line{{1.55, 2.66}, {2.8, 2.97}, {4.25, 2.93}, {5.55, 2.28}};
    const std::vector<double> half_widths{0.33, 0.35, 0.29, 0.13};
    Clay brow;
    brow.sweep(Paint::brows, 16, 6, [&](double step) {
        const double t = 0.5 - 0.5 * std::cos(step * pi);
        const double rise = traits[Trait::brow_height] + traits[Trait::brow_tilt] * (t - 0.55) +
                            traits[Trait::brow_arch] * (std::sin(pi * std::pow(t, 1.3)) - 0.5) +
                            traits[Trait::brow_inner] * square(1 - t) +
                            traits[Trait::brow_outer] * ramp(0, 0.85, t);
        const Vec centre = on_face(spline(line, t) + Vec2(traits[Trait::brow_spacing] * (1 - 0.8 * t), rise), 0.02);
        const double half_width = spline(half_widths, t) *
                                  std::sqrt(saturate(t * 16) * saturate((1 - t) * 14) + 0.001) *
                                  (1 + traits[Trait::brow_thickness] + traits[Trait::brow_tail] * (2 * t - 0.6));
        return Section{centre, normal_of(head_field, centre), half_width, half_width * 0.45, Vec(0.42)};
    });
    return brow.both_sides();
}

}  // namespace likeness::character
