#include "hair/hair.hpp"

namespace likeness::character {
namespace {

constexpr double wave_length = 9.6;

/// Neighbours swing together, so that the light lies across them in bands.
void add_wave(Clay& clay, const std::vector<Vec>& points, double half_width, double phase) {
    const Lock lock{.half_width = half_width, .half_thickness = 1.05, .root = 0.65, .tip = 0.24};
    add_ribbon(clay, lock, 40, [&](double t) {
        Vec centre = spline(points, t);
        // So few points would cut through the crown.
        const Vec direction = glm::normalize(centre - scalp_centre);
        const Vec resting = cast(cranium_field, scalp_centre, direction) +
                            direction * (mix(0.6, 1.3, ramp(5, 10, centre.y)) * std::sqrt(saturate(t / 0.14)));
        centre = glm::mix(centre, resting, ramp(-1, 4, centre.y));
        const Vec core(centre.x * 0.55 * ramp(-8, -18, centre.y), std::min(centre.y, scalp_centre.y), -0.3);
        const Vec up = glm::normalize(centre - core);
        const Vec sideways = glm::cross(Vec(0, 1, 0), up);
        const double swing = ramp(4, -6, centre.y);
        const double turn = 2 * pi * centre.y / wave_length + phase;
        return Station{
            centre + (up * (0.1 + 0.7 * std::sin(turn)) + sideways * (0.75 * std::sin(turn + 0.9))) * swing, up};
    });
}

/// From the parting, down the back of the head, and on down the back.
std::vector<Vec> down_the_back(Vec root, double azimuth, Vec end) {
    const Vec widest = above_scalp({azimuth, 4, 1.1});
    return {above_scalp(root),
            above_scalp({mix(root.x, azimuth, 0.85), 48, 1.15}),
            widest,
            {mix(widest.x, end.x, 0.1) * 1.05, -5, mix(widest.z, end.z, 0.3)},
            {mix(widest.x, end.x, 0.5) * 1.05, -13, mix(widest.z, end.z, 0.9)},
            end};
}

Clay waves_on_left(double phase) {
    Clay clay;
    // These two frame the face, and fall in front of the shoulder.
    add_wave(clay,
             {above_scalp({-3, 39, 0}),
              above_scalp({34, 29, 1.2}),
              above_scalp({63, 3, 1}),
              {7.7, -5, 3.6},
              {6.6, -12, 5.2},
              {5.6, -20.5, 8.7}},
             1.8, phase);
    add_wave(clay,
             {above_scalp({-1, 52, 0}),
              above_scalp({52, 45, 1.5}),
              above_scalp({80, 6, 1.4}),
              {9.6, -4.5, 1.6},
              {9.2, -11.5, 3.8},
              {8.2, -19.5, 7.8}},
             2.3, phase + 0.3);
    add_wave(clay,
             {above_scalp({0, 66, 0}),
              above_scalp({82, 52, 1.3}),
              above_scalp({101, 8, 1.3}),
              {9.7, -4.5, -2.2},
              {9.6, -12.6, -2}},
             2.4, phase + 0.5);
    add_wave(clay, down_the_back({60, 84, 0}, 123, {7.6, -20, -10.6}), 2.5, phase + 0.3);
    add_wave(clay, down_the_back({170, 84, 0}, 146, {4.6, -22, -12.2}), 2.5, phase + 0.6);
    add_wave(clay, down_the_back({180, 76, 0}, 169, {1.5, -23, -12.6}), 2.5, phase + 0.4);
    return clay;
}

}  // namespace

Clay build_waves() {
    Clay clay = waves_on_left(0);
    clay.append(waves_on_left(0.7).mirror_image());
    add_cap(clay, {.forehead = 43}, 0.4);
    // The two sides swing apart down the middle of the back.
    add_strand(clay, {above_scalp({180, 50, 0}), above_scalp({180, 0, 0.3}), {0, -9, -10.6}, {0, -21, -11.8}},
               {scalp_centre, {0, -21, 0}}, {.half_width = 3, .half_thickness = 0.7, .tip = 0.2});
    tuck_under_hats(clay);
    lighten(clay, 0.057);
    return clay;
}

}  // namespace likeness::character
