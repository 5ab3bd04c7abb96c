#include "wardrobe/tailoring.hpp"
#include "wardrobe/wardrobe.hpp"

// Outfits with short sleeves.
namespace likeness::character {
namespace {

constexpr double sleeve_length = 0.56;  // As a share of the upper arm.
constexpr double waistline = 107.5;
constexpr double skirt_hem = 52;

double with_short_sleeves(Vec point, double trunk) {
    const Vec end = glm::mix(shoulder, elbow, sleeve_length);
    const double sleeve = intersect(capsule(point, shoulder, end, 5, 4.5),
                                    glm::dot(point - end, glm::normalize(elbow - shoulder)), 0.8);
    return join_at_shoulder(point, trunk, sleeve);
}

double tee_field(Vec point) {
    point = on_left(point);
    const double folds =
        0.4 * crease(point, {15, 108, 6}, {4, 96, 10}, 1.3) + 0.3 * crease(point, {14, 123, 6}, {7, 112, 10}, 1.3);
    return with_short_sleeves(
        point, intersect(trunk_field(point, 0.3 * ramp(100, 92, point.y) - 0.2), 90.5 - point.y, 1) - folds);
}

double dress_field(Vec point) {
    point = on_left(point);
    const double bodice = intersect(trunk_field(point, -0.5), waistline - 1 - point.y, 1);
    const Vec2 radii(curve({{skirt_hem, 19.4}, {80, 17}, {95, 15.4}, {waistline, 12.7}}, point.y),
                     curve({{skirt_hem, 14.5}, {80, 12.6}, {95, 11.2}, {waistline, 9.3}}, point.y));
    const double pleats = 0.7 * std::cos(std::atan2(point.x, point.z) * 12) * ramp(100, skirt_hem, point.y);
    const double skirt = (glm::length(Vec2(point.x, point.z) / radii) - 1) * radii.y - pleats;
    return with_short_sleeves(
        point, join(bodice, intersect(intersect(skirt, skirt_hem - point.y, 1), point.y - waistline, 1), 0.5));
}

void add_bindings(Clay& clay, Paint paint) {
    const Vec up_arm = glm::normalize(shoulder - elbow);
    add_sleeve_linings(clay, Paint::top, 4.1);
    Clay sleeve;
    sleeve.band(paint,
                {glm::mix(shoulder, elbow, sleeve_length) + up_arm * 0.6, up_arm, {4.4, 4.4}, 0.9, 0.35, 0, 0.92});
    clay.append(sleeve.both_sides());
    clay.band(paint, {{0, 140.1, -1}, glm::normalize(Vec(0, 1, 0.3)), {4.6, 4.8}, 1, 1, 0, 0.92});
}

}  // namespace

Clay build_tee() {
    Clay clay = mesh_field(Paint::top, tee_field, {{-27, 87, -15}, {27, 146, 15}, 0.5}, 1300, at_joints);
    add_bindings(clay, Paint::trim);
    return clay;
}

Clay build_dress() {
    Clay clay =
        mesh_field(Paint::top, dress_field, {{-27, skirt_hem - 3, -18}, {27, 146, 18}, 0.55}, 2100, at_joints);
    for (Vertex& vertex : clay.vertices) {
        vertex.drape = vertex.position.y < waistline ? 1 : 0;
    }
    add_bindings(clay, Paint::trim);
    clay.band(Paint::trousers, {{0, waistline, 0.15}, {0, 1, 0}, {12.9, 9.45}, 1.5, 0.45, 0, 1, 2.25});
    return clay;
}

}  // namespace likeness::character
