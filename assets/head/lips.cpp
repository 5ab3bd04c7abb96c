#include "head/head.hpp"

namespace likeness::character {
namespace {

struct LipRing {
    double height;  // As a share of the lip's, like the next.
    double bulge;
    double shade;
};

constexpr auto lip_rings = std::to_array<LipRing>({{0, -0.3, 0.25},
                                                   {0.1, 0.3, 0.72},
                                                   {0.28, 0.75, 0.95},
                                                   {0.5, 1, 1},
                                                   {0.72, 0.95, 1},
                                                   {0.9, 0.75, 1},
                                                   {1, 0.6, 1}});

double corner_dent(Vec2 place) {
    return -0.2 * bell(glm::distance(Vec2(std::abs(place.x), place.y), Vec2(mouth_half_width, mouth_level + 0.5)),
                       0, 0.47);
}

}  // namespace

Spoke lip_spoke(Rim rim, Vec2 outer, const Traits& traits) {
    const double pursed = traits[Trait::lips_pursed];
    const double x = rim.across * mouth_half_width * (1 - 0.5 * pursed);
    const double outward = rim.upper ? 1 : -1;
    const double volume = 1 + traits[rim.upper ? Trait::upper_lip : Trait::lower_lip];
    const double slit = mouth_level +
                        (0.26 * square(rim.across) + 0.1 * std::pow(rim.across, 4)) * (1 - 1.1 * pursed) -
                        0.05 * bell(x, 0, 0.5);
    const double body = std::max(0.0, 1 - square(rim.across / 0.97));
    const double cupids_bow = 1 - (0.13 + traits[Trait::lip_bow]) * bell(x, 0, 0.36) +
                              0.7 * traits[Trait::lip_bow] * bell(std::abs(x), 0.6, 0.4);
    const double height =
        0.03 + volume * (rim.upper ? 0.5 * std::pow(body, 0.85 - 0.5 * pursed) * cupids_bow
                                   : 0.72 * std::pow(std::max(0.0, 1 - square(rim.across / mix(0.9, 0.99, pursed))),
                                                     0.72 - 0.35 * pursed));
    const double rolled = traits[rim.upper ? Trait::upper_roll : Trait::lower_roll] * body;
    const double flare = traits[Trait::lips_flare] * body;
    const double bulge = (rim.upper ? 0.22 : 0.32) * body * volume - 0.45 * rolled + flare;
    const double hole = traits[Trait::lips_round] * std::sqrt(rim.fullness());
    const double gap = rim.upper ? 0.3 * traits[Trait::lips_apart] * std::pow(rim.fullness(), 0.6) + 0.75 * hole
                                 : -0.3 * traits[Trait::lower_apart] * std::pow(rim.fullness(), 0.6) - hole;
    const double jaw = 0.5 - outward * 0.5 * std::pow(rim.fullness(), 0.35);
    const double depth = outward * std::sqrt(rim.fullness());

    // A dark bag inside, then the lip, then skin out to the face.
    Spoke spoke{{{{0, mouth_level, 3.5}, Vec(0.12), 0.5}, Paint::mouth},
                {{Vec(x * 1.1, slit + 1.2 * depth, on_face({x, slit}, -3.2).z), Vec(0.2), jaw}, Paint::mouth},
                {{on_face({x * 1.15, slit + 0.9 * depth + gap}, -0.5), Vec(0.24), jaw, 1}, Paint::lips},
                {{on_face({x, slit + gap - 0.02 * outward}, -0.3 + 0.5 * flare), Vec(0.28), jaw, 1}, Paint::lips}};
    const Vec2 border(x * (1.02 + 0.22 * pursed), slit + outward * height * (1 - 0.8 * rolled) + gap * 0.8);
    for (const LipRing& ring : lip_rings) {
        const Vec2 place = glm::mix(Vec2(x, slit + gap), border, ring.height);
        const bool last = ring.height == 1;
        const double shade =
            last ? 1 : mix(ring.shade * (rim.upper ? 0.88 : 1), 0.3, 0.7 * ramp(0.85, 1, std::abs(rim.across)));
        spoke.push_back({{on_face(place, (bulge - flare) * ring.bulge + flare * (1 - 0.4 * ring.height) +
                                             corner_dent(place) - (ring.height == 0 ? 0.05 : 0)),
                          last ? Vec(0.96, 0.86, 0.86) : Vec(shade), jaw, 1},
                         last ? Paint::skin : Paint::lips});
    }
    for (const double t : {0.07, 0.2, 0.38, 0.58, 0.79}) {
        const Vec2 place = glm::mix(border, outer, t);
        const Vec point = on_face(place, bulge * 0.55 * std::pow(1 - t, rim.upper ? 2.5 : 5) + corner_dent(place));
        spoke.push_back(
            {{point, skin_tint(point), mix(jaw, jaw_share(point), ramp(0, 1, t)), ramp(1, 0, t)}, Paint::skin});
    }
    return spoke;
}

}  // namespace likeness::character
