#include "wardrobe/tailoring.hpp"
#include "wardrobe/wardrobe.hpp"

namespace likeness::character {
namespace {

double trouser_radius(double height) {
    return curve({{10, 4.7}, {20, 5}, {34, 5.7}, {47, 5.9}, {62, 7.1}, {78, 8}, {95, 7}}, height);
}

double trouser_field(Vec point, double hem) {
    point = on_left(point);
    double leg = glm::length((point - leg_centre(point.y)) / Vec(1, 1, 1.06)) - trouser_radius(point.y);
    leg = intersect(intersect(leg, point.y - 90, 4), hem - point.y, 1);
    const double knee_folds = std::sin(1.1 * point.y + 0.5 * point.x) * bell(point.y, 46, 4.5);
    const double ankle_folds = std::sin(1.1 * point.y - 0.6 * point.x + 0.4 * point.z) * bell(point.y, 19, 4.5);
    leg -= 0.25 * (knee_folds + ankle_folds);
    const double seat =
        join(leg, ellipsoid(point, {0, 89, -0.5}, {13.6, 12, 9.6}), 3) - 1.5 * bump(point, {6, 83, -9}, {7, 6, 6});
    return intersect(seat - 0.35 * crease(point, {2, 79, 7}, {14, 86, 6}, 1), point.y - 96, 1);
}

Clay build_trousers(double hem) {
    const Field field = [hem](Vec point) { return trouser_field(point, hem); };
    Clay details;
    const double cuff = trouser_radius(hem + 1.7) + 0.15;
    details.band(Paint::trousers, {leg_centre(hem + 1.7), {0, 1, 0}, {cuff, cuff * 1.06}, 1.9, 0.45});
    add_seam(details, Paint::trousers, field, {{8, 91.5}, {8.8, 87.5}, {10.8, 85.3}, {13, 84.6}}, 1);
    add_seam(details, Paint::trousers, field, {{3.5, 88}, {3.7, 81.5}, {7.2, 79.5}, {11, 81.5}, {11.3, 88}}, -1);
    Clay clay = mesh_field(Paint::trousers, field, {{-20, hem - 3, -14}, {20, 100, 14}, 0.5}, hem < 30 ? 1300 : 750,
                           at_joints);
    for (Vertex& vertex : clay.vertices) {
        vertex.tint = Vec(0.85);  // So that the turn-ups are paler.
    }
    clay.append(details.both_sides());
    add_seam(clay, Paint::trousers, field, {{0, 91.5}, {0, 86}, {0, 80.5}}, 1);
    return clay;
}

}  // namespace

Clay build_jeans() {
    return build_trousers(11.5);
}

Clay build_shorts() {
    return build_trousers(56);
}

}  // namespace likeness::character
