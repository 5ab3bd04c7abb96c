#include "wardrobe/tailoring.hpp"
#include "wardrobe/wardrobe.hpp"

namespace likeness::character {
namespace {

constexpr Vec heel{10.8, 0, -1.2};
constexpr double toe_out = 0.14;  // In radians.
constexpr double boot_top = 25;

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

/// It is slim enough to go inside any trouser leg.
double boot_shaft(Vec point) {
    return glm::length((point - leg_centre(point.y)) / Vec(1, 1, 1.05)) -
           curve({{6, 3.9}, {14, 3.5}, {boot_top, 4.3}}, point.y);
}

double boot_field(Vec point) {
    const Vec local = in_shoe(point);
    const double top = curve({{-6, 9}, {3, 9.6}, {8, 8}, {13, 7.6}, {19, 6.8}}, local.z);
    const double foot = intersect(footprint(local) + 0.08 * (local.y - 3), (local.y - top) * 0.85, 4.5);
    return intersect(join(foot, boot_shaft(point), 2), std::max(2 - local.y, local.y - boot_top), 0.5);
}

double loafer_field(Vec point) {
    const Vec local = in_shoe(point);
    const double top = curve({{-6, 7.6}, {0, 7.4}, {4, 8.2}, {11, 5.6}, {19, 4.4}}, local.z);
    return intersect(intersect(footprint(local) + 0.35 + 0.08 * (local.y - 2), (local.y - top) * 0.85, 3),
                     1.2 - local.y, 0.5);
}

/// A dark sole with a heel.
Clay build_heeled_sole(double thickness, double welt) {
    const Field field = [=](Vec point) {
        const Vec local = in_shoe(point);
        const double arch = 0.45 * thickness * ramp(0.8, 1.4, local.z) * ramp(8, 2, local.z);
        return intersect(footprint(local) - welt, std::max(arch - local.y, local.y - thickness), 0.6);
    };
    return tinted(mesh_field(Paint::leather, field, {{2, -1, -10}, {22, 5, 21}, 0.3}, 150), Vec(0.45));
}

/// The inverse of in_shoe().
Vec from_shoe(Vec local) {
    return heel + Vec(local.x * std::cos(toe_out) + local.z * std::sin(toe_out), local.y,
                      local.z * std::cos(toe_out) - local.x * std::sin(toe_out));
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

Clay build_boots() {
    Clay boot =
        tinted(mesh_field(Paint::shoes, boot_field, {{2, 0, -10}, {22, boot_top + 2, 21}, 0.35}, 380), Vec(0.6));
    boot.append(build_heeled_sole(2.8, 0.45));
    add_hoops(boot, Paint::leather, boot_shaft,
              {.profile = belt_profile(boot_top - 1, 1.3, 0.3), .axis = leg_centre, .sides = 16});
    for (const Vec2 place : {Vec2(8, 8), {9, 5.6}, {11, 4}, {14, 3.6}, {17, 3.8}, {20, 4.2}}) {
        add_strap(boot, Paint::horn, boot_field,
                  {.path = {from_shoe({-2, place}), from_shoe({2, place})},
                   .half_width = 0.35,
                   .half_thickness = 0.3,
                   .steps = 4,
                   .tint = {0.8, 0.6, 0.35}});
    }
    add_strap(boot, Paint::leather, boot_field,
              {.path = {from_shoe({-5, 2.5, 12}), from_shoe({-4, 6.5, 12}), from_shoe({0, 8, 12}),
                        from_shoe({4, 6.5, 12}), from_shoe({5, 2.5, 12})},
               .half_width = 0.25,
               .half_thickness = 0.2,
               .steps = 10});
    return boot.both_sides();
}

Clay build_loafers() {
    Clay shoe = tinted(mesh_field(Paint::shoes, loafer_field, {{2, 0, -10}, {22, 11, 21}, 0.3}, 280), Vec(0.55));
    shoe.append(build_heeled_sole(1.7, 0));
    add_strap(shoe, Paint::shoes, loafer_field,
              {.path = {from_shoe({-3, 6, 7}), from_shoe({-3.2, 5, 12}), from_shoe({-2.2, 4.5, 15.2}),
                        from_shoe({0, 4.4, 16.2}), from_shoe({2.2, 4.5, 15.2}), from_shoe({3.2, 5, 12}),
                        from_shoe({3, 6, 7})},
               .half_width = 0.3,
               .half_thickness = 0.3,
               .tint = Vec(0.8)});
    add_strap(shoe, Paint::shoes, loafer_field,
              {.path = {from_shoe({-4.2, 4, 6.5}), from_shoe({-2.6, 7, 7}), from_shoe({2.6, 7, 7}),
                        from_shoe({4.2, 4, 6.5})},
               .half_width = 1.4,
               .steps = 10,
               .tint = Vec(0.35)});
    add_strap(shoe, Paint::metal, loafer_field,
              {.path = {from_shoe({-1.8, 7.4, 7}), from_shoe({1.8, 7.4, 7})},
               .half_width = 0.45,
               .lift = 0.4,
               .steps = 4,
               .tint = gilt});
    shoe.band(
        Paint::trim,
        {.centre = leg_centre(9.5), .radii = {2.75, 2.95}, .half_height = 4, .thickness = 0.35});  // The sock.
    return shoe.both_sides();
}

}  // namespace likeness::character
