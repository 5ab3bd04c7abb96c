#include "wardrobe/tailoring.hpp"
#include "wardrobe/wardrobe.hpp"

namespace likeness::character {
namespace {

constexpr double jacket_hem = 86;
constexpr Sleeve jacket_sleeve{.length = 0.86, .elbow_radius = 4.5, .end_radius = 3.7};

/// As if it were sewn shut in front.
double closed_jacket(Vec point) {
    point = on_left(point);
    const double trunk = long_trunk_field(point, 0.2 + 0.5 * ramp(13, 7, point.x));
    return join_at_shoulder(point, intersect(trunk, jacket_hem - point.y, 0.8), sleeve_field(point, jacket_sleeve));
}

double jacket_opening(double height) {
    return curve({{jacket_hem, 6.5}, {92, 3.8}, {104, 2.4}, {112, 2.5}, {126, 4.2}, {140, 4.9}}, height);
}

double jacket_field(Vec point) {
    const double gap = std::max(std::abs(point.x) - jacket_opening(point.y), 2 - point.z);
    return intersect(closed_jacket(point), -gap, 0.6);
}

double undershirt_field(Vec point) {
    point = on_left(point);
    const double trunk = join_at_shoulder(point, trunk_field(point, mix(0, -0.5, ramp(94, 104, point.y))), 20);
    return intersect(std::max({trunk + 0.4 * ramp(128, 136, point.y), point.x - 6.5, -point.z}), top_hem - point.y,
                     0.6);
}

Clay build_jacket_trimmings() {
    constexpr Vec facing{0.72};
    Clay half;
    add_panel(half, Paint::top, closed_jacket,
              {.inner = {{4.4, 131}, {3.8, 124}, {2.9, 116}, {2.3, 108}},
               .outer = {{10.4, 131.5}, {8.8, 124}, {5.9, 116}, {2.9, 108}},
               .lift = 0.7,
               .rows = 6,
               .tint = facing});
    add_strap(half, Paint::top, closed_jacket,
              {.path = {{6.9, 131, 8}, {6.9, 136, 5}, {6.6, 139.5, 0}, {4.6, 140.5, -5}, {-0.8, 140.5, -7}},
               .half_width = 2.3,
               .half_thickness = 0.8,
               .lift = 0.5,
               .steps = 14,
               .tint = facing});
    add_panel(half, Paint::top, closed_jacket,
              {.inner = {{6.4, 98.5}, {6.6, 95.5}},
               .outer = {{13, 98.5}, {13.2, 95.5}},
               .rows = 1,
               .columns = 3,
               .tint = facing});
    half.band(Paint::trim,
              {.centre = on_forearm(0.88), .axis = up_forearm(), .radii = {2.8, 2.8}, .thickness = 0.35});
    return half.both_sides();
}

}  // namespace

Clay build_jacket() {
    Clay clay = mesh_field(Paint::top, jacket_field, {{-35, 83, -15}, {35, 146, 15}, 0.487}, 1300, at_joints);
    clay.append(mesh_field(Paint::trim, undershirt_field, {{-8, 88, -2}, {8, 144, 14}, 0.5}, 200));
    clay.append(build_jacket_trimmings());
    add_neckband(clay, Paint::trim);
    add_sleeve_linings(clay, Paint::top);
    for (const double height : {106.0, 100.5}) {
        add_button(clay, Paint::metal, on_cloth(closed_jacket, {-4.2, height}) + Vec(0, 0, 0.2), 0.9, gilt);
    }
    add_seam(clay, Paint::top, closed_jacket, {{0, 136}, {0, 120}, {0, 103}, {0, jacket_hem + 0.6}}, -1);
    return clay;
}

}  // namespace likeness::character
