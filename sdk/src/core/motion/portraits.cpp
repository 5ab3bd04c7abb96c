#include "core/motion/library.hpp"

// Nothing is square to the viewer or the same on both sides, which is what makes a pose look stiff.
namespace likeness::detail {

Posture relaxed_posture(const Figure& figure, float /*phase*/) {
    Posture posture = standing_posture(-1.5F);
    posture.hips.yaw = -4;
    posture.chest.yaw = -7;
    posture.head = {.pitch = 2, .yaw = 4, .roll = 4};
    posture.feet = {rolled_foot(figure, {.step = {0.05F, 0, 0.1F}, .splay = 20}, 0),
                    FootPosture{.step = {-0.02F, 0, 0}, .splay = 10}};
    posture.arms[0].elbow = 24;
    posture.arms[1].swing = -6;
    return posture;
}

Posture confident_posture(const Figure& figure, float /*phase*/) {
    Posture posture = standing_posture(1.7F);
    posture.hips.yaw = 5;
    posture.chest = {.pitch = -2, .yaw = 9, .roll = 2.5F};
    posture.head = {.pitch = -2, .yaw = -3, .roll = -4};
    posture.feet = {FootPosture{.step = {-0.02F, 0, 0}, .splay = 12},
                    rolled_foot(figure, {.step = {0.1F, 0, 0.08F}, .splay = 20}, 6)};
    posture.arms[0] = {.shrug = 3, .grip = -0.3F, .on_hip = true};
    posture.arms[1].spread += 2;
    return posture;
}

Posture hero_posture(const Figure& /*figure*/, float /*phase*/) {
    const ArmPosture arm{.shrug = 2, .grip = -0.3F, .on_hip = true};
    return {.shift = {-0.01F, 0.035F},
            .hips = {.yaw = -5, .roll = 1},
            .chest = {.pitch = -5, .yaw = -3},
            .head = {.pitch = -6, .yaw = 14, .roll = -1},
            .arms = {arm, arm},
            .feet = {{{.step = {0.15F, 0, 0.03F}, .splay = 16}, {.step = {0.14F, 0, -0.02F}, .splay = 18}}}};
}

Posture ready_posture(const Figure& figure, float /*phase*/) {
    return {
        .sink = 0.075F,
        .hips = {.pitch = 6, .yaw = -30},
        .chest = {.pitch = 10, .yaw = -22},
        .head = {.pitch = 7, .yaw = -4},
        .arms =
            {{{.swing = 42, .spread = 6, .turn = 6, .elbow = 100, .palm = 25, .wrist = -5, .shrug = 5, .grip = 1},
              {.swing = 26, .spread = 4, .turn = 26, .elbow = 122, .palm = 15, .shrug = 3, .grip = 1}}},
        .feet = {FootPosture{.step = {0.05F, 0, 0.24F}, .splay = -6},
                 rolled_foot(figure, {.step = {0.13F, 0, -0.26F}, .splay = 40}, 14)}};
}

Posture cheer_posture(const Figure& figure, float /*phase*/) {
    Posture posture = standing_posture(-1.2F);
    posture.chest = {.pitch = -5, .yaw = 6, .roll = 3};
    posture.head = {.pitch = -9, .yaw = -5, .roll = 4};
    posture.feet = {rolled_foot(figure, {.step = {0.1F, 0, -0.05F}, .splay = 18}, 16),
                    FootPosture{.step = {0.02F, 0, 0.02F}, .splay = 10}};
    posture.arms = {{{.swing = -6, .spread = 12, .turn = 4, .elbow = 108, .palm = -35, .wrist = 8, .grip = 1},
                     {.swing = -14,
                      .spread = 138 - figure.arm_spread,
                      .turn = -68,
                      .elbow = 30,
                      .palm = 35,
                      .wrist = 8,
                      .shrug = 20,
                      .grip = 1}}};
    return posture;
}

Posture shrug_posture(const Figure& /*figure*/, float /*phase*/) {
    Posture posture = standing_posture(0.9F);
    posture.chest.pitch = -2;
    posture.head = {.pitch = 2, .yaw = -6, .roll = 9};
    posture.arms = {
        {{.swing = 2, .spread = 5, .turn = -38, .elbow = 98, .palm = -72, .wrist = -24, .shrug = 15, .grip = -0.7F},
         {.swing = 0,
          .spread = 4,
          .turn = -44,
          .elbow = 88,
          .palm = -70,
          .wrist = -18,
          .shrug = 11,
          .grip = -0.6F}}};
    return posture;
}

}  // namespace likeness::detail
