#include "body/body.hpp"

namespace likeness::character {
namespace {

constexpr double collar_height = 141;

Vec arm_axis(double height) {
    const Vec point = height > elbow.y
                          ? glm::mix(elbow, shoulder, saturate((height - elbow.y) / (shoulder.y - elbow.y)))
                          : glm::mix(elbow, wrist, (elbow.y - height) / (elbow.y - wrist.y));
    return {point.x, height, point.z};
}

Vec reshape_trunk(Vec p, const Traits& traits) {
    const double girth = curve({{80, traits[Trait::hips]},
                                {90, traits[Trait::hips]},
                                {106, traits[Trait::waist]},
                                {122, traits[Trait::chest]},
                                {133, traits[Trait::shoulders]},
                                {140, traits[Trait::neck]}},
                               p.y);
    const Vec trunk = Vec(p.x, 0, p.z + 1.5 * ramp(130, 140, p.y)) * girth;
    const Vec leg = (p - leg_centre(p.y)) * Vec(ramp(0, 3, p.x), 1, 1) * (traits[Trait::legs] * ramp(8, 45, p.y)) +
                    Vec(7.4 * traits[Trait::hips] * ramp(0, 5, p.x) * ramp(10, 70, p.y), 0, 0);
    const double front = ramp(-2, 7, p.z);
    const Vec bust = Vec(0, -0.08, 1) *
                     (traits[Trait::bust] * bump({std::max(p.x, 4.0), p.y, p.z}, {4, 121.5, 10}, {7.5, 6.5, 8}));
    const double forward = traits[Trait::belly] * bell(p.y, 103, 11) * bell(p.x, 0, 15) * front +
                           traits[Trait::breath] * bell(p.y, 122, 13) * front -
                           traits[Trait::seat] * bell(p.y, 85, 10) * ramp(2, -8, p.z);
    return glm::mix(trunk, leg, ramp(88, 72, p.y)) + bust + Vec(0, 0, forward);
}

Vec reshape_arm(Vec p, const Traits& traits) {
    const double down = saturate((132 - p.y) / 44);
    // Arms swing out to clear whatever widens beside them.
    const double clearance =
        traits[Trait::arms_out] + 12 * std::max(0.0, traits[Trait::hips]) + 5 * std::max(0.0, traits[Trait::waist]);
    const double shift = 15 * traits[Trait::shoulders] + (clearance - 11 * traits[Trait::shoulders]) * down +
                         7 * traits[Trait::chest] * (1 - down);
    return (p - arm_axis(p.y)) * (traits[Trait::arms] * ramp(80, 105, p.y) * ramp(142, 130, p.y)) +
           Vec(shift, 0, 0) + (wrist - shoulder) * (traits[Trait::arm_length] * down) +
           (p - wrist) * (traits[Trait::hands] * ramp(93, 86, p.y));
}

}  // namespace

double arm_share(Vec point) {
    const double edge = curve({{60, 22}, {80, 20.8}, {95, 18.4}, {110, 15.3}, {124, 13}, {140, 12}}, point.y);
    const double softness = mix(1.5, 6, ramp(108, 130, point.y));
    return ramp(edge - softness, edge + softness, std::abs(point.x)) * ramp(60, 66, point.y);
}

Vec warp_body(Vec point, const Traits& traits) {
    const Vec p = on_left(point);
    const double arm = arm_share(p);
    Vec moved = glm::mix(reshape_trunk(p, traits), reshape_arm(p, traits), arm);
    moved.y += traits[Trait::leg_length] * mix(saturate((p.y - 12) / 68), 1, arm);
    moved.y += (traits[Trait::shoulder_slope] + 0.5 * traits[Trait::breath]) * ramp(4, 15, p.x) *
               mix(ramp(112, 132, p.y), 1, arm);
    moved += (p - leg_centre(0)) * Vec(0.6, 0.3, 1) * (traits[Trait::feet] * ramp(14, 7, p.y));
    // The neck keeps its girth, since the head does not grow.
    const double spread = 0.5 * mix(ramp(140, 130, p.y), 1, ramp(6, 12, p.x));
    moved += p * Vec(spread, 1, spread) * traits[Trait::height];
    return point + (point.x < 0 ? mirrored(moved) : moved);
}

Vec carry_head(const Traits& traits) {
    return {0, traits[Trait::leg_length] + traits[Trait::height] * collar_height, 0};
}

}  // namespace likeness::character
