#include "hair/hair.hpp"

// Short cuts that leave the ears and the neck bare.
namespace likeness::character {
namespace {

void lay_on_cranium(Clay& clay, const std::vector<Lock>& locks) {
    for (const Lock& lock : locks) {
        add_lock(clay, cranium_field, lock);
    }
}

/// The azimuth and elevation of a place so many degrees left of the midline, and so far over from the brow.
Vec from_brow(double across, double over, double lift) {
    const Vec turned = direction_at(over, across);
    return {std::atan2(turned.y, turned.z) / degree, std::asin(turned.x) / degree, lift};
}

/// The elevation above which a receding man is bald.
double horseshoe_top(double azimuth) {
    return curve({{62, 8}, {68, 20}, {85, 29}, {120, 27}, {180, 17}}, std::abs(azimuth));
}

}  // namespace

Clay build_fade() {
    Clay clay;
    add_patch(clay, 5, 28, [](Vec2 at) {
        const double azimuth = 360 * at.x - 180;
        const double edge = curve({{0, 30}, {36, 28}, {60, 31}, {120, 31}, {180, 26}}, std::abs(azimuth));
        return Vec(azimuth, mix(edge, 89.9, std::pow(at.y, 1.7)),
                   at.y == 0 ? -0.1 : 0.2 + 0.6 * ramp(0.2, 0.7, at.y));
    });
    // Combed up from the hairline, then back and a little to the left.
    for (const double across : {-45, -36, -26, -16, -6, 3, 13, 22, 32, 41}) {
        const double lift = mix(0.1, 1, bell(across, 0, 38)) + 0.15 * std::sin(across);
        const double root = 30 + 0.006 * square(across);
        const double crown = 156 - 0.008 * square(across) + 4 * std::sin(across);
        add_lock(clay, cranium_field,
                 {.path = {from_brow(across * 0.85, root, -0.35),
                           from_brow(across * 0.95 + 2, mix(root, crown, 0.17), 1.25 * lift + 0.2),
                           from_brow(across * 1.08 + 3, mix(root, crown, 0.55), lift + 0.2),
                           from_brow(across * 0.9, crown, 0.3)},
                  .half_width = 1.3,
                  .half_thickness = 0.42,
                  .root = 0.95,
                  .tip = 0.35});
    }
    return clay;
}

Clay build_quiff() {
    Clay clay = short_back_and_sides();
    for (const double across : {-40, -20, 0, 20, 40}) {
        const double lift = 1.3 - 0.012 * std::abs(across);
        lay_on_cranium(clay, {{.path = {from_brow(across, 55, 0.2), from_brow(across * 1.05, 85, lift + 0.2),
                                        from_brow(across * 1.05, 118, lift), from_brow(across * 0.8, 152, 0.9)},
                               .half_width = 2.1,
                               .half_thickness = 0.85,
                               .root = 0.8}});
    }
    // The front rises from the hairline, leans out over it, and rolls back and to the left.
    for (const double across : {-33, -18, -3, 12, 27}) {
        const double height = mix(2, 4.1, bell(across, 2, 30));
        const double root = 31 + 0.003 * square(across);
        const std::vector<Vec> points{above_scalp(from_brow(across, root, -0.6)),
                                      above_scalp(from_brow(across * 0.95 + 1, root + 5, 0.55 * height)),
                                      above_scalp(from_brow(across * 0.95 + 4, root + 18, height)),
                                      above_scalp(from_brow(across + 7, root + 38, 0.85 * height)),
                                      above_scalp(from_brow(across + 9, root + 62, 0.7 * height))};
        const Vec pivot = above_scalp(from_brow(across * 0.6, 62, -3));
        add_strand(clay, points, {pivot, pivot},
                   {.half_width = 2.15, .half_thickness = 0.85, .root = 0.7, .tip = 0.5});
    }
    lighten(clay, 0.048);
    return clay;
}

Clay build_pixie() {
    Clay half;
    lay_on_cranium(half, {{{{98, 42, 0.2}, {82, 18, 0.7}, {74, -5, 0.45}, {68, -27, 0.05}}, 1.4, 0.55, 0.8, 0.6},
                          {{{140, 66, 0.3}, {104, 45, 1.1}, {94, 20, 1.1}, {88, -5, 0.8}}, 2, 0.7, 0.7, 0.55},
                          {{{165, 60, 0.3}, {130, 40, 1.2}, {116, 14, 1.1}, {110, -14, 0.9}}, 2, 0.7, 0.7, 0.55}});
    Clay clay = short_back_and_sides();
    clay.append(half.both_sides());
    // Feathered from a crown on the right, in a long fringe across the brow.
    lay_on_cranium(clay,
                   {{{{-95, 66, 0.2}, {-68, 50, 1.2}, {-62, 28, 1.1}, {-64, 3, 0.5}}, 1.9, 0.7, 0.7, 0.6},
                    {{{-70, 64, 0.2}, {-42, 51, 1.1}, {-36, 34, 1}, {-42, 16, 0.4}}, 1.6, 0.65, 0.7, 0.6},
                    {{{-62, 62, 0.2}, {-27, 51, 1.2}, {-10, 35, 1}, {-2, 17, 0.35}}, 1.6, 0.65, 0.7, 0.6},
                    {{{-70, 68, 0.2}, {-15, 58, 1.5}, {10, 37, 1.35}, {27, 14, 0.5}}, 1.9, 0.75, 0.7, 0.6},
                    {{{-85, 72, 0.2}, {2, 66, 1.7}, {32, 40, 1.6}, {52, 9, 0.7}}, 2.1, 0.8, 0.7, 0.6},
                    {{{-110, 74, 0.2}, {40, 76, 1.6}, {60, 46, 1.6}, {70, 12, 1.1}}, 2.2, 0.8, 0.7, 0.6},
                    {{{-110, 72, 0.2}, {130, 82, 1.4}, {104, 58, 1.7}, {100, 28, 1.6}}, 2.3, 0.8, 0.7, 0.6},
                    {{{-90, 74, 0.2}, {175, 68, 1.4}, {158, 45, 1.7}, {152, 16, 1.5}}, 2.3, 0.8, 0.7, 0.6},
                    {{{-80, 74, 0.2}, {-145, 62, 1.4}, {-165, 40, 1.7}, {-172, 12, 1.5}}, 2.3, 0.8, 0.7, 0.6}});
    tuck_under_hats(clay);
    lighten(clay, 0.057);
    return clay;
}

Clay build_receding() {
    const Hairline hairline{.sideburn = -17};
    Clay clay;
    add_patch(clay, 6, 60, [&](Vec2 at) {
        const double azimuth = std::remainder(mix(62, 298, at.x), 360);
        const bool at_edge = at.x == 0 || at.x == 1 || at.y == 0 || at.y == 1;
        return Vec(azimuth, mix(hairline.elevation(azimuth) - 2, horseshoe_top(azimuth), at.y),
                   at_edge ? -0.05 : mix(0.45, 0.2, at.y));
    });
    Clay half;
    // Combed down and back, each from a root that lies under the skin.
    for (const double root : {68, 80, 93, 107, 121, 135, 148, 161, 174}) {
        const double top = horseshoe_top(root) + 2;
        const double tip = root + curve({{68, 8}, {80, 16}, {107, 12}, {174, 2}}, root);
        const double end = hairline.elevation(tip) - 3;
        add_lock(half, cranium_field,
                 {.path = {{root, top, -0.35},
                           {mix(root, tip, 0.4), mix(top, end, 0.3), 0.3},
                           {mix(root, tip, 0.8), mix(top, end, 0.65), 0.45},
                           {tip, end, 0.2}},
                  .half_width = 1.25,
                  .half_thickness = 0.38,
                  .root = 0.95,
                  .tip = 0.3});
    }
    clay.append(half.both_sides());
    return clay;
}

}  // namespace likeness::character
