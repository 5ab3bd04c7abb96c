#include "wardrobe/wardrobe.hpp"

namespace likeness::character {
namespace {

constexpr Vec heel{10.8, 0, -1.2};
constexpr double toe_out = 0.14;  // In radians.

Vec in_shoe(Vec point) {
    point -= heel;
    return {point.x * std::cos(toe_out) - point.z * std::sin(toe_out), point.y,
            point.x * std::sin(toe_out) + point.z * std::cos(toe_out)};
}

double footprint(Vec local) {
    return capsule({local.x, 0, local.z}, {0, 0, -2}, {0, 0, 13}, 4.1, 5.1);
}

double upper_field(Vec point) {
    const Vec local = in_shoe(point);
    const double top = curve({{-6, 10}, {2, 10.5}, {7, 8.2}, {12, 6.4}, {19, 5.4}}, local.z);
    return intersect(intersect(footprint(local) + 0.1 * (local.y - 2), (local.y - top) * 0.85, 4.5), 1.5 - local.y,
                     0.5);
}

double sole_field(Vec point) {
    Vec local = in_shoe(point);
    local.y -= 0.012 * square(std::max(0.0, local.z - 9));
    const double toe_cap = intersect(upper_field(point) - 0.2, 13.2 - local.z, 0.3);
    return join(intersect(footprint(local) - 0.3, std::abs(local.y - 1.4) - 1.4, 1.2), toe_cap, 0.2);
}

}  // namespace

Clay build_sneakers() {
    Clay shoe = mesh_field(Paint::shoes, upper_field, {{2, 0, -10}, {22, 13, 21}, 0.3}, 300);
    shoe.append(mesh_field(Paint::trim, sole_field, {{2, -1, -10}, {22, 9, 21}, 0.25}, 340));
    for (const double along : {4.6, 6.4, 8.2, 10.0}) {
        shoe.sweep(Paint::trim, 6, 6, [&](double t) {
            const double across = (t - 0.5) * 4.4;
            const Vec lace =
                cast(upper_field, heel + Vec(across + along * toe_out, 3, along - across * toe_out), {0, 1, 0});
            const double radius = t == 0 || t == 1 ? 0.05 : 0.42;
            return Section{lace + Vec(0, 0.1, 0), {0, 1, 0}, radius, radius * 0.7};
        });
    }
    shoe.band(Paint::trim, {leg_centre(10), {0, 1, 0}, {2.85, 3.05}, 3.5, 0.4});  // The sock.
    return shoe.both_sides();
}

}  // namespace likeness::character
