#include "wardrobe/tailoring.hpp"
#include "wardrobe/wardrobe.hpp"

// Long garments, tied at the waist.
namespace likeness::character {
namespace {

constexpr double tunic_hem = 75;
constexpr double tunic_belt = 104;
constexpr Sleeve tunic_sleeve{.length = 0.33, .elbow_radius = 4.5, .end_radius = 4.4, .rounding = 2};
constexpr double robe_hem = 11;
constexpr double robe_sash = 107;
constexpr double robe_cuff = 0.84;  // As a share of the forearm.

/// Drawn in by a belt at that height, from which folds fall.
double gathered_trunk(Vec point, double belt) {
    const double folds = (1 + std::cos(std::atan2(point.x, point.z) * 11)) * ramp(1, 7, belt - point.y);
    const double depth = curve({{robe_hem, 0.55}, {70, 0.3}, {100, 0.15}}, point.y);
    return long_trunk_field(point, -0.1 - 0.6 * bell(point.y, belt, 4)) - depth * folds;
}

double tunic_trunk(Vec point) {
    return gathered_trunk(on_left(point), tunic_belt);
}

double tunic_field(Vec point) {
    constexpr double point_length = 5;
    point = on_left(point);
    const double hem = tunic_hem - point_length * std::abs(point.z) / (glm::length(Vec2(point.x, point.z)) + 1e-6) *
                                       (1 - point.x / 20);
    const double sleeve = sleeve_field(point, tunic_sleeve);
    return join_at_shoulder(point, intersect(tunic_trunk(point), hem - point.y, 0.8), sleeve);
}

void add_laced_neck(Clay& clay) {
    add_panel(clay, Paint::leather, tunic_field,
              {.inner = {{-3.4, 138}, {-2.8, 131}, {-0.3, 123}},
               .outer = {{3.4, 138}, {2.8, 131}, {0.3, 123}},
               .lift = 0.3,
               .rows = 5});
    Clay laces;
    for (const double height : {135.5, 132.3, 129.1}) {
        add_strap(laces, Paint::trim, tunic_field,
                  {.path = {on_cloth(tunic_field, {-2.1, height}), on_cloth(tunic_field, {1.9, height - 2.8})},
                   .half_width = 0.3,
                   .half_thickness = 0.25,
                   .lift = 0.45,
                   .steps = 3});
    }
    clay.append(laces.both_sides());
}

double robe_trunk(Vec point) {
    return gathered_trunk(on_left(point), robe_sash);
}

/// It widens backwards and outwards, where it cannot touch the hip.
double bell_sleeve(Vec point) {
    const double down = saturate((elbow.y + 6 - point.y) / 24);
    const Vec offset = point - arm_axis(point.y) - Vec(0.9, 0, -2.6) * down;
    const Vec2 radii = glm::mix(Vec2(4.5), Vec2(5.7, 8.4), down);
    return (glm::length(Vec2(offset.x, offset.z) / radii) - 1) * radii.x;
}

double robe_field(Vec point) {
    point = on_left(point);
    const double lower =
        intersect(intersect(bell_sleeve(point), point.y - 114, 2), on_forearm(robe_cuff).y - point.y, 0.8);
    const double sleeve = join(capsule(point, shoulder, elbow, 5.1, 4.5), lower, 0.6);
    return join_at_shoulder(point, intersect(robe_trunk(point), robe_hem - point.y, 0.8), sleeve);
}

void add_sash(Clay& clay) {
    add_hoops(clay, Paint::accent, robe_trunk, {.profile = belt_profile(robe_sash, 3.2, 0.8)});
    clay.ball(Paint::accent, on_cloth(robe_trunk, {5, robe_sash - 0.5}) + Vec(0, 0, 1), {2.3, 2.3, 1.6}, Vec(0.85));
    for (const Vec end : {Vec(3, 78, 13), Vec(9, 83, 11)}) {
        add_strap(
            clay, Paint::accent, [](Vec point) { return long_trunk_field(point, 0); },
            {.path = {{5, robe_sash, 10}, end}, .half_width = 2, .half_thickness = 0.5, .lift = 0.9, .steps = 10});
    }
}

}  // namespace

Clay build_tunic() {
    Clay clay = mesh_field(Paint::top, tunic_field, {{-28, 66, -17}, {28, 146, 17}, 0.563}, 1400, at_joints);
    add_buckled_belt(clay, tunic_trunk, tunic_belt, 0.7);
    add_hoops(clay, Paint::accent, tunic_trunk,
              {.profile = {{tunic_hem - 0.4, -0.5},
                           {tunic_hem - 0.4, 0.6},
                           {tunic_hem + 2.2, 0.65},
                           {tunic_hem + 2.4, -0.2}},
               .sides = 44,
               .dip = 5});
    drape_skirts(clay);
    add_laced_neck(clay);
    add_bracers(clay, Paint::leather);
    add_neckband(clay, Paint::leather);
    add_sleeve_linings(clay, Paint::top);
    return clay;
}

Clay build_robe() {
    Clay clay =
        mesh_field(Paint::top, robe_field, {{-36, robe_hem - 3, -21}, {36, 146, 21}, 0.65}, 1900, at_joints);
    add_sash(clay);
    add_hoops(
        clay, Paint::accent, robe_trunk,
        {.profile = {{robe_hem - 0.3, -0.8}, {robe_hem - 0.5, 0.75}, {robe_hem + 4, 0.75}, {robe_hem + 4.2, -0.3}},
         .sides = 66});
    drape_skirts(clay);
    add_neckband(clay, Paint::trim);
    add_sleeve_linings(clay, Paint::top);
    add_panel(clay, Paint::trim, robe_field,
              {.inner = {{-4, 138.6}, {-2.6, 133}, {-0.1, 128}},
               .outer = {{4, 138.6}, {2.6, 133}, {0.8, 128}},
               .lift = 0.25});
    Clay cuff;
    add_hoops(cuff, Paint::accent, bell_sleeve,
              {.profile = belt_profile(on_forearm(robe_cuff).y + 1.4, 1.8, 0.4), .axis = arm_axis, .sides = 20});
    clay.append(cuff.both_sides());
    add_strap(clay, Paint::accent, robe_field,
              {.path = {{-6, 109, 9},
                        {-1.5, 121, 11},
                        {3, 132, 8},
                        {5.8, 139, 1},
                        {4.3, 140.5, -5},
                        {0, 140.5, -6.6},
                        {-4.3, 140.5, -5},
                        {-5.8, 139, 1},
                        {-3, 133, 7},
                        {1.4, 127, 10}},
               .half_width = 2,
               .half_thickness = 0.7,
               .lift = 0.25,
               .steps = 36});
    return clay;
}

}  // namespace likeness::character
