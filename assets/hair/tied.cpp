#include "hair/hair.hpp"

// Styles that are combed back to a knot.
namespace likeness::character {
namespace {

/// `knot` is the elevation, at the back of the head, where the locks meet.
Clay combed_back(double knot) {
    const Hairline hairline{.forehead = 38};
    const double drop = 50 - knot;
    std::vector<Lock> side{
        {{{-1, 39, 0}, {20, 34, 0.8}, {48, 19, 0.8}, {78, 6, 0.6}, {120, 12 - drop / 4, 0.4}, {165, knot - 8, 0.2}},
         1.7,
         0.75,
         0.6,
         0.2},
        {{{0, 45, 0}, {30, 46, 1}, {68, 32, 0.9}, {115, 32 - drop / 3, 0.7}, {165, knot - 2, 0.2}},
         2,
         0.8,
         0.6,
         0.2},
        {{{0, 55, 0}, {40, 60, 0.9}, {105, 54 - drop / 5, 0.8}, {168, knot + 2, 0.2}}, 2.1, 0.8, 0.6, 0.2},
        {{{0, 66, 0}, {90, 78 - drop / 5, 0.7}, {173, knot + 6, 0.2}}, 1.9, 0.7, 0.6, 0.2},
        {{{40, 24, 0.2}, {62, 8, 0.45}, {84, -3, 0.4}, {112, -6, 0.3}}, 1.1, 0.5, 0.6, 0.5},
    };
    for (const double azimuth : {116, 142, 168}) {
        const double root = hairline.elevation(azimuth) + 2;
        side.push_back({{{azimuth, root, -0.1},
                         {azimuth + 2, mix(root, knot, 0.36), 0.45},
                         {mix(azimuth, 180, 0.4), mix(root, knot, 0.68), 0.5},
                         {175, knot - 4, 0.2}},
                        2.1,
                        0.65,
                        0.7,
                        0.2});
    }
    Clay half;
    for (const Lock& lock : side) {
        add_lock(half, cranium_field, lock);
    }
    Clay clay = half.both_sides();
    add_cap(clay, hairline, 0.3);
    return clay;
}

}  // namespace

Clay build_bun() {
    constexpr std::size_t coils = 9;
    constexpr double radius = 3.2;
    Clay clay = combed_back(50);
    const Vec axis = direction_at(180, 56);
    const Vec centre = scalp_centre + axis * 11.6;
    clay.ball(Paint::hair, centre, Vec(3), Vec(0.6));
    for (std::size_t coil = 0; coil < coils; ++coil) {
        clay.sweep(Paint::hair, 14, 8, [&](double t) {
            const double round = 2 * pi * share(coil, coils) + 1.5 * t;
            const double rise = mix(-1.1, 1.5, t);
            const Vec out =
                (Vec(std::cos(round), 0, 0) + glm::cross(axis, {1, 0, 0}) * std::sin(round)) * std::cos(rise) +
                axis * (0.85 * std::sin(rise));
            return Section{centre + out * radius, out, 1.4 * std::cos(rise), 0.8 * std::sqrt(std::cos(rise)),
                           Vec(0.76 + 0.24 * noise(coil))};
        });
    }
    return clay;
}

Clay build_ponytail() {
    constexpr std::size_t strands = 7;
    const std::vector<Vec> core{{0, 7, -7.4},      {0, 8.8, -10.4}, {0.3, 7, -13},
                                {1.1, 1.5, -11.3}, {2.2, -5, -9.4}, {3.4, -11.5, -10}};
    const std::vector<double> girths{0.5, 0.8, 1.5, 1.8, 1.4, 0.4};
    Clay clay = combed_back(36);
    for (std::size_t strand = 0; strand < strands; ++strand) {
        std::vector<Vec> points;
        for (std::size_t i = 0; i < core.size(); ++i) {
            const Vec along =
                glm::normalize(core[std::min(i + 1, core.size() - 1)] - core[std::max<std::size_t>(i, 1) - 1]);
            const double round = 2 * pi * share(strand, strands) + 0.9 * share(i, core.size());
            points.push_back(core[i] +
                             (Vec(std::cos(round), 0, 0) + glm::cross(along, {1, 0, 0}) * std::sin(round)) *
                                 girths[i]);
        }
        add_strand(clay, points, core,
                   {.half_width = 1.45, .half_thickness = 0.9, .root = 0.4, .tip = 0.4 + 0.2 * noise(strand)});
    }
    clay.band(Paint::top, {spline(core, 0.15), glm::normalize(core[1] - core[0]), {1.3, 1.3}, 0.5, 0.35});
    tuck_under_hats(clay);
    return clay;
}

}  // namespace likeness::character
