#include "wardrobe/wardrobe.hpp"

namespace likeness::character {

double join_at_shoulder(Vec point, double trunk, double sleeve) {
    const double yoke = capsule(point, {3, 137.6, -1.4}, shoulder, 5, 5);
    const double slope =
        point.y - 142.1 + 0.36 * std::hypot(point.x, 3) + 0.12 * (point.z + 1) + 0.012 * square(point.z + 1);
    const double whole = join(join(trunk, sleeve, mix(0.3, 2.2, ramp(118, 128, point.y))), yoke, 1.2);
    return intersect(intersect(whole, slope * 0.9, 5.5), -capsule(point, {0, 143.5, -0.7}, {0, 150, 0}, 4.4, 4.4),
                     0.5);
}

void add_seam(Clay& clay, Paint paint, const Field& field, const std::vector<Vec2>& line, double side) {
    clay.sweep(paint, 4 * line.size(), 5, [&](double t) {
        const Vec point = cast(field, Vec(spline(line, t), 0), {0, 0, side});
        return Section{point, normal_of(field, point), 0.17, 0.16, Vec(0.55)};
    });
}

}  // namespace likeness::character
