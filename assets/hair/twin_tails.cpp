#include "hair/hair.hpp"

// Styles that are parted down the middle, and tied behind each ear: low enough to hang from under a hat.
namespace likeness::character {
namespace {

/// The left side, combed to a knot at that azimuth and elevation.
Clay combed_to_side(Vec2 knot) {
    const Vec end(knot, 0.3);
    const std::vector<Lock> locks{
        {{{-1, 39, 0}, {22, 34, 0.8}, {54, 19, 0.8}, {88, 5, 0.65}, {108, -8, 0.6}, end}, 1.7, 0.75, 0.6, 0.2},
        {{{0, 50, 0}, {38, 48, 1}, {80, 28, 1}, {108, 4, 0.9}, end}, 2.1, 0.8, 0.7, 0.2},
        {{{0, 66, 0}, {66, 60, 0.9}, {104, 32, 0.95}, {117, 4, 0.9}, end}, 2.2, 0.8, 0.8, 0.2},
        {{{0, 86, 0}, {118, 64, 0.8}, {126, 26, 0.9}, end}, 2.2, 0.8, 0.8, 0.2},
        {{{178, 70, -0.2}, {144, 53, 0.6}, {134, 16, 0.7}, end}, 2.1, 0.6, 0.7, 0.2},
        {{{179, 43, -0.2}, {153, 33, 0.55}, {140, 4, 0.65}, end}, 2, 0.55, 0.8, 0.2},
        {{{179, 14, -0.2}, {152, 2, 0.55}, end}, 2.1, 0.55, 0.9, 0.2},
        {{{179, -14, -0.2}, {154, -19, 0.5}, end}, 1.9, 0.6, 0.8, 0.2},
        {{{179, -42, -0.2}, {152, -40, 0.4}, end}, 1.5, 0.55, 0.8, 0.2},
        {{{42, 25, 0.1}, {63, 7, 0.4}, {84, -3, 0.4}, {110, -8, 0.3}}, 1.1, 0.5, 0.6, 0.5},
    };
    Clay half;
    for (const Lock& lock : locks) {
        add_lock(half, cranium_field, lock);
    }
    return half;
}

/// Its x and y lie across a curve that is never parallel to z, and its z runs along it.
glm::dmat3 frame_along(const std::vector<Vec>& core, double t) {
    const Vec along = glm::normalize(spline(core, t + 0.02) - spline(core, t - 0.02));
    const Vec across = glm::normalize(glm::cross(Vec(0.35, 0, 1), along));
    return {across, glm::cross(along, across), along};
}

/// Locks that spring from a tie, as far from `core` as `girths` says.
void add_bunch(Clay& clay, const std::vector<Vec>& core, const std::vector<double>& girths, std::size_t strands,
               double half_width) {
    for (std::size_t strand = 0; strand < strands; ++strand) {
        std::vector<Vec> points;
        for (std::size_t i = 0; i < core.size(); ++i) {
            const double t = share(i, core.size() - 1);
            const double round = 2 * pi * share(strand, strands) + 0.9 * t;
            points.push_back(core[i] + frame_along(core, t) * Vec(std::cos(round), std::sin(round), 0) * girths[i]);
        }
        add_strand(
            clay, points, core,
            {.half_width = half_width, .half_thickness = 0.62 * half_width, .tip = 0.45 + 0.2 * noise(strand)});
    }
}

/// Each of three strands runs in a figure of eight about `core`.
void add_plait(Clay& clay, const std::vector<Vec>& core) {
    constexpr std::size_t strands = 3;
    constexpr double repeats = 3;
    for (std::size_t strand = 0; strand < strands; ++strand) {
        clay.sweep(Paint::hair, 33, 6, [&](double t) {
            const double size = mix(1.1, 0.8, t) * mix(0.55, 1, ramp(1, 0.92, t));
            const double turn = 2 * pi * (repeats * t + share(strand, strands));
            const glm::dmat3 frame = frame_along(core, t);
            return Section{
                .centre = spline(core, t) + frame * Vec(1.05 * std::sin(turn), 0.6 * std::sin(2 * turn), 0) * size,
                .up = frame[1],
                .half_width = 0.92 * size,
                .half_height = 0.74 * size,
                .tint = Vec(0.82 + 0.18 * share(strand, strands - 1))};
        });
    }
}

}  // namespace

Clay build_braids() {
    constexpr Vec2 knot{120, -32};
    const std::vector<Vec> core{above_scalp({knot + Vec2(2, 10), -0.4}),
                                {6.6, -6.3, -2.4},
                                {6.6, -10, 1},
                                {6.3, -13.6, 4.7},
                                {6, -18.4, 7.6}};
    const Vec tie = core.back();
    const Vec along = frame_along(core, 1)[2];
    Clay half = combed_to_side(knot);
    add_plait(half, core);
    add_bunch(half, {tie - along * 0.4, tie + along * 1.7, tie + along * 3.9}, {0.2, 0.55, 0.3}, 3, 0.9);
    half.band(Paint::accent,
              {.centre = tie, .axis = along, .radii = Vec2(0.8), .half_height = 0.42, .thickness = 0.25});
    Clay clay = half.both_sides();
    add_cap(clay, {.forehead = 38}, 0.3);
    lighten(clay, 0.092);
    return clay;
}

Clay build_pigtails() {
    constexpr Vec2 knot{116, -21};
    const Vec root = above_scalp({knot, 0});
    // They end well above the shoulders, whose morphs would crumple them on a child.
    const std::vector<Vec> core{root, root + Vec(2.4, -0.3, -0.4), root + Vec(4.3, -1.5, -0.3),
                                root + Vec(4.8, -3.7, 0.2), root + Vec(4.3, -6, 0.9)};
    Clay half = combed_to_side(knot);
    add_bunch(half, core, {0.4, 0.7, 1.4, 1.15, 0.25}, 5, 1.45);
    half.band(Paint::accent, {.centre = spline(core, 0.15),
                              .axis = frame_along(core, 0.15)[2],
                              .radii = Vec2(1.3),
                              .half_height = 0.55,
                              .thickness = 0.45});
    for (const double azimuth : {7, 21, 35}) {
        add_lock(half, cranium_field,
                 {.path = {{azimuth * 0.2, 58, 0.2},
                           {azimuth * 0.75, 42, 1.35},
                           {azimuth, 28, 1.1},
                           {azimuth * 1.1, 16 - azimuth / 12, 0.45}},
                  .half_width = 1.4,
                  .half_thickness = 0.6,
                  .root = 0.6,
                  .tip = 0.32});
    }
    Clay clay = half.both_sides();
    add_cap(clay, {.forehead = 38}, 0.3);
    lighten(clay, 0.07);
    return clay;
}

}  // namespace likeness::character
