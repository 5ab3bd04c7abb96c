#include <likeness/core/motion.hpp>

#include "core/motion/library.hpp"

// The left heel strikes at phase 0. The timings and angles are those of clinical gait studies, rounded.
namespace likeness::detail {
namespace {

constexpr float stride = library_walk_speed * walk_seconds;
constexpr float foot_flat = 0.1F;
constexpr float mid_stance = 0.28F;
constexpr float heel_off = 0.3F;
constexpr float toe_off = 0.62F;
constexpr float strike_ahead = 0.31F;
constexpr float strike_pitch = -18;
constexpr float toe_off_pitch = 58;

/// On the floor a foot goes back at the walk's own speed, so that it does not slide.
FootPosture planted_foot(const Figure& figure, float phase) {
    const float landing = std::max(0.0F, 1 - phase / foot_flat);
    const float leaving = std::max(0.0F, (phase - heel_off) / (toe_off - heel_off));
    const float pitch = strike_pitch * landing * std::sqrt(landing) + toe_off_pitch * std::pow(leaving, 2.3F);
    return rolled_foot(figure, {.step = {-0.035F, 0, strike_ahead - stride * phase}, .splay = 5}, pitch);
}

FootPosture walking_foot(const Figure& figure, float any_phase) {
    const float phase = glm::fract(any_phase);
    if (phase <= toe_off) {
        return planted_foot(figure, phase);
    }
    // A spline through the air that leaves at the speed that the ankle has, and lands nearly at the floor's.
    constexpr float moment = 0.01F;
    const FootPosture from = planted_foot(figure, toe_off);
    const FootPosture to = planted_foot(figure, 0);
    const glm::vec3 leaving = (from.step - planted_foot(figure, toe_off - moment).step) / moment;
    const glm::vec3 landing(0, -0.15F, -0.7F * stride);
    const float t = (phase - toe_off) / (1 - toe_off);
    const float u = 1 - t;
    FootPosture foot = from;
    foot.step =
        glm::mix(from.step, to.step, t * t * (3 - 2 * t)) + (1 - toe_off) * t * u * (u * leaving - t * landing);
    foot.step.x += 0.06F * t * u;
    foot.pitch =
        glm::mix(from.pitch, to.pitch, glm::smoothstep(0.0F, 0.92F, t)) + from.pitch * 2 * t * std::pow(u, 6.0F);
    foot.toes = from.toes * (1 - glm::smoothstep(0.0F, 0.35F, t)) + 30 * t * t * u;
    // Whatever its length, the foot passes just over the floor. The lift eases in, so that the knee does not jerk.
    const float arc = 4 * t * u;
    const float lacking = 0.012F * arc - floor_clearance(figure, foot);
    foot.step.y += (lacking + std::hypot(lacking, 0.02F * arc)) / 2 * glm::smoothstep(0.0F, 0.1F, t);
    return foot;
}

Posture legs_and_hips(const Figure& figure, float phase) {
    return {.shift = {0.022F * cycle(phase - 0.3F), 0},
            .hips = {.pitch = 2 + 0.7F * cycle(2 * phase - 0.8F),
                     .yaw = -5 * cycle(phase),
                     .roll = -3.2F * cycle(phase - 0.17F)},
            .feet = {walking_foot(figure, phase), walking_foot(figure, phase + 0.5F)}};
}

}  // namespace

Posture walk_posture(const Figure& figure, float phase) {
    // The pelvis rides as high over the planted leg as that allows, and dips for both legs to reach the floor.
    const auto needed = [&](float at) { return sink_to_reach(figure, legs_and_hips(figure, at), Side::left); };
    const float highest = needed(mid_stance) + 0.002F;
    const float lowest = std::max(needed(0), needed(0.48F)) + 0.003F;
    Posture posture = legs_and_hips(figure, phase);
    posture.sink = glm::mix(lowest, highest, 0.5F + 0.5F * cycle(2 * (phase - mid_stance)));
    posture.chest = {.pitch = 3 + 0.7F * cycle(2 * phase - 0.3F),
                     .yaw = 4 * cycle(phase - 0.02F),
                     .roll = 1.2F * cycle(phase - 0.2F)};
    posture.head = {.pitch = 1.5F + 0.6F * cycle(2 * phase - 0.5F), .yaw = 0.8F * cycle(phase - 0.06F)};
    for (const Side side : both_sides) {
        // Each arm goes with the other leg. The forearm trails it, and the hand trails that.
        const auto ahead = [&](float lag) { return -bones_of(side).sign * cycle(phase - lag); };
        posture.arms[static_cast<std::size_t>(side)] = {.swing = -7 + 16 * ahead(0.01F),
                                                        .spread = 3.5F - ahead(0),
                                                        .turn = 7 + 4 * ahead(0.03F),
                                                        .elbow = 24 + 11 * ahead(0.07F),
                                                        .palm = 8,
                                                        .wrist = 5 - 3 * ahead(0.16F),
                                                        .shrug = 0.6F * cycle(2 * phase - 0.65F),
                                                        .grip = 0.12F};
    }
    return posture;
}

}  // namespace likeness::detail
