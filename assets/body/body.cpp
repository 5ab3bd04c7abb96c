#include "body/body.hpp"

namespace likeness::character {
namespace {

double leg_field(Vec point) {
    const double radius =
        curve({{6, 2.7}, {13, 2.75}, {22, 3.5}, {34, 4.7}, {43, 4.35}, {48, 4.55}, {60, 5.8}, {78, 7.1}, {95, 6}},
              point.y);
    const Vec offset = (point - leg_centre(point.y)) / Vec(1, 1, 1.05);
    const double leg =
        glm::length(offset) - radius - 0.35 * bump(point, leg_centre(48) + Vec(0, 0, 4.5), {2.4, 2.8, 3});
    return intersect(intersect(leg, point.y - 90, 4), 6 - point.y, 1);
}

double torso_field(Vec point) {
    point = on_left(point);
    const double trunk = intersect(trunk_field(point, -1.4), 84 - point.y, 6);
    return join(intersect(trunk, point.y - 138.5 + 0.4 * point.x, 5), leg_field(point), 3);
}

double arm_field(Vec point) {
    const Vec forearm = glm::mix(elbow, wrist, 0.28);
    const double upper = capsule(point, shoulder - Vec(0.2, 1, 0), elbow, 3.9, 3.15);
    const double lower =
        join(capsule(point, elbow, forearm, 3.1, 3.25), capsule(point, forearm, wrist, 3.25, 2.05), 0.1);
    return join(join(upper, lower, 0.3), hand_field(point), 1.2);
}

}  // namespace

Vec leg_centre(double height) {
    return {mix(10.8, 7.4, saturate((height - 10) / 76)), height,
            curve({{8, -1.2}, {30, -1}, {48, 0.9}, {85, 0}}, height)};
}

double trunk_field(Vec point, double ease) {
    constexpr double squareness = 2.3;
    const double half_width =
        curve({{92, 15}, {98, 15.1}, {109, 13.2}, {121, 13.9}, {131, 13.8}, {142, 11}}, point.y) + ease;
    const double half_depth =
        curve({{92, 10.6}, {98, 10.9}, {108, 9.8}, {122, 10.6}, {132, 9}, {142, 6.4}}, point.y) + ease;
    const Vec2 scaled = glm::abs(
        Vec2(point.x / half_width, (point.z - curve({{92, 0}, {120, 0.4}, {142, -1.8}}, point.y)) / half_depth));
    const double reach = std::pow(std::pow(scaled.x, squareness) + std::pow(scaled.y, squareness), 1 / squareness);
    return (reach - 1) * mix(half_depth, half_width, square(scaled.x) / (glm::dot(scaled, scaled) + 1e-6));
}

double join_at_shoulder(Vec point, double trunk, double sleeve) {
    const double yoke = capsule(point, {3, 137.6, -1.4}, shoulder, 5, 5);
    const double slope =
        point.y - 142.1 + 0.36 * std::hypot(point.x, 3) + 0.12 * (point.z + 1) + 0.012 * square(point.z + 1);
    const double whole = join(join(trunk, sleeve, mix(0.3, 2.2, ramp(118, 128, point.y))), yoke, 1.2);
    return intersect(intersect(whole, slope * 0.9, 5.5), -capsule(point, {0, 143.5, -0.7}, {0, 150, 0}, 4.4, 4.4),
                     0.5);
}

Clay build_body() {
    Clay clay = mesh_field(Paint::skin, torso_field, {{-18, 4, -13}, {18, 142, 13}, 0.7}, 2600);
    clay.append(mesh_field(Paint::skin, arm_field, {{7, 66, -9}, {39, 139, 15}, 0.27}, 1900).both_sides());
    return clay;
}

}  // namespace likeness::character
