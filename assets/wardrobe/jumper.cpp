#include "wardrobe/tailoring.hpp"
#include "wardrobe/wardrobe.hpp"

namespace likeness::character {
namespace {

Vec cuff_centre() {
    return glm::mix(elbow, wrist, 0.72);
}

double jumper_field(Vec point) {
    point = on_left(point);
    const double folds =
        0.5 * crease(point, {16, 106, 6}, {3, 97, 10}, 1.4) + 0.35 * crease(point, {14, 122, 6}, {6, 110, 10}, 1.4);
    const double trunk = intersect(trunk_field(point, 0), 94.5 - point.y, 3.5) - folds;
    double sleeve =
        join(capsule(point, shoulder, elbow, 5.1, 4.4), capsule(point, elbow, cuff_centre(), 4.4, 4.3), 0.6);
    sleeve = intersect(sleeve, glm::dot(point - cuff_centre(), glm::normalize(wrist - elbow)), 2.5);
    sleeve -= 0.33 * std::sin(1.5 * point.y + 0.6 * point.z) * bump(point, elbow + Vec(-1.5, 0, 3), {5, 4, 5}) +
              0.22 * std::sin(1.4 * point.y - 0.9 * point.x) * bump(point, cuff_centre() + Vec(0, 4, 0), {8, 3, 8});
    return join_at_shoulder(point, trunk, sleeve);
}

}  // namespace

Clay build_jumper() {
    Clay clay = mesh_field(Paint::top, jumper_field, {{-36, 88, -15}, {36, 146, 15}, 0.5}, 1700, at_joints);
    add_sleeve_linings(clay, Paint::top, 4.2);
    const Vec up_sleeve = glm::normalize(elbow - wrist);
    Clay trimmings = build_collar(Paint::trim);
    trimmings.band(Paint::top, {cuff_centre() - up_sleeve * 1.2, up_sleeve, {3, 3}, 2.1, 0.5, 12, 0.9});
    clay.append(trimmings.both_sides());
    clay.band(Paint::top, {{0, 93.6, 0}, {0, 1, 0}, {14.2, 9.7}, 2.3, 0.6, 40, 0.9, 2.3});
    clay.band(Paint::top, {neck_base, glm::normalize(Vec(0, 1, 0.3)), {4.9, 5.15}, 1.3, 0.9, 20, 0.9});
    return clay;
}

}  // namespace likeness::character
