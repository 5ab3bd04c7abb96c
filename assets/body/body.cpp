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

double arm_field(Vec point) {
    const Vec forearm = glm::mix(elbow, wrist, 0.28);
    const double upper = capsule(point, shoulder - Vec(0.2, 1.4, 0), elbow, 3.9, 3.1);
    const double lower =
        std::min(capsule(point, elbow, forearm, 3.1, 3.25), capsule(point, forearm, wrist, 3.25, 2.05));
    // The forearm ends inside the hand, so that no ball shows at the wrist.
    const double beyond = glm::dot(point - wrist, glm::normalize(wrist - elbow));
    return mix(std::min(upper, lower), hand_field(point), ramp(-4, 0.5, beyond));
}

double body_field(Vec point) {
    point = on_left(point);
    const double trunk =
        intersect(intersect(trunk_field(point, -1.4), 82 - point.y, 6), point.y - 138.5 + 0.3 * point.x, 5);
    const double yoke = capsule(point, {2, 135.8, -1.6}, shoulder - Vec(0.4, 1.2, 0), 3.6, 3.6);
    const double torso =
        join(join(trunk, yoke, 2), leg_field(point), 3) - 1.3 * bump(point, {6, 84, -8}, {6, 6, 6});
    return join(torso, arm_field(point), mix(0.1, 2, ramp(121, 130, point.y)));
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

Clay build_body() {
    Clay clay = mesh_field(Paint::skin, body_field, {{-39, 4, -13}, {39, 144, 15}, 0.36}, 4300, at_joints);
    clay.append(build_nails().both_sides());
    return clay;
}

}  // namespace likeness::character
