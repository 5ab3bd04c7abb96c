#include "wardrobe/tailoring.hpp"
#include "wardrobe/wardrobe.hpp"

// Worn over any top.
namespace likeness::character {
namespace {

/// The outside of a thick top.
double over_tops(Vec point) {
    point = on_left(point);
    return join_at_shoulder(point, trunk_field(point, 0.6), 20);
}

void add_scarf_wrap(Clay& clay, Vec centre, Vec2 radii, Vec2 tilt, double thickness) {
    clay.sweep(Paint::accent, 28, 8, [&](double t) {
        const Vec out = direction_at(180 + 360 * t, 0);
        const double swell = thickness * (1 + 0.15 * out.z);
        return Section{centre + out * Vec(radii.x, 0, radii.y) - Vec(0, tilt.x * out.x + tilt.y * out.z, 0),
                       {0, 1, 0},
                       0.85 * swell,
                       1.1 * swell};
    });
}

void add_scarf_tail(Clay& clay, Vec2 from, Vec2 to, double lift) {
    const auto add_length = [&](Paint paint, double start, double end, std::size_t steps) {
        clay.sweep(paint, steps, 8, [&](double t) {
            const double along = mix(start, end, t);
            const Vec point = on_cloth(over_tops, glm::mix(from, to, along));
            const Vec normal = normal_of(over_tops, point);
            return Section{point + normal * lift, normal, mix(2.6, 3.6, ramp(0, 0.5, along)),
                           along == 1 ? 0.3 : 0.8};
        });
    };
    add_length(Paint::accent, 0, 0.72, 7);
    add_length(Paint::trim, 0.72, 0.79, 1);
    add_length(Paint::accent, 0.79, 0.85, 1);
    add_length(Paint::trim, 0.85, 0.92, 1);
    add_length(Paint::accent, 0.92, 1, 2);
    for (const double across : {-2.7, -1.35, 0.0, 1.35, 2.7}) {
        clay.sweep(Paint::accent, 3, 5, [&](double t) {
            const Vec point = on_cloth(over_tops, to + Vec2(across, 0.6 - 3.8 * t));
            const double radius = t == 1 ? 0.05 : 0.55;
            return Section{point + normal_of(over_tops, point) * lift, {0, 0, 1}, radius, radius};
        });
    }
}

double cushion(Vec point, Vec centre, Vec half_size, double rounding) {
    const Vec beyond = glm::abs(point - centre) - half_size + rounding;
    return glm::length(glm::max(beyond, 0.0)) + std::min(0.0, std::max({beyond.x, beyond.y, beyond.z})) - rounding;
}

double pack_field(Vec point) {
    const double box = cushion(point, {0, 117, -14.5}, {11.3, 17, 6.8}, 4);
    const double arch = capsule({point.x, point.y, 0}, {0, 90, 0}, {0, 122, 0}, 12, 11.2);
    return intersect(box + 0.07 * (point.y - 104) * ramp(-14, -20, point.z), arch, 3);
}

double pack_pocket(Vec point) {
    return cushion(point, {0, 110, -20.5}, {8, 6.5, 3.4}, 2.4);
}

}  // namespace

Clay build_scarf() {
    Clay clay;
    add_scarf_wrap(clay, {0, 138.8, -0.4}, {7.6, 8}, {0.6, 2.4}, 2.4);
    add_scarf_wrap(clay, {0, 141.7, -0.7}, {5.9, 6.4}, {-0.6, 1.5}, 2);
    add_scarf_tail(clay, {3, 136}, {5, 111}, 1.6);
    add_scarf_tail(clay, {-1.5, 136}, {-3.6, 119}, 0.9);
    return clay;
}

Clay build_backpack() {
    Clay clay = mesh_field(Paint::accent, pack_field, {{-14, 97, -24}, {14, 137, -5}, 0.5}, 380);
    clay.append(
        tinted(mesh_field(Paint::accent, pack_pocket, {{-10, 101, -26}, {10, 119, -15}, 0.4}, 160), Vec(0.7)));
    Clay half;
    add_strap(half, Paint::accent, over_tops,
              {.path = {{5, 129, -10}, {7.6, 136, -6}, {8.6, 138, -1}, {8.6, 134, 6}, {9, 126, 9}, {10, 118, 8}},
               .half_width = 2.1,
               .half_thickness = 0.8,
               .lift = 0.6,
               .steps = 18,
               .tint = Vec(0.8)});
    add_strap(half, Paint::leather, over_tops,
              {.path = {{9.7, 121, 9}, {11.5, 113, 6}, {13.6, 108, 0}, {12, 105, -7}, {8, 104, -10}},
               .half_width = 0.9,
               .lift = 0.3,
               .steps = 14});
    add_button(half, Paint::metal, on_cloth(over_tops, {9.9, 119.5}) + Vec(0.3, 0, 0.9), 1.1);
    add_strap(half, Paint::trim, pack_field,
              {.path = {{11, 110, -17}, {11, 122, -17}, {7.5, 130, -16.5}, {-0.5, 133, -16.5}},
               .half_width = 0.35,
               .half_thickness = 0.3,
               .steps = 12});
    clay.append(half.both_sides());
    add_strap(
        clay, Paint::trim, pack_pocket,
        {.path = {{-6.6, 113.5, -24}, {6.6, 113.5, -24}}, .half_width = 0.35, .half_thickness = 0.3, .steps = 6});
    clay.ball(Paint::leather, cast(pack_field, {0, 123, -14}, {0, 0, -1}), {2.4, 2.4, 0.5});
    clay.sweep(Paint::leather, 8, 5, [](double t) {
        return Section{{3 * std::cos(pi * t), 132 + 4 * std::sin(pi * t), -13}, {0, 0, 1}, 0.4, 0.8};
    });
    return clay;
}

}  // namespace likeness::character
