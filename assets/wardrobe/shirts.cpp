#include "wardrobe/tailoring.hpp"
#include "wardrobe/wardrobe.hpp"

// Light tops.
namespace likeness::character {
namespace {

constexpr Sleeve rolled_sleeve{.length = 0.2, .elbow_radius = 4.2, .end_radius = 4.1};

double shirt_trunk(Vec point) {
    return long_trunk_field(point, -0.25);
}

double shirt_field(Vec point) {
    point = on_left(point);
    const double hem = top_hem - 4 * ramp(15, 3, point.x);
    // Its end is hollow, or the bare forearm beside it would count as covered.
    const double hollow = capsule(point, on_forearm(0.1), wrist, 3.5, 3.8);
    return join_at_shoulder(point, intersect(shirt_trunk(point), hem - point.y, 0.8) - trunk_folds(point),
                            intersect(sleeve_field(point, rolled_sleeve), -hollow, 0.3));
}

/// Before its armholes are cut. It follows the bare shoulder, which is lower than a sleeve's.
double tank_cloth(Vec point) {
    point = on_left(point);
    const double ease = mix(0.15, -0.7, ramp(94, 110, point.y));
    const double trunk = intersect(trunk_field(point, ease), point.y - 139.3 + 0.3 * point.x, 5);
    const double yoke = capsule(point, {2, 135.8, -1.6}, {12.8, 132.3, -1.2}, 4.3, 4.2);
    return join(join(trunk, yoke, 2), ellipsoid(point, neck_base - Vec(0, 2.6, 0.6), {6.6, 3.6, 6.4}), 2);
}

double tank_armhole(Vec point) {
    return capsule({std::abs(point.x), point.y, 0}, {17.5, 126, 0}, {17.5, 150, 0}, 7.2, 7.2);
}

double tank_field(Vec point) {
    const double cloth = intersect(tank_cloth(point), top_hem - point.y, 1) - 0.7 * trunk_folds(on_left(point));
    return intersect(cloth, -tank_armhole(point), 0.3);
}

/// Cloth across an armhole would count as covering the arm that comes through it.
void open_armholes(Clay& clay) {
    std::vector<std::uint32_t> kept;
    const std::vector<std::uint32_t>& all = clay.triangles[Paint::top];
    for (std::size_t first = 0; first < all.size(); first += 3) {
        const auto face = std::span(all).subspan(first, 3);
        if (std::ranges::any_of(face,
                                [&](std::uint32_t i) { return tank_armhole(clay.vertices[i].position) > 0.25; })) {
            kept.insert(kept.end(), face.begin(), face.end());
        }
    }
    clay.triangles[Paint::top] = std::move(kept);
}

}  // namespace

Clay build_shirt() {
    Clay clay = mesh_field(Paint::top, shirt_field, {{-31, 84, -15}, {31, 146, 15}, 0.487}, 1350, at_joints);
    add_neckband(clay, Paint::top);
    add_sleeve_linings(clay, Paint::top);
    Clay half = build_collar(Paint::top);
    for (Vertex& vertex : half.vertices) {
        vertex.position = neck_base + (vertex.position - neck_base) * Vec(1.12, 1.25, 1.12);
    }
    half.band(Paint::trim, {.centre = on_forearm(0.2),
                            .axis = up_forearm(),
                            .radii = {4.2, 4.2},
                            .half_height = 1.8,
                            .thickness = 0.6});
    add_seam(half, Paint::top, shirt_field, {{0, 130}, {6, 130}, {12, 130.5}}, -1);
    clay.append(half.both_sides());
    add_panel(clay, Paint::top, shirt_field,
              {.inner = {{-1.4, 138}, {-1.4, 87}},
               .outer = {{1.4, 138}, {1.4, 87}},
               .lift = 0.35,
               .rows = 14,
               .columns = 1,
               .tint = Vec(0.9)});
    add_panel(clay, Paint::top, shirt_field,
              {.inner = {{4.2, 127}, {4.4, 120}},
               .outer = {{10.2, 127}, {10, 120}},
               .lift = 0.35,
               .rows = 2,
               .tint = Vec(0.86)});
    for (const double height : {133.5, 125.5, 117.5, 109.5, 101.5, 93.5}) {
        add_button(clay, Paint::trim, on_cloth(shirt_field, {0, height}) + Vec(0, 0, 0.45), 0.75);
    }
    return clay;
}

Clay build_tank() {
    Clay clay = mesh_field(Paint::top, tank_field, {{-18, 87, -14}, {18, 144, 14}, 0.4}, 1100);
    open_armholes(clay);
    add_neckband(clay, Paint::trim);
    Clay half;
    add_strap(half, Paint::trim, tank_cloth,
              {.path = {{13, 120, 0},
                        {11.5, 122, 6},
                        {10.3, 129, 6},
                        {10.3, 135, 3},
                        {10.3, 137.5, -1},
                        {10.3, 135, -5},
                        {10.3, 129, -7},
                        {11.5, 122, -6},
                        {13, 120, 0}},
               .edge = tank_armhole,
               .half_width = 0.8,
               .half_thickness = 0.7,
               .lift = -0.25,
               .steps = 28});
    clay.append(half.both_sides());
    pin_to_trunk(clay);
    return clay;
}

}  // namespace likeness::character
