#include "head/head.hpp"

namespace likeness::character {
namespace {

constexpr double upper_arch = 1.3;
constexpr double lower_arch = 0.84;
constexpr double shut_sag = 0.6;  // Closed lids meet this far below the line of the corners.
constexpr Vec rim_tint{0.62, 0.4, 0.36};
constexpr Vec crease_tint{0.78, 0.62, 0.6};

/// Keeps the skin of an upper lid at least `lift` in front of the eyeball.
double clear_of_eyeball(const Vec& point, Rim rim, double lift) {
    return mix(point.z, intersect(point.z, on_eyeball(point, lift).z, 0.15), ramp(0, 0.4, rim.fullness()));
}

/// Closed lids stand a little further off the eyeball.
double lid_lift(Rim rim, double blink) {
    return lid_gap + 0.11 * blink * rim.fullness();
}

}  // namespace

Vec2 lid_edge(Rim rim, double blink, const Traits& traits) {
    const Vec2 line = glm::mix(eye_inner_corner, eye_outer_corner, rim.across / 2 + 0.5);
    const double opening = traits[Trait::eye_opening];
    const double squint = traits[Trait::squint];
    const double round = traits[Trait::eye_roundness];
    // A fold of skin may cover the inner corner, or hang over the outer one.
    const double covered =
        traits[Trait::inner_fold] * bell(rim.across, -0.3, 0.9) + traits[Trait::hood] * bell(rim.across, 0.7, 0.6);
    const double open = rim.upper ? (upper_arch + opening + traits[Trait::upper_lid] - 0.08 * squint - covered) *
                                        std::pow(rim.fullness(), 0.58 - 0.3 * round) * (1 - 0.06 * rim.across)
                                  : -(lower_arch + 0.4 * opening - 0.33 * squint + 0.35 * round) *
                                        std::pow(rim.fullness(), 0.7 - 0.3 * round) * (1 + 0.18 * rim.across);
    // The upper lid goes a little past the lower, so that no white shows between them.
    const double shut = -shut_sag * rim.fullness() - (rim.upper ? 0.07 * std::sqrt(rim.fullness()) : 0);
    return line + Vec2(0, mix(open, shut, blink));
}

namespace {

Spoke drape_lid(Rim rim, Vec2 outer, double blink, const Traits& traits) {
    const Vec2 edge = lid_edge(rim, blink, traits);
    const Vec2 rest_edge = lid_edge(rim, 0, {});
    const double middle = (eye_inner_corner.x + eye_outer_corner.x) / 2;
    const double crease_rise = rim.upper ? 0.5 + traits[Trait::lid_crease] : -0.42;
    const Vec2 fold =
        Vec2(middle + (rest_edge.x - middle) * 1.17, rest_edge.y + crease_rise * std::pow(rim.fullness(), 0.4)) +
        (lid_edge(rim, 0, traits) - rest_edge) * 0.7 + (edge - lid_edge(rim, 0, traits)) * (rim.upper ? 0.12 : 0.6);
    const double edge_lift = on_eyeball(edge, lid_lift(rim, blink)).z - on_face(edge).z;
    const double fold_lift = (on_eyeball(rest_edge, lid_gap).z - on_face(rest_edge).z) * 0.55;
    const double shade = rim.upper ? std::sqrt(rim.fullness()) : 0;

    const Vec tucked = eye_centre + glm::normalize(on_eyeball(edge, lid_gap) - eye_centre) * (eye_radius - 0.1);
    Spoke spoke{{{tucked, rim_tint * 0.7}, Paint::skin}};
    for (const double t : {0.0, 0.12, 0.3, 0.52, 0.75, 1.0}) {
        Vec point =
            on_face(glm::mix(edge, fold, t), mix(edge_lift, fold_lift, (t * t + t) / 2) - (t == 0 ? 0.06 : 0));
        if (rim.upper && t > 0) {
            point.z = clear_of_eyeball(point, rim, lid_lift(rim, blink));
        }
        point.z -= t == 1 ? 0.04 * shade * (1 - blink) : 0;
        const Vec tint = skin_tint(point) * glm::mix(Vec(1), crease_tint, shade * (t == 1 ? 0.8 : 0.35));
        spoke.push_back(
            {{point, glm::mix(tint, rim_tint, curve({{0, 0.9}, {0.12, 0.35}, {0.3, 0}}, t))}, Paint::skin});
    }
    for (const double t : {0.1, 0.27, 0.5, 0.75}) {
        Vec point = on_face(glm::mix(fold, outer, t), fold_lift * square(1 - t));
        if (rim.upper) {
            // A low crease draws this skin down over the eyeball.
            point.z = clear_of_eyeball(point, rim, lid_gap);
        }
        spoke.push_back(
            {{point, skin_tint(point) * glm::mix(Vec(1), crease_tint, shade * 0.35 * std::pow(1 - t, 3))},
             Paint::skin});
    }
    return spoke;
}

}  // namespace

Spoke lid_spoke(Rim rim, Vec2 outer, double blink, const Traits& traits) {
    Spoke spoke = drape_lid(rim, outer, blink, traits);
    // Targets add up, so one that lowers the lid may not use up all the room that it has over the eyeball.
    const Spoke plain = drape_lid(rim, outer, blink, {});
    for (std::size_t i = 1; i < spoke.size() && rim.upper; ++i) {
        Vec& point = spoke[i].first.position;
        const Vec& was = plain[i].first.position;
        if (const double swell = on_eyeball(point).z - on_eyeball(was).z; swell > 0) {
            point.z = std::max(point.z, was.z + 0.7 * swell * ramp(1.6, 0.6, was.z - on_eyeball(was).z));
        }
    }
    return spoke;
}

Clay build_lashes(const Traits& traits) {
    constexpr double wing_start = 0.9;
    const double length = traits[Trait::lashes];
    const auto lash_line = [&](double blink) {
        Clay clay;
        clay.sweep(Paint::lashes, 24, 5, [&](double t) {
            const double along = std::min(t / wing_start, 1.0);
            const double wing = std::max(0.0, t - wing_start) / (1 - wing_start);
            const Rim rim{mix(-1, 0.965, mix(0.5 - 0.5 * std::cos(along * pi * 0.999), along, 0.4)), true};
            const double radius = (0.035 + (0.115 + 0.06 * length) * ramp(0, 0.7, t)) *
                                  std::sqrt(ramp(0, 0.05, t) + 0.001) * (1 - 0.97 * wing);
            const Vec centre = on_eyeball(lid_edge(rim, blink, traits), lid_lift(rim, blink)) +
                               Vec(0, radius * 0.35, 0) +
                               (Vec(0.28, -0.16, -0.24) + Vec(0.2, 0.2, -0.14) * std::max(length, -0.3)) * wing;
            return Section{centre, glm::normalize(centre - eye_centre), radius, radius * 0.8};
        });
        return clay;
    };
    Clay lashes = lash_line(traits[Trait::blink_left]);
    lashes.append(lash_line(traits[Trait::blink_right]).mirror_image());
    return lashes;
}

}  // namespace likeness::character
