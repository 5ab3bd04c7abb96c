#include "head/head.hpp"

namespace likeness::character {
namespace {

constexpr Vec ear_centre{7.65, -1.2, 0.2};
constexpr double ear_turn = 35 * degree;

double ear_field(Vec point) {
    point -= ear_centre;
    // x is out of the ear's face, and z towards the cheek.
    const Vec local(point.x * std::cos(ear_turn) + point.z * std::sin(ear_turn), point.y,
                    point.z * std::cos(ear_turn) - point.x * std::sin(ear_turn) + 0.16 * point.y);
    const double dish = ellipsoid(local, {0, 0.45, -0.35}, {0.55, 1.65, 1.45});
    const double lobe = ellipsoid(local, {0, -1.1, -0.1}, {0.48, 0.95, 0.85});
    const double root = ellipsoid(local, {-0.7, -0.1, 0.3}, {0.9, 1.3, 0.9});
    double ear = join(join(dish, lobe, 0.7), root, 0.5);
    ear = intersect(ear, -ellipsoid(local, {0.5, 0.45, -0.35}, {0.55, 1.28, 1.05}), 0.3);
    const double inner_ridge = join(capsule(local, {0, 1.05, -0.15}, {0.05, 0.45, -0.72}, 0.14, 0.22),
                                    capsule(local, {0.05, 0.45, -0.72}, {0.12, -0.5, -0.45}, 0.22, 0.2), 0.2);
    ear = intersect(join(ear, inner_ridge, 0.25), -ellipsoid(local, {0.3, -0.1, 0.05}, {0.6, 0.5, 0.42}), 0.25);
    return join(ear, ellipsoid(local, {0.25, -0.2, 0.62}, {0.3, 0.42, 0.32}), 0.3);
}

}  // namespace

Clay build_ears() {
    Clay ear = mesh_field(Paint::skin, ear_field, {{5, -5, -4}, {11, 3, 4}, 0.08}, 420);
    for (Vertex& vertex : ear.vertices) {
        vertex.tint = glm::mix(Vec(1), Vec(1, 0.8, 0.78), ramp(7.3, 8.6, vertex.position.x));
    }
    return ear.both_sides();
}

}  // namespace likeness::character
