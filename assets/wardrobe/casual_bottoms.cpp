#include "wardrobe/tailoring.hpp"
#include "wardrobe/wardrobe.hpp"

// Bottoms other than denim.
namespace likeness::character {
namespace {

constexpr double pleated_hem = 56;
constexpr double jogger_cuff = 16.5;

double jogger_leg(Vec point) {
    const double radius = curve({{16, 5}, {23, 5.8}, {34, 6.2}, {47, 6.5}, {62, 7.1}, {78, 7.9}, {95, 7}}, point.y);
    return glm::length((point - leg_centre(point.y)) / Vec(1, 1, 1.08)) - radius;
}

double jogger_field(Vec point) {
    point = on_left(point);
    const double folds = 0.3 * std::sin(0.8 * point.y + 0.5 * point.x) *
                         (bell(point.y, 45, 5) + bell(point.y, 22, 4)) *
                         ramp(5, 2, point.x - leg_centre(point.y).x);
    const double leg =
        intersect(intersect(jogger_leg(point), point.y - 90, 4), jogger_cuff - 1 - point.y, 3) - folds;
    const double seat =
        join(leg, ellipsoid(point, {0, 89, -0.5}, {13.6, 12, 9.6}), 3) - 1.5 * bump(point, {6, 83, -9}, {7, 6, 6});
    return intersect(seat, point.y - bottom_waist, 1);
}

}  // namespace

Clay build_skirt() {
    constexpr std::size_t pleats = 20;
    // Across one pleat: how far round it, and how far out.
    constexpr auto fold = std::to_array<Vec2>({{0, -0.5}, {0.08, 0.7}, {0.25, 0.85}, {0.85, -0.1}});
    // From the underside, over the hem and up to the waist: a height, and a share of the width there.
    constexpr auto profile = std::to_array<Vec2>({{pleated_hem + 1, 0.01},
                                                  {pleated_hem + 0.3, 0.9},
                                                  {pleated_hem, 1},
                                                  {pleated_hem + 0.6, 1},
                                                  {62, 1},
                                                  {68, 1},
                                                  {74, 1},
                                                  {80, 1},
                                                  {85, 1},
                                                  {88, 1},
                                                  {91, 1},
                                                  {bottom_waist, 1},
                                                  {bottom_waist + 0.3, 0.8}});
    const Field form = [](Vec point) { return flare_field(point, 0); };
    Clay clay;
    for (const Vec2 ring : profile) {
        const double depth = ramp(90, pleated_hem - 8, ring.x) * 1.5;
        for (std::size_t pleat = 0; pleat < pleats; ++pleat) {
            for (const Vec2 step : fold) {
                const Vec out = direction_at(360 * (share(pleat, pleats) + step.x / pleats), 0);
                const Vec point = cast(form, {0, ring.x, 0}, out) + out * (depth * step.y);
                clay.add(
                    {.position = point * Vec(ring.y, 1, ring.y), .tint = Vec(step.x == 0 ? 0.6 : 1), .drape = 1});
            }
        }
    }
    clay.stitch(Paint::trousers, profile.size(), pleats * fold.size());
    return clay;
}

Clay build_joggers() {
    Clay clay = mesh_field(Paint::trousers, jogger_field, {{-20, 12, -14}, {20, 100, 14}, 0.55}, 1200, at_joints);
    Clay leg;
    leg.band(Paint::trousers, {.centre = leg_centre(jogger_cuff - 2.2),
                               .radii = {3.9, 4.2},
                               .half_height = 2.6,
                               .ribs = 10,
                               .shade = 0.8});
    for (const double across : {-1.1, 1.1}) {
        leg.sweep(Paint::trim, 30, 4, [&](double t) {
            const Vec point =
                cast(jogger_field, leg_centre(mix(jogger_cuff, 91, t)) + Vec(0, 0, across), {1, 0, 0});
            return Section{point + Vec(0.12, 0, 0), {1, 0, 0}, 0.75, 0.35};
        });
    }
    add_seam(leg, Paint::trousers, jogger_field, {{9.5, 90}, {11.5, 85}, {13.6, 81}}, 1);
    clay.append(leg.both_sides());
    return clay;
}

}  // namespace likeness::character
