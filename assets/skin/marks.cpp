#include "skin/marks.hpp"

#include "body/body.hpp"
#include "hair/hair.hpp"

namespace likeness::character::marks {
namespace {

constexpr double pixel = 0.035;  // About, on the face.

double in_front(Vec point) {
    return ramp(2, 4, point.z);
}

/// 1 inside a shape, given the distance to its outline.
double inside(double distance, double softness = pixel) {
    return ramp(softness, -softness, distance);
}

/// A brush's stroke along a curve as seen from the front, which swells in the middle.
double stroke(Vec2 place, const std::vector<Vec2>& line, double half_width, double softness = pixel) {
    constexpr std::size_t steps = 10;
    double distance = 9;
    if (glm::distance(place, (line.front() + line.back()) / 2.0) > glm::distance(line.front(), line.back()) + 1) {
        return 0;
    }
    const auto width_at = [&](std::size_t step) {
        return half_width * std::sqrt(std::abs(std::sin(pi * share(step, steps))));
    };
    for (std::size_t step = 0; step < steps; ++step) {
        distance = std::min(
            distance, capsule(Vec(place, 0), Vec(spline(line, share(step, steps)), 0),
                              Vec(spline(line, share(step + 1, steps)), 0), width_at(step), width_at(step + 1)));
    }
    return inside(distance, softness);
}

struct Speck {
    double distance = 0;
    double luck = 0;  // From 0 to 1, and the same all over one speck.
};

/// The one in the point's cell of a grid. Each lies clear of its cell's walls.
Speck speck_at(Vec2 place, double spacing) {
    const Vec2 cell = glm::floor(place / spacing);
    const auto seed = static_cast<std::size_t>(4 * ((cell.x + 1000) * 2003 + cell.y + 1000));
    const Vec2 centre = (cell + 0.25 + 0.5 * Vec2(noise(seed), noise(seed + 1))) * spacing;
    return {glm::distance(place, centre), noise(seed + 2)};
}

/// Short hairs, as a fine grain round 1.
double grain(Vec point) {
    const Vec2 place(std::atan2(point.x, point.z) * 8, point.y + 0.6 * std::hypot(point.x, point.z));
    return mix(0.88, 1.12, speck_at(place, 0.085).luck);
}

/// How far a point is above the upper lid's edge, and how far along the eye from its inner corner.
Vec2 over_lid(Vec point) {
    const double along = (std::abs(point.x) - eye_inner_corner.x) / (eye_outer_corner.x - eye_inner_corner.x);
    return {point.y - lid_edge({2 * saturate(along) - 1, true}, 0, {}).y, along};
}

Dab scar(Vec point, const std::vector<Vec2>& line) {
    const double edge = stroke(point, line, 0.17, 0.1);
    const double core = stroke(point, line, 0.06);
    return {0.62 * std::max(edge, core) * in_front(point),
            glm::mix(Vec(0.6, 0.3, 0.28), Vec(0.96, 0.76, 0.7), core)};
}

/// In degrees, above the hairline, and above the level of the ears.
Vec2 on_scalp(Vec point) {
    const Vec direction = glm::normalize(point - scalp_centre);
    const double elevation = std::asin(direction.y) / degree;
    return {elevation -
                Hairline{.forehead = 31, .sideburn = -15}.elevation(std::atan2(direction.x, direction.z) / degree),
            elevation};
}

/// Round the left or right arm, in centimetres from its outer side.
double round_arm(Vec point) {
    const Vec out = on_left(point) - arm_axis(point.y);
    return std::atan2(out.z, out.x) * 3.1;
}

}  // namespace

Dab blush(Vec point) {
    return {bump(on_left(point), cheek_centre, {1.9, 1.5, 3}), {1, 0.66, 0.68}};
}

Dab freckles(Vec point) {
    const Vec left = on_left(point);
    const double density =
        saturate(1.1 * bump(left, {3.2, -2.7, 8}, {2.7, 1.25, 4}) + bump(left, {0, -1.7, 9}, {1.5, 1.2, 3}));
    double opacity = 0;
    for (const double spacing : {0.33, 0.52}) {
        const auto [distance, luck] = speck_at(Vec2(point) + 7 * spacing, spacing);
        opacity = std::max(opacity, luck < density
                                        ? inside(distance - spacing * mix(0.21, 0.1, luck)) * mix(0.85, 0.45, luck)
                                        : 0);
    }
    return {opacity * in_front(point), {0.76, 0.56, 0.42}};
}

Dab moles(Vec point) {
    double opacity = 0;
    for (const Vec mole : {Vec(2.9, -4.3, 0.13), Vec(-4.7, -2.2, 0.09), Vec(-2.3, -8, 0.07)}) {
        opacity = std::max(opacity, inside(glm::distance(Vec2(point), Vec2(mole)) - mole.z));
    }
    return {opacity * in_front(point), {0.42, 0.3, 0.24}};
}

Dab wrinkles(Vec point) {
    static const std::vector<std::vector<Vec2>> lines{
        {{-3.9, 4.1}, {-1.7, 4.35}, {0, 4.23}, {1.7, 4.35}, {3.9, 4.1}},
        {{-3.3, 5.1}, {-1.5, 5.27}, {0, 5.18}, {1.5, 5.27}, {3.3, 5.1}},
        {{-2.2, 5.95}, {0, 6.05}, {2.2, 5.95}},
        {{0.45, 1.6}, {0.6, 2.4}, {0.55, 3.3}},
        {{5.55, 0.2}, {6.05, 0.4}, {6.5, 0.75}},
        {{5.6, -0.2}, {6.15, -0.25}, {6.65, -0.4}},
        {{5.4, -0.65}, {5.9, -0.95}, {6.3, -1.45}},
        {{1.9, -1.4}, {3.2, -2.05}, {4.9, -1.6}},
        {{1.55, -3.3}, {2.6, -4.5}, {3.3, -6.2}},
    };
    double opacity = 0;
    for (std::size_t i = 0; i < lines.size() && in_front(point) > 0; ++i) {
        opacity = std::max(opacity, stroke(on_left(point), lines[i], 0.045, 0.1));
    }
    return {0.85 * opacity * in_front(point), {0.74, 0.6, 0.56}};
}

Dab cheek_scar(Vec point) {
    static const std::vector<Vec2> line{{5.7, -1.7}, {4.7, -3.3}, {3.2, -4.7}};
    return scar(point, line);
}

Dab eye_scar(Vec point) {
    static const std::vector<Vec2> line{{-3.2, 5}, {-3.9, 0.6}, {-4.3, -3.8}};
    return scar(point, line);
}

Dab eye_shadow(Vec point) {
    const Vec2 lid = over_lid(point);
    const double reach = mix(0.55, 1.25, saturate(lid.y));
    return {0.8 * ramp(reach, 0.25 * reach, lid.x) * ramp(-0.3, 0, lid.x) * ramp(-0.08, 0.15, lid.y) *
            ramp(1.24, 0.98, lid.y) * in_front(point)};
}

Dab liner(Vec point) {
    const Vec2 lid = over_lid(point);
    const double upper = inside(lid.x - mix(0.1, 0.36, saturate(lid.y))) * ramp(-0.25, -0.1, lid.x) *
                         ramp(0, 0.08, lid.y) * ramp(1.01, 0.98, lid.y);
    const double wing =
        inside(capsule(Vec(std::abs(point.x), point.y, 0), {5.05, 0.2, 0}, {6.05, 0.75, 0}, 0.22, 0.01));
    const double below = lid_edge({2 * saturate(lid.y) - 1, false}, 0, {}).y - point.y;
    const double lower = inside(std::abs(below) - 0.14) * ramp(0.15, 0.7, lid.y) * ramp(1.03, 0.99, lid.y);
    return {std::max({upper, wing, 0.85 * lower}) * in_front(point), {0.09, 0.07, 0.07}};
}

Dab lipstick(Vec point) {
    return {std::abs(point.x) < 3 && std::abs(point.y - mouth_level) < 1.6 && point.z > 0 ? 0.92 : 0};
}

Dab stubble(Vec point) {
    const double upper_lip = 1.7 * bump(on_left(point), {1.1, -4.72, 9}, {2, 0.5, 2}) - 0.45;
    // An even, cool shadow with a clean edge reads as a shave; blotches would read as dirt.
    return {0.5 * ramp(0, 0.55, std::max(beard_growth(point), upper_lip)) * grain(point) * grain(point),
            {0.62, 0.72, 0.82}};
}

Dab buzz(Vec point) {
    const Vec2 scalp = on_scalp(point);
    return {ramp(0, 2.2, scalp.x) * mix(0.76, 0.93, ramp(-20, 35, scalp.y)) * grain(point), Vec(0.86)};
}

Dab fade(Vec point) {
    const Vec2 scalp = on_scalp(point);
    return {ramp(0, 1.5, scalp.x) * mix(0.1, 0.95, ramp(-28, 26, scalp.y)) * grain(point), Vec(0.8)};
}

Dab painted_stripes(Vec point) {
    static const std::vector<std::vector<Vec2>> lines{{{2.1, -2.2}, {4.3, -2.2}, {6.6, -1.6}},
                                                      {{2.6, -3.3}, {4.4, -3.35}, {6.4, -2.9}},
                                                      {{0, 6.2}, {0, 3.6}, {0, 1}}};
    double opacity = 0;
    for (const std::vector<Vec2>& line : lines) {
        opacity = std::max(opacity, stroke(on_left(point), line, 0.34));
    }
    return {0.92 * opacity * in_front(point)};
}

Dab painted_mask(Vec point) {
    const double x = std::abs(point.x);
    const double top = 1.7 + 0.5 * ramp(0, 3, x) - 0.9 * ramp(5, 7.6, x);
    const double bottom = -0.9 - 1 * ramp(0.3, 3, x) + 2.6 * ramp(4.2, 8.4, x);
    return {0.9 * inside(std::max(point.y - top, bottom - point.y), 0.09) * ramp(0.5, 2, point.z)};
}

Dab painted_whiskers(Vec point) {
    double opacity = inside(glm::length((Vec2(point) - Vec2(0, -2.95)) / Vec2(1.3, 1)) - 0.55);
    for (const double slope : {0.8, 0.0, -0.8}) {
        opacity = std::max(
            opacity, stroke(on_left(point),
                            {{2.3, -3.9 + 0.3 * slope}, {4, -3.75 + 0.7 * slope}, {5.8, -3.8 + 1.3 * slope}}, 0.1));
    }
    return {0.95 * opacity * in_front(point)};
}

Dab tattooed_bands(Vec point) {
    constexpr double soft = 0.12;
    const double zigzag = 1.5 * std::abs(2 * glm::fract(round_arm(point) / 3.246) - 1);
    const double teeth = std::max(point.y - 101.2 - zigzag, 101 - point.y);
    const double rings =
        std::min({std::abs(point.y - 99.7) - 0.6, std::abs(point.y - 98) - 0.25, std::abs(point.y - 104) - 0.25});
    return {0.88 * inside(std::min(teeth, rings), soft) * ramp(0.5, 0.6, arm_share(point))};
}

Dab tattooed_vine(Vec point) {
    constexpr double soft = 0.12;
    const auto stem_at = [](double height) { return 1.6 + 1.1 * std::sin(height * 0.42); };
    const Vec place(round_arm(point), point.y, 0);
    double distance = std::max(std::abs(place.x - stem_at(point.y)) - 0.2, std::abs(point.y - 104) - 13);
    for (int leaf = 0; leaf < 9; ++leaf) {
        const double height = 92.5 + 2.9 * leaf;
        const Vec root(stem_at(height), height, 0);
        const Vec reach(leaf % 2 == 0 ? 2.3 : -2.3, 1.9, 0);
        distance = std::min({distance, capsule(place, root, root + reach * 0.5, 0.1, 0.7),
                             capsule(place, root + reach * 0.5, root + reach, 0.7, 0.03)});
    }
    return {0.88 * inside(distance, soft) * ramp(0.5, 0.6, arm_share(point))};
}

}  // namespace likeness::character::marks
