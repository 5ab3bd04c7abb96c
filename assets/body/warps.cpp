#include "body/body.hpp"

namespace likeness::character {
namespace {

/// Chest, back, thighs and calves.
Vec define_trunk(Vec p) {
    const Vec chest = Vec(0, 0, 1.5 * ramp(116.5, 120.5, p.y)) * bump(p, {6.5, 124, 9}, {5.5, 7, 6});
    const Vec back = Vec(1.2, 0, -0.7) * bump(p, {11, 120, -5}, {4, 8, 6}) +
                     Vec(0, 1.3, 0) * bump(p, {7.5, 139, -2.5}, {3, 4, 5});
    const Vec thigh = Vec(0.5, 0, 1) * bump(p, leg_centre(63) + Vec(2, 0, 5), {5, 10, 4});
    const Vec calf = Vec(0, 0, -1.2) * bump(p, leg_centre(35) - Vec(0, 0, 4), {4.5, 6, 3.5});
    return chest + back + thigh + calf;
}

/// The shoulder's cap, the biceps and triceps, and the forearm, with dips between them.
Vec define_arm(Vec p) {
    const Vec out = p - arm_axis(p.y);
    const double swell = 0.3 * bell(p.y, 130, 4.5) * ramp(-2, 2, out.x) - 0.08 * bell(p.y, 123.5, 2.2) +
                         0.4 * bell(p.y, 117.5, 4.5) * ramp(0, 3, out.z) +
                         0.25 * bell(p.y, 120, 5) * ramp(0, -3, out.z) - 0.08 * bell(p.y, 110, 2.5) +
                         0.2 * bell(p.y, 102.5, 5);
    return out * swell;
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
    const double dome = std::pow(ramp(1, 0, square((p.y - 103) / 21) + square(p.x / 24)), 1.3);
    const Vec belly =
        Vec(0.028 * p.x, 0.016 * (p.y - 110), 0.92) * (traits[Trait::belly] * dome * ramp(-5, 8, p.z));
    const double forward = traits[Trait::breath] * bell(p.y, 122, 13) * front -
                           traits[Trait::seat] * bell(p.y, 85, 10) * ramp(2, -8, p.z);
    return glm::mix(trunk, leg, ramp(88, 72, p.y)) + bust + belly + Vec(0, 0, forward) +
           define_trunk(p) * traits[Trait::definition];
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
           (p - wrist) * (traits[Trait::hands] * ramp(93, 86, p.y)) + define_arm(p) * traits[Trait::definition];
}

Vec stoop(Vec p) {
    const double bend = std::max(0.0, (p.y - 100) / 41);
    return Vec(0, -2.4 * square(bend) - 0.26 * (p.z + 1) * bend, 6.5 * square(bend)) -
           Vec(0, 0, 1.6) * bump(p, {0, 127, -9}, {12, 10, 7});
}

/// To the proportions of a child of six, whose legs are shorter for its trunk.
Vec shrink(Vec p) {
    return {0.73 * p.x, curve({{-20, -14}, {0, 0}, {12, 8.4}, {50, 31.5}, {88, 54}, {141, 93}, {161, 108}}, p.y),
            0.76 * p.z};
}

}  // namespace

Vec arm_axis(double height) {
    const Vec point = height > elbow.y
                          ? glm::mix(elbow, shoulder, saturate((height - elbow.y) / (shoulder.y - elbow.y)))
                          : glm::mix(elbow, wrist, (elbow.y - height) / (elbow.y - wrist.y));
    return {point.x, height, point.z};
}

double arm_edge(double height) {
    return curve({{60, 22}, {80, 20.8}, {95, 18.4}, {110, 15.3}, {120, 13.3}, {126, 12.6}, {140, 12}}, height);
}

double arm_share(Vec point) {
    const double edge = arm_edge(point.y);
    const double softness = mix(1.2, 6, ramp(117, 133, point.y));
    return ramp(edge - softness, edge + softness, std::abs(point.x)) * ramp(60, 66, point.y);
}

double at_joints(Vec point) {
    return std::max(
        {0.6 * (1 - arm_share(point)) * bell(point.y, hip_height, 15), arm_share(point) * bell(point.y, elbow.y, 6),
         0.7 * ramp(8, 12, std::abs(point.x)) * bell(point.y, 127, 8), 0.8 * bell(point.y, knee_height, 5)});
}

Vec warp_body(Vec point, const Traits& traits) {
    static const Traits usual{{Trait::shoulders, 0.03}, {Trait::chest, 0.12}, {Trait::waist, 0.04},
                              {Trait::hips, 0.11},      {Trait::seat, 0.9},   {Trait::legs, 0.07},
                              {Trait::arms, 0.05}};
    const Traits all = traits.plus(usual);
    const Vec p = on_left(point);
    const double arm = arm_share(p);
    Vec moved = glm::mix(reshape_trunk(p, all), reshape_arm(p, all), arm);
    moved.y += all[Trait::leg_length] * mix(saturate((p.y - 12) / 68), 1, arm);
    moved.y += (all[Trait::shoulder_slope] + 0.5 * all[Trait::breath]) * ramp(4, 15, p.x) *
               mix(ramp(112, 132, p.y), 1, arm);
    moved += (p - leg_centre(0)) * Vec(0.6, 0.3, 1) * (all[Trait::feet] * ramp(14, 7, p.y));
    // The neck keeps its girth, since the head does not grow.
    const double spread = 0.5 * mix(ramp(140, 130, p.y), 1, ramp(6, 12, p.x));
    moved += p * Vec(spread, 1, spread) * all[Trait::height];
    moved += glm::mix(stoop(p), stoop(shoulder), arm * ramp(136, 126, p.y)) * all[Trait::stoop];
    const Vec warped = point + (point.x < 0 ? mirrored(moved) : moved);
    return glm::mix(warped, shrink(warped), all[Trait::child]);
}

Vec carry_head(Vec point, double on_neck, const Traits& traits) {
    constexpr Vec pivot{0, 146, -1};
    const Vec raised(0, traits[Trait::leg_length] + traits[Trait::height] * collar_height, 0);
    const Vec bent = point + raised + glm::mix(stoop(pivot), stoop(point), on_neck) * traits[Trait::stoop];
    return glm::mix(bent, glm::mix(shrink(pivot) + (bent - pivot) * 0.87, shrink(bent), on_neck),
                    traits[Trait::child]);
}

}  // namespace likeness::character
