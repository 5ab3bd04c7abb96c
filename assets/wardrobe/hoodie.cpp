#include "wardrobe/tailoring.hpp"
#include "wardrobe/wardrobe.hpp"

namespace likeness::character {
namespace {

constexpr Sleeve hoodie_sleeve{.length = 0.78, .elbow_radius = 4.7, .end_radius = 4.5, .rounding = 3};

double hoodie_trunk(Vec point) {
    return trunk_field(point, 0.3 + 0.5 * ramp(12, 6, std::abs(point.x)) * bell(point.y, 106, 10));
}

double hoodie_field(Vec point) {
    point = on_left(point);
    return join_at_shoulder(point, intersect(hoodie_trunk(point), 93 - point.y, 3),
                            sleeve_field(point, hoodie_sleeve));
}

/// A thick rim that meets at the throat, and the bag that hangs from it between the shoulder blades.
double hood_field(Vec point) {
    static const std::vector<Vec> rim = [] {
        const std::vector<Vec> corners{{0, 135, 7.2},    {4.6, 138.3, 5.4}, {8, 141, 0.5},
                                       {9, 141.6, -5.5}, {6, 140.6, -11},   {0, 139.4, -13.2}};
        std::vector<Vec> points;
        for (std::size_t i = 0; i <= 15; ++i) {
            points.push_back(spline(corners, share(i, 15)));
        }
        return points;
    }();
    point = on_left(point);
    const double roll = path_distance(point, rim) - mix(1.3, 2.3, ramp(8, 1, point.z));
    const double bag = join(ellipsoid(point, {0, 135.5, -7.8}, {10.6, 7.5, 7}),
                            ellipsoid(point, {0, 130.5, -10.6}, {8, 7.5, 4.2}), 4);
    const double hollow = ellipsoid(point, {0, 143, -5}, {6.4, 6, 6.6});
    const double centre_seam = 0.3 * bell(point.x, 0, 0.6) * ramp(138, 136, point.y);
    return join(roll, intersect(bag, -hollow, 1) + centre_seam, 1);
}

void add_drawstring(Clay& clay) {
    add_strap(clay, Paint::trim, hoodie_trunk,
              {.path = {{2.6, 136, 7}, {3.3, 130, 9}, {3.2, 124, 11}, {3.6, 119, 11}},
               .half_width = 0.45,
               .half_thickness = 0.45,
               .lift = 0.5,
               .steps = 8});
    add_button(clay, Paint::trim, on_cloth(hoodie_trunk, {3.6, 118.8}) + Vec(0, 0, 0.4), 0.8);
}

}  // namespace

Clay build_hoodie() {
    Clay clay = mesh_field(Paint::top, hoodie_field, {{-36, 86, -15}, {36, 146, 15}, 0.563}, 1150, at_joints);
    clay.append(tinted(mesh_field(Paint::top, hood_field, {{-14, 119, -18}, {14, 147, 12}, 0.4}, 430), Vec(0.92)));
    add_neckband(clay, Paint::top);
    add_sleeve_linings(clay, Paint::top);
    Clay half;
    add_drawstring(half);
    half.band(Paint::top, {.centre = on_forearm(0.83),
                           .axis = up_forearm(),
                           .radii = {2.9, 2.9},
                           .half_height = 2.1,
                           .ribs = 8,
                           .shade = 0.85});
    add_strap(half, Paint::top, hoodie_trunk,
              {.path = {{6, 110, 10}, {7.2, 105.5, 10}, {10.2, 102.2, 9}},
               .half_width = 0.5,
               .lift = 0.6,
               .steps = 6,
               .tint = Vec(0.5)});
    clay.append(half.both_sides());
    add_panel(clay, Paint::top, hoodie_trunk,
              {.inner = {{-5.8, 110}, {-7, 105.5}, {-10, 102}, {-9.6, 96.5}},
               .outer = {{5.8, 110}, {7, 105.5}, {10, 102}, {9.6, 96.5}},
               .lift = 0.8,
               .rows = 6,
               .columns = 6,
               .tint = Vec(0.86)});
    clay.band(Paint::top, {.centre = {0, top_hem + 2, 0},
                           .radii = {14.7, 10.3},
                           .half_height = 2.2,
                           .thickness = 0.6,
                           .ribs = 24,
                           .shade = 0.85,
                           .squareness = 2.4});
    return clay;
}

}  // namespace likeness::character
