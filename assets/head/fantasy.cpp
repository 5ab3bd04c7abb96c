#include "item.hpp"

namespace likeness::character {
namespace {

/// A leaf from the ear's root to `tip`, hollow on the side that faces out and forward.
Clay build_pointed_ears(Vec tip, double half_width) {
    const Vec root = ear_root + Vec(-0.2, -0.5, -0.2);
    const Vec along = glm::normalize(tip - root);
    const Vec facing = glm::normalize(Vec(0.55, 0, 1) - along * glm::dot(Vec(0.55, 0, 1), along));
    const glm::dmat3 axes(glm::cross(along, facing), along, facing);
    const double length = glm::distance(tip, root);
    const Field field = [=](Vec point) {
        const Vec local = (point - root) * axes;
        const double t = saturate(local.y / length);
        const double width = half_width * curve({{0, 0.72}, {0.25, 1}, {0.6, 0.66}, {1, 0.06}}, t);
        const Vec centre(0.5 * std::sin(t * pi), t * length, -0.35 * std::sin(t * pi));
        const double leaf = ellipsoid(local, centre, {width, 0.25 + 0.5 * width, 0.12 + 0.3 * width});
        const double hollow = ellipsoid(local, centre + Vec(0, 0, 0.08 + 0.3 * width),
                                        {0.68 * width, 0.4 * width, 0.05 + 0.3 * width}) +
                              ramp(0.16, 0, t) + ramp(0.7, 1, t);
        return join(intersect(leaf, -hollow, 0.2), ellipsoid(point, {7.6, -2.3, 0.35}, {0.5, 0.85, 0.7}), 0.6);
    };
    Clay ear = mesh_field(Paint::skin, field, {{5, -5, -6}, {17, 7, 4}, 0.1}, 300);
    for (Vertex& vertex : ear.vertices) {
        vertex.tint = glm::mix(Vec(1), Vec(1, 0.8, 0.78), ramp(7.3, 11, vertex.position.x));
    }
    return ear.both_sides();
}

Clay build_spike(const std::vector<Vec>& path, double radius, double ridges, Vec tint) {
    Clay spike;
    spike.sweep(Paint::horn, 5 * path.size(), 8, [&](double t) {
        const double ridge = std::sin(t * ridges * 2 * pi);
        const double girth = radius * std::pow(1.001 - t * t, 0.8) * (1 + 0.05 * ridge);
        return Section{spline(path, t), {1, 0.01, 0}, girth, girth, tint * (mix(0.7, 1, t) + 0.08 * ridge)};
    });
    for (Vertex& vertex : spike.vertices) {
        vertex.anchor = path[0];
    }
    return spike.both_sides();
}

Clay build_tusks() {
    Clay tusks = build_spike({{1.5, -6.35, 7.9}, {1.7, -5.75, 8.85}, {1.95, -4.9, 9.3}, {2.05, -4.05, 9.3}}, 0.46,
                             0, Vec(1));
    for (Vertex& vertex : tusks.vertices) {
        vertex.jaw = 1;
    }
    return tusks;
}

}  // namespace

std::vector<Item> fantasy_features() {
    constexpr Odds never{0, 0};
    const auto short_horns = [] {
        return build_spike({{3.3, 6.6, 4.8}, {4.2, 8.6, 6.9}, {4.9, 11, 7.6}, {4.7, 13.4, 6.8}}, 1.35, 5, Vec(0.8));
    };
    const auto ram_horns = [] {
        return build_spike({{3.2, 6.8, 4.2},
                            {5.4, 11, 4.4},
                            {8.4, 12.4, 0},
                            {10.6, 9, -4.4},
                            {11.6, 3.6, -4},
                            {12.6, 1.2, 0.2},
                            {13.4, 3.4, 3.4}},
                           2, 9, Vec(0.55, 0.48, 0.4));
    };
    return {
        {.part = "long_ears",
         .name = "elf",
         .layer = Layer::ear,
         .build =
             [] {
                 return build_pointed_ears({13.6, 3.6, -2.6}, 1.55);
             },
         .odds = never,
         .covers_ears = true},
        {.part = "long_ears",
         .name = "orc",
         .layer = Layer::ear,
         .build =
             [] {
                 return build_pointed_ears({12.8, 0.9, -1.6}, 1.85);
             },
         .odds = never,
         .covers_ears = true},
        {.part = "tusks", .name = "tusks", .layer = Layer::inner, .build = build_tusks, .odds = never, .shade = 0},
        {.part = "horns", .name = "short", .layer = Layer::worn, .build = short_horns, .odds = never, .shade = 0.3},
        {.part = "horns", .name = "ram", .layer = Layer::worn, .build = ram_horns, .odds = never, .shade = 0.3},
    };
}

}  // namespace likeness::character
