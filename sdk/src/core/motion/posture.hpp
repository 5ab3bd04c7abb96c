#pragma once

#include "core/motion/figure.hpp"

// How the library's motion is written: as an animator's controls. Angles are in degrees, lengths in leg lengths.
namespace likeness::detail {

/// In the scene, whatever the part below does.
struct Lean {
    float pitch = 0;  // Forwards.
    float yaw = 0;    // To the left, like the next.
    float roll = 0;
};

/// For either arm. At zero it hangs straight and just clear of the body, with its palm to the thigh.
struct ArmPosture {
    float swing = 0;   // Forwards.
    float spread = 0;  // Outwards.
    float turn = 0;    // Inwards, about the upper arm.
    float elbow = 0;
    float palm = 0;   // Towards the back, about the forearm.
    float wrist = 0;  // Towards the palm.
    float shrug = 0;
    float grip = 0;       // From -1 for an open hand to 1 for a fist.
    bool on_hip = false;  // The hand rests there, and of the rest only `shrug` and `grip` count.
};

/// For either foot. At zero it is flat on the floor, under its hip.
struct FootPosture {
    glm::vec3 step{0};  // Of the ankle: outwards, up and forwards.
    float splay = 0;    // Toes outwards.
    float pitch = 0;    // Toes down.
    float toes = 0;     // Bent up.
};

struct Posture {
    glm::vec2 shift{0};  // Of the pelvis: to the left, and forwards.
    /// Of the pelvis, below its height on straight legs. It sinks further if a foot would be out of reach.
    float sink = 0;
    Lean hips;
    Lean chest;
    Lean head;
    std::array<ArmPosture, 2> arms;  // By Side, like the next.
    std::array<FootPosture, 2> feet;
};

/// Lifts the heel, or for a negative pitch the toes, while the other end stays where it is on the floor.
[[nodiscard]] FootPosture rolled_foot(const Figure& figure, FootPosture flat, float pitch);
/// The height of the heel or the tip of the toes, whichever is lower.
[[nodiscard]] float floor_clearance(const Figure& figure, const FootPosture& foot);
/// How far the pelvis must sink for a leg, all but straight, to reach its foot.
[[nodiscard]] float sink_to_reach(const Figure& figure, const Posture& posture, Side side);
[[nodiscard]] HumanPose pose_of(const Figure& figure, const Posture& posture);

}  // namespace likeness::detail
