#include "hair/hair.hpp"

// Styles for tightly coiled hair.
namespace likeness::character {
namespace {

/// How far an afro stands off the cranium. It is negative outside the hairline.
double afro_depth(Vec direction) {
    const double elevation = std::asin(direction.y) / degree;
    const double azimuth = std::abs(std::atan2(direction.x, direction.z) / degree);
    const double inside = elevation - Hairline{.forehead = 31}.elevation(azimuth) - 2;
    if (inside < 0) {
        return inside;
    }
    const double full = curve({{-50, 1.2}, {-15, 3.2}, {15, 5}, {50, 5.9}, {90, 6}}, elevation) -
                        1.6 * square(direction.z) * ramp(90, 50, elevation);
    return full * std::sqrt(1 - square(1 - saturate(inside / 26)));
}

struct Loc {
    Vec2 root;           // Azimuth and elevation.
    double azimuth = 0;  // Where it leaves the head.
    double lift = 0;
    double end = 0;  // A height.
};

void add_loc(Clay& clay, const Loc& loc) {
    constexpr std::size_t samples = 6;
    const std::size_t seed = clay.vertices.size();
    const double azimuth = loc.azimuth + 5 * noise(seed) - 2.5;
    const Vec from = direction_at(loc.root.x, loc.root.y);
    const Vec to = direction_at(azimuth, -4);
    const double arc = std::acos(glm::dot(from, to));
    const Vec leaving = above_scalp({azimuth, -4, loc.lift});
    const Vec outwards = direction_at(azimuth, 0);
    const Vec tip = Vec(leaving.x, loc.end + 2.4 * noise(seed + 1), leaving.z) +
                    outwards * (1.4 * noise(seed + 2) - 0.9) + Vec(0, 0, noise(seed + 3) - 0.5);
    const double on_head = 9.5 * arc;
    const double length = on_head + glm::distance(leaving, tip);
    const auto centre_at = [&](double run) {
        if (run > on_head) {
            const double fall = (run - on_head) / (length - on_head);
            return glm::mix(leaving, tip, fall) + outwards * (0.35 * std::sin(fall * pi));
        }
        const double t = run / on_head;
        // It arches clear of the face on its way.
        const Vec direction = glm::normalize(from * std::sin((1 - t) * arc) + to * std::sin(t * arc) +
                                             Vec(0, 0.16 * std::sin(t * pi) * std::sin(arc), 0));
        const double rise = std::sqrt(1 - square(1 - saturate(run / std::min(on_head, 4.0))));
        return cast(cranium_field, scalp_centre, direction) + direction * mix(-0.3, loc.lift, rise);
    };
    const auto steps = static_cast<std::size_t>(length / 1.75) + 2;
    std::size_t ring = 0;
    clay.sweep(Paint::curls, steps, samples, [&](double t) {
        const double run = length * std::min(t / (1 - 0.8 * share(1, steps)), 1.0);
        const Vec centre = centre_at(run) - Vec(0, t == 1 ? 0.3 : 0, 0);
        const double swell = ++ring % 2 == 0 ? 1 : 0.87 + 0.08 * noise(seed + ring);
        const double girth = t == 1 ? 0.02 : mix(0.95, 0.72, t) * swell;
        return Section{.centre = centre,
                       .up = centre - Vec(0, std::min(centre.y, scalp_centre.y), 0),
                       .half_width = girth,
                       .half_height = girth,
                       .tint = Vec((0.78 + 0.22 * noise(seed + 4)) * square(swell))};
    });
}

}  // namespace

Clay build_afro() {
    constexpr std::size_t candidates = 640;
    constexpr double reach = 2.6;
    std::vector<glm::dvec4> puffs;  // Centres and radii.
    for (std::size_t i = 0; i < candidates; ++i) {
        const Vec direction =
            direction_at(137.508 * static_cast<double>(i) + 3 * noise(i),
                         std::asin(1 - share(2 * i + 1, candidates)) / degree + 2 * noise(i + 1) - 1);
        if (const double depth = afro_depth(direction); depth > 0) {
            const double radius = mix(0.8, 1.45, ramp(1, 5, depth)) * (0.9 + 0.25 * noise(i + 3));
            puffs.emplace_back(cast(cranium_field, scalp_centre, direction) + direction * (depth - 0.55 * radius),
                               radius);
        }
    }
    const auto field = [&](Vec point) {
        const double depth = afro_depth(glm::normalize(point - scalp_centre + 1e-9));
        double distance = depth < 0 ? std::max(cranium_field(point), -0.15 * depth) : cranium_field(point) - depth;
        if (std::abs(distance) > reach) {
            return distance;
        }
        for (const glm::dvec4& puff : puffs) {
            if (const Vec offset = point - Vec(puff); glm::dot(offset, offset) < square(reach)) {
                distance = join(distance, glm::length(offset) - puff.w, 0.5);
            }
        }
        return distance;
    };
    Clay clay = mesh_field(Paint::curls, field, {{-16, -9, -17}, {16, 19, 15}, 0.33}, 3200);
    add_cap(clay, {.forehead = 31}, 0.5, Paint::curls);
    return clay;
}

Clay build_locs() {
    const std::vector<Loc> side{// From the parting.
                                {{2, 35}, 63, 0.9, -10},
                                {{3, 46}, 73, 1.5, -12},
                                {{4, 57}, 85, 1.6, -12.5},
                                {{6, 68}, 98, 1.6, -12.5},
                                {{10, 79}, 111, 1.6, -13},
                                {{90, 88}, 124, 1.6, -13.5},
                                {{165, 80}, 138, 1.6, -14},
                                {{172, 70}, 151, 1.5, -15},
                                {{176, 60}, 163, 1.4, -15},
                                {{177, 48}, 175, 1.3, -15.5},
                                // Beneath and between those.
                                {{40, 32}, 77, 0.4, -11},
                                {{72, 48}, 92, 0.55, -11},
                                {{96, 46}, 105, 0.55, -11.5},
                                {{114, 46}, 118, 0.55, -12},
                                {{132, 44}, 131, 0.55, -13},
                                {{148, 36}, 145, 0.5, -13.5},
                                {{160, 22}, 158, 0.4, -14},
                                {{171, 16}, 170, 0.3, -14}};
    Clay clay;
    add_cap(clay, {.forehead = 34}, 0.3, Paint::curls);
    for (const double sign : {1, -1}) {
        for (Loc loc : side) {
            loc.root.x *= sign;
            loc.azimuth *= sign;
            add_loc(clay, loc);
        }
    }
    return clay;
}

}  // namespace likeness::character
