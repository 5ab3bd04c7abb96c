#pragma once

#include "core/humanoid/rig.hpp"

namespace likeness::detail {

/// A moment of motion that belongs to no rig. The person faces +Z, and lengths are in leg lengths.
struct HumanPose {
    ByBone<std::optional<glm::quat>> frames;  // A bone with none stays as it rests on its parent.
    glm::vec2 travel{0};                      // Of the pelvis, in x and z.
    float sole_height = 0;                    // Of the lowest sole.
};

/// Turns poses into a clip of one model.
class HumanClipWriter {
public:
    /// The model is a humanoid, and must outlive this.
    explicit HumanClipWriter(const Model& model);

    /// Times must grow, and every pose must have frames for the same bones.
    void add(float time, HumanPose pose);
    [[nodiscard]] Clip finish(std::string name);

private:
    struct Output {
        std::uint32_t node = 0;
        JointChannel channel = JointChannel::rotation;
        std::vector<float> times;
        std::vector<glm::vec4> values;
    };

    /// A joint between the elbow and the wrist, which takes a share of the hand's twist.
    struct TwistJoint {
        std::uint32_t node = 0;
        SideBones side;
        float share = 0;
    };

    void find_twist_joints(std::span<const glm::mat4> rest);
    void share_out_trunk(HumanPose& pose) const;
    void turn_joints(const HumanPose& pose);
    void shift(std::uint32_t node, const glm::vec3& step);
    void list_outputs(const HumanPose& pose);
    void hold_to_floor(float start, float end);

    const Model* model_;
    const HumanRig* rig_;
    glm::quat facing_;
    glm::vec3 home_{0};                              // Where the pelvis is when it has not travelled.
    ByBone<glm::quat> aims_{no_turn};                // Make each bone point exactly at the next, as that rests.
    std::vector<std::optional<HumanBone>> bone_of_;  // By node, like the next two.
    std::vector<Transform> local_;
    std::vector<glm::mat4> world_;
    std::vector<TwistJoint> twist_joints_;
    std::vector<Transform> previous_;     // The last key's `local_`.
    std::optional<float> planted_since_;  // The last key's time, if a sole was on the floor then.
    std::vector<Output> outputs_;
};

[[nodiscard]] inline bool is_upright(const glm::quat& stance) {
    return (stance * upward).y > 0.9F;
}

}  // namespace likeness::detail
