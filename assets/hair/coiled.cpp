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
    // A globe that sits high, so that little of it is left outside a hat.
    constexpr Vec offset{0, 3.1, -1.2};
    constexpr double radius = 12.6;
    const double along = glm::dot(offset, direction);
    const double to_globe = along + std::sqrt(square(along) + square(radius) - glm::dot(offset, offset));
    constexpr double deepest = 6.5;  // A hat hides nothing that is further out.
    const double full = join(std::max(1.5, to_globe - 1 / glm::length(direction / skull_radii)), deepest, 1);
    return full *
           std::sqrt(
               1 - square(1 - saturate(inside /
                                       mix(18, 38, ramp(120, 75, azimuth) * mix(0.75, 1, ramp(10, 45, azimuth))))));
}

struct Loc {
    Vec2 root;           // Azimuth and elevation.
    double azimuth = 0;  // Where it leaves the head.
    double lift = 0;
    double end = 0;  // A height.
};

void add_loc(Clay& clay, const Loc& loc) {
    constexpr std::size_t sides = 6;
    const std::size_t seed = clay.vertices.size();
    const double azimuth = loc.azimuth + 3 * noise(seed) - 1.5;
    const Vec from = direction_at(loc.root.x, loc.root.y);
    const Vec to = direction_at(azimuth, -4);
    const double arc = std::acos(glm::dot(from, to));
    const Vec leaving = above_scalp({azimuth, -4, loc.lift});
    const Vec outwards = direction_at(azimuth, 0);
    const Vec tip = Vec(leaving.x, loc.end + 2.4 * noise(seed + 1), leaving.z) +
                    outwards * (2 * noise(seed + 2) - 0.9) + Vec(0, 0, 1.6 * noise(seed + 3) - 0.8);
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
    // The last two rings round off its tip.
    const auto steps = static_cast<std::size_t>(length / 2.28) + 3;
    clay.sweep(Paint::curls, steps, sides, [&](double t) {
        const auto ring = static_cast<std::size_t>(std::lround(t * static_cast<double>(steps)));
        const double run = length * std::pow(saturate(share(ring, steps - 2)), 1.15);
        const double rounding = ring + 2 > steps ? share(ring + 2 - steps, 2) : 0;
        const Vec centre = centre_at(run) - Vec(0, 0.75 * std::sin(rounding * pi / 2), 0);
        const double swell = ring % 2 == 0 ? 1 : 0.86 + 0.08 * noise(seed + ring);
        const double girth = mix(1.08, 0.78, t) * swell * std::cos(rounding * pi / 2) + 0.01;
        return Section{.centre = centre,
                       .up = centre - Vec(0, std::min(centre.y, scalp_centre.y), 0),
                       .half_width = girth,
                       .half_height = 0.9 * girth,
                       .tint = Vec((0.78 + 0.22 * noise(seed + 4)) * square(swell))};
    });
}

}  // namespace

Clay build_afro() {
    constexpr std::size_t candidates = 330;
    constexpr double reach = 3;
    std::vector<glm::dvec4> puffs;  // Centres and radii.
    for (std::size_t i = 0; i < candidates; ++i) {
        const Vec direction =
            direction_at(137.508 * static_cast<double>(i) + 3 * noise(i),
                         std::asin(1 - share(2 * i + 1, candidates)) / degree + 2 * noise(i + 1) - 1);
        if (const double depth = afro_depth(direction); depth > 0) {
            const double radius = mix(1, 1.75, ramp(1, 5.5, depth)) * (0.9 + 0.25 * noise(i + 3));
            puffs.emplace_back(cast(cranium_field, scalp_centre, direction) + direction * (depth - 0.5 * radius),
                               radius);
        }
    }
    const auto field = [&](Vec point) {
        const double depth = afro_depth(glm::normalize(point - scalp_centre + 1e-9));
        double distance =
            depth < 0 ? std::max(cranium_field(point), -0.15 * depth) : cranium_field(point) - 0.94 * depth;
        if (std::abs(distance) > reach) {
            return distance;
        }
        for (const glm::dvec4& puff : puffs) {
            if (const Vec offset = point - Vec(puff); glm::dot(offset, offset) < square(reach)) {
                distance = join(distance, glm::length(offset) - puff.w, 0.4);
            }
        }
        return distance;
    };
    Clay clay = mesh_field(Paint::curls, field, {{-16, -9, -17}, {16, 20, 15}, 0.36}, 2250);
    add_cap(clay, {.forehead = 31}, 0.5, Paint::curls);
    tuck_under_hats(clay);
    return clay;
}

Clay build_locs() {
    const std::vector<Loc> side{// From the parting.
                                {{1, 35}, 66, 0.8, -9.5},
                                {{2, 47}, 78, 1.3, -12},
                                {{3, 59}, 92, 1.5, -11},
                                {{5, 71}, 107, 1.4, -12.5},
                                {{15, 84}, 123, 1.4, -13},
                                {{165, 83}, 139, 1.4, -14.5},
                                {{174, 71}, 156, 1.3, -15},
                                {{177, 59}, 172, 1.2, -15.5},
                                // Beneath and between those.
                                {{70, 32}, 85, 0.6, -9},
                                {{92, 36}, 100, 0.6, -10},
                                {{112, 34}, 115, 0.4, -10.5},
                                {{131, 34}, 131, 0.4, -11.5},
                                {{148, 30}, 148, 0.4, -12.5},
                                {{165, 26}, 165, 0.3, -13}};
    Clay clay;
    add_cap(clay, {.forehead = 35}, 0.3, Paint::curls);
    add_loc(clay, {.root = {180, 40}, .azimuth = 180, .lift = 0.4, .end = -14});
    for (const double sign : {1, -1}) {
        for (Loc loc : side) {
            loc.root.x *= sign;
            loc.azimuth *= sign;
            add_loc(clay, loc);
        }
    }
    tuck_under_hats(clay);
    return clay;
}

}  // namespace likeness::character
