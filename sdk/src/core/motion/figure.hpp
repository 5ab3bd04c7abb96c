#pragma once

#include "core/motion/human_pose.hpp"

namespace likeness::detail {

/// The proportions of one look, in a T-pose on the floor with the pelvis over the origin. In leg lengths.
struct Figure {
    HumanoidMap map;
    ByBone<glm::vec3> places{glm::vec3(0)};  // Hands and feet have one even if the rig has no such bones.

    float heel = -0.06F;  // Ahead of the ankle, like the next.
    float toe_tip = 0.2F;
    float ball = 0.15F;  // What the foot rolls on as its heel lifts.
    float ball_height = 0;
    float foot_half_width = 0.055F;
    float thigh_half_width = 0.09F;
    glm::vec3 flank{0.19F, 0.12F, 0};  // From the pelvis: the left side of the waist, where a hand can rest.
    float hand_length = 0.2F;

    float arm_spread = 6;     // In degrees from straight down: the least at which the arms clear the body.
    float forearm_tuck = 0;   // In degrees: how far the forearm can hang back in, below a wide chest.
    float shoulder_drop = 0;  // In degrees. Models are made with their arms out, which lifts the collarbones.

    [[nodiscard]] bool has(HumanBone bone) const { return map[bone].has_value(); }
    [[nodiscard]] float length(HumanBone from, HumanBone to) const {
        return glm::distance(places[from], places[to]);
    }
    [[nodiscard]] glm::vec3 pelvis() const {
        return (places[HumanBone::left_upper_leg] + places[HumanBone::right_upper_leg]) / 2.0F;
    }
};

/// The model is a humanoid.
[[nodiscard]] Result<Figure> measure_figure(const Model& model, const Appearance& appearance);

}  // namespace likeness::detail
