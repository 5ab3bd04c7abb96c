#pragma once

#include <likeness/core/motion.hpp>
#include <likeness/core/pose.hpp>

#include "support/testing.hpp"

#include <glm/gtc/quaternion.hpp>

// A figure of boxes whose every length is known, under the joint names of any kind of rig.
// In its T-pose it faces +Z. The ankles are 0.1 up, the knees 0.5 and the tops of the legs 0.95, 0.1 to each side.
// The arms are 1.45 up: shoulders 0.2 out, elbows 0.5 and wrists 0.75. The soles run from z = -0.06 to 0.2.
namespace likeness::test {

/// Each chain is a parent's name and then joints, each below the last. NAME=SITE is the bone of that site, and
/// NAME@SITE is no bone. "%" stands for each side, "*" for each finger, and "~" for a space.
struct RigStyle {
    std::string name;
    std::array<std::string, 2> sides;
    std::array<std::string, 5> fingers;
    std::vector<std::string> chains;

    friend std::ostream& operator<<(std::ostream& out, const RigStyle& style) { return out << style.name; }
};

/// The first is Mixamo's.
[[nodiscard]] const std::vector<RigStyle>& rig_styles();
[[nodiscard]] const RigStyle& rig_style(std::string_view name);

struct Physique {
    float unit = 1;         ///< The scale of the top node: 0.01 for a rig in centimetres.
    float turn = 0;         ///< In degrees about +Y.
    float arm_drop = 0;     ///< In degrees from level.
    float legs = 1;         ///< Stretches them between the ankles and their tops.
    unsigned odd_axes = 0;  ///< If not zero, it seeds a rotation for every joint.
    bool has_mesh = true;
};

/// Its targets are "long_legs", which makes the legs half as long again, and "heavy", which widens the trunk and
/// thighs from 0.16 to 0.32 on each side.
struct Mannequin {
    explicit Mannequin(const RigStyle& style = rig_styles()[0], const Physique& physique = {});

    [[nodiscard]] Model model() const { return ok(Model::create(data)); }
    [[nodiscard]] std::uint32_t node(std::string_view name) const;
    /// Tracks that hold a bone turned about an axis of the T-pose, or shifted along them.
    [[nodiscard]] JointTrack turned(HumanBone bone, float degrees, const glm::vec3& axis) const;
    [[nodiscard]] JointTrack shifted(HumanBone bone, const glm::vec3& shift) const;
    /// Where a direction that is fixed to a bone in the T-pose now points, as if the figure faced +Z.
    [[nodiscard]] glm::vec3 direction(const Pose& pose, HumanBone bone, const glm::vec3& in_t_pose) const;
    /// As if the figure faced +Z.
    [[nodiscard]] glm::vec3 place(const Pose& pose, HumanBone bone) const;

    ModelData data;
    HumanoidMap bones;
    glm::quat facing;
    std::vector<glm::mat4> world;        ///< By node, at rest.
    std::vector<glm::quat> from_t_pose;  ///< By node.
};

[[nodiscard]] Pose pose_of(const Model& model, const Appearance& look, const Clip& clip, float time = 0);
/// Of one mesh node, or else of all that the look shows.
[[nodiscard]] std::vector<glm::vec3> skinned_positions(const Model& model, const Appearance& look, const Pose& pose,
                                                       std::uint32_t only = no_index);
[[nodiscard]] float lowest_point(const Model& model, const Appearance& look, const Pose& pose);
[[nodiscard]] float degrees_between(const glm::vec3& first, const glm::vec3& second);

}  // namespace likeness::test
