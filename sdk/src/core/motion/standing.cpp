#include "core/motion/library.hpp"

#include <algorithm>

namespace likeness::detail {
namespace {

/// 1 from `in.y` to `out.x`, easing from and to 0 at `in.x` and `out.y`. All four are phases, in order.
float held(float phase, glm::vec2 in, glm::vec2 out) {
    const auto ease = [](float t) { return t * t * t * (10 + t * (6 * t - 15)); };
    const float at = in.x + glm::fract(phase - in.x);
    return ease(std::clamp((at - in.x) / (in.y - in.x), 0.0F, 1.0F)) -
           ease(std::clamp((at - out.x) / (out.y - out.x), 0.0F, 1.0F));
}

/// A breath is drawn faster than it is let go.
void breathe(float phase, Posture& posture) {
    const float full = -cycle(phase + 0.06F * (1 - cycle(phase)));
    posture.chest.pitch -= 0.9F * full;
    posture.head.pitch -= 0.3F * full;
    for (ArmPosture& arm : posture.arms) {
        arm.shrug += 0.9F * full;
        arm.spread += 0.35F * (1 + full);
        arm.elbow += 0.8F * full;
    }
}

}  // namespace

// The loaded hip rises and moves over its foot, and the shoulders tilt the other way to keep the head above it.
Posture standing_posture(float weight) {
    Posture posture{
        .shift = {0.04F * weight, 0.02F},
        .hips = {.yaw = -2.5F * weight, .roll = -3.6F * weight},
        .chest = {.pitch = 0.5F, .yaw = 1.2F * weight, .roll = 1.5F * weight},
        .head = {.pitch = 1, .roll = -0.8F * weight},
        .feet = {{{.step = {0.02F, 0, -0.012F}, .splay = 8}, {.step = {0.025F, 0, 0.012F}, .splay = 10}}}};
    for (const Side side : both_sides) {
        const float load = bones_of(side).sign * weight;
        posture.arms[static_cast<std::size_t>(side)] = {.swing = -3.5F + 1.5F * load,
                                                        .spread = 1.2F + 1.2F * load,
                                                        .turn = 8,
                                                        .elbow = side == Side::left ? 15.0F : 18.0F,
                                                        .palm = 8,
                                                        .wrist = 5};
    }
    return posture;
}

Posture idle_posture(const Figure& /*figure*/, float phase) {
    // The hips lead each shift of weight. The chest, and then the arms, follow.
    const auto weight = [&](float lag) {
        return -0.7F + 1.5F * held(phase - lag, {0.2F, 0.42F}, {0.7F, 0.9F}) +
               0.06F * cycle(2 * (phase - lag) + 0.2F);
    };
    Posture posture = standing_posture(weight(0));
    posture.chest = standing_posture(weight(0.018F)).chest;
    posture.arms = standing_posture(weight(0.035F)).arms;
    posture.head = standing_posture(weight(0.04F)).head;
    posture.shift.y += 0.005F * cycle(2 * phase + 0.35F);
    const float glance =
        7 * held(phase, {0.16F, 0.24F}, {0.36F, 0.46F}) - 5 * held(phase, {0.64F, 0.71F}, {0.8F, 0.9F});
    posture.head.yaw += glance;
    posture.head.pitch += 0.15F * std::abs(glance) + 0.5F * cycle(2 * phase);
    posture.chest.yaw += 0.15F * glance;
    posture.arms[0].grip = 0.1F * held(phase, {0.5F, 0.6F}, {0.7F, 0.85F});
    posture.arms[1].grip = 0.06F * cycle(phase + 0.3F);
    breathe(3 * phase, posture);
    return posture;
}

Posture wave_posture(const Figure& figure, float phase) {
    // The elbow bends before the arm lifts, and the hand trails the forearm.
    const float bent = held(phase, {0, 0.17F}, {0.76F, 0.99F});
    const float raised = held(phase, {0.02F, 0.22F}, {0.72F, 0.95F});
    const float waving = held(phase, {0.12F, 0.26F}, {0.62F, 0.78F});
    constexpr float waves_per_loop = 6;
    Posture posture = standing_posture(-0.1F + 0.8F * held(phase, {0, 0.3F}, {0.68F, 1}));
    breathe(phase, posture);
    posture.chest.roll += 2 * raised;
    posture.chest.yaw += (3 + 0.6F * waving * cycle(waves_per_loop * phase)) * raised;
    posture.head.roll -= 4 * held(phase, {0.06F, 0.28F}, {0.7F, 0.96F});
    posture.head.pitch -= 3 * raised;
    ArmPosture& arm = posture.arms[static_cast<std::size_t>(Side::right)];
    const float swing = waving * cycle(waves_per_loop * phase);
    arm.swing = glm::mix(arm.swing, 42.0F, raised);
    arm.spread = glm::mix(arm.spread, std::max(52 - figure.arm_spread, 20.0F), raised);
    arm.turn = glm::mix(arm.turn, -52.0F, raised) - 9 * swing;
    arm.elbow = glm::mix(arm.elbow, 102.0F, bent) - 12 * swing;
    arm.palm = glm::mix(arm.palm, 62.0F, raised) + 10 * waving * cycle(waves_per_loop * phase - 0.15F);
    arm.wrist = glm::mix(arm.wrist, -14.0F, raised) + 60 * bent * (1 - raised) * raised;
    arm.shrug += 7 * raised;
    arm.grip = -raised;
    return posture;
}

}  // namespace likeness::detail
