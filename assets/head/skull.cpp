#include "head/head.hpp"

namespace likeness::character {
namespace {

struct Swelling {
    Vec centre;
    Vec radii;
    double height;
};

constexpr auto swellings = std::to_array<Swelling>({
    {{4.2, -3.3, 7}, {2.4, 2.1, 3}, 0.42},     // Cheek.
    {{0, -5.4, 9}, {2.3, 1.7, 3}, 0.275},      // Muzzle.
    {{0, -8.7, 8.2}, {1.8, 1.1, 2}, 0.18},     // Chin.
    {{2.45, 0.2, 8.6}, {1.8, 1.8, 3}, -0.55},  // Eye socket.
});

double nose_field(Vec point) {
    const double bridge = capsule(point, {0, 0.2, 7.75}, {0, -2.6, 9.35}, 0.55, 0.64);
    const double tip = ellipsoid(point, nose_tip_centre, {0.92, 0.88, 0.98});
    const double wing = ellipsoid(point, {0.86, -3.17, 9.05}, {0.62, 0.55, 0.7});
    return join(join(bridge, tip, 0.7), wing, 0.65);
}

double in_nostril(Vec point) {
    const Vec offset = on_left(point) - Vec(0.66, -3.66, 9.62);
    return ramp(1.25, 0.45, glm::length(Vec(offset.x / 0.38, (offset.y - 0.22 * offset.x) / 0.2, offset.z / 0.6)));
}

}  // namespace

double head_field(Vec point) {
    point = on_left(point);
    const double skull = ellipsoid(point, skull_centre, skull_radii);
    const double face = ellipsoid(point + Vec(0, 0, 0.12 * (point.y + 2)), {0, -1.4, 1.9}, {7.15, 10.8, 6.85});
    const double under_jaw = (-10.05 + 0.072 * square(point.x) + 0.27 * (7 - point.z) - point.y) * 0.8;
    double distance = join(skull, intersect(face, under_jaw, 2.8), 1.6);
    for (const auto& [centre, radii, height] : swellings) {
        distance -= height * (bump(point, centre, radii) + bump(point, mirrored(centre), radii));
    }
    distance = join(distance, nose_field(point), mix(0.5, 1.6, ramp(-3.2, -0.8, point.y)));
    return join(distance, capsule(point, {0, -4, -0.6}, {0, -19, -1.8}, 3.05, 3.3), 1.8);
}

Vec on_face(Vec2 place, double lift) {
    return cast(head_field, Vec(place, place.y < -7 ? 5 : 3), {0, 0, 1}) + Vec(0, 0, lift);
}

Vec on_eyeball(Vec2 place, double lift) {
    const double height = square(eye_radius + lift) - square(glm::distance(place, Vec2(eye_centre)));
    return {place, eye_centre.z + std::sqrt(std::max(0.05, height))};
}

Vec skin_tint(Vec point) {
    point = on_left(point);
    const double warmth =
        0.15 * bump(point, cheek_centre, {1.9, 1.5, 3}) + 0.4 * bump(point, {0, -3.2, 10.2}, {1.4, 1.2, 1.6});
    return glm::mix(Vec(1), Vec(1, 0.62, 0.62), warmth) *
           glm::mix(Vec(1), Vec(0.22, 0.11, 0.1), 0.9 * in_nostril(point));
}

Vec nostril_dent(Vec point) {
    return Vec(0, 0.1, -0.2) * in_nostril(point);
}

double jaw_share(Vec point) {
    const double side = std::abs(point.x);
    const double softness = 0.3 + 2.6 * ramp(1.5, 7, side);
    const double hinge_line = mouth_level + 0.45 + 1.5 * ramp(3, 8, side);
    return ramp(hinge_line + softness, hinge_line - softness, point.y) * ramp(-2, 4, point.z) *
           ramp(-13.5, -10, point.y + 3 * ramp(2.5, 5, point.z));
}

double neck_share(Vec point) {
    return ramp(-6.5, -12.5, point.y) * ramp(6, 2.2, point.z);
}

}  // namespace likeness::character
