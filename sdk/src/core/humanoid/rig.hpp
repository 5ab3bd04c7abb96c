#pragma once

#include "core/humanoid/gaze_targets.hpp"
#include "core/humanoid/joint_tree.hpp"
#include "core/humanoid/soles.hpp"
#include "core/pose/transform.hpp"

// A bone's frame is its turn away from a T-pose that faces +Z, with palms down and feet flat. That is the same on
// every rig, whatever its axes and rest pose, so frames are what is retargeted.
namespace likeness::detail {

struct RigBone {
    std::uint32_t node = no_index;
    glm::mat3 axes{1};  // The node's unit axes times these are the bone's frame.
    /// The bone above it in a person, if that is not above it in the hierarchy too, as with an IK foot.
    std::optional<HumanBone> detached_from;
    glm::vec3 offset{0};  // From that bone, in that bone's frame.
};

/// What a model's humanoid map means for its nodes. Lengths are in the scene's units.
struct HumanRig {
    HumanoidMap map;
    ByBone<RigBone> bones;
    std::vector<Transform> rest;           // By node.
    std::vector<GazeTarget> gaze_targets;  // Empty if it has eye joints.

    /// Nothing below here is set unless the map has every required bone.
    bool complete = false;
    float leg_length = 0;
    glm::quat stance{1, 0, 0, 0};  // The frame of the whole body at rest.
    glm::vec3 rest_pelvis{0};
    float rest_soles = 0;  // Their height.
    Soles soles;           // Of the file's own shape.

    std::vector<std::uint32_t> body_nodes;  // All that place the bones and soles, parents first.
    std::vector<std::uint32_t> leg_nodes;   // Those of them that place the soles.
    std::vector<std::uint32_t> carriers;    // Bones with none above them: moving these moves the body.
    std::vector<std::uint32_t> travellers;  // The carriers and all above them.

    [[nodiscard]] bool has(HumanBone bone) const { return bones[bone].node != no_index; }
    // `world` is by node, and the rig has the bone.
    [[nodiscard]] glm::vec3 place(std::span<const glm::mat4> world, HumanBone bone) const;
    [[nodiscard]] glm::quat frame(std::span<const glm::mat4> world, HumanBone bone) const;
    /// The rotation that gives a bone that frame, under its parent node's world transform and with its own scale.
    [[nodiscard]] glm::quat rotation_for(HumanBone bone, const glm::quat& wanted, const glm::mat4& parent,
                                         const glm::vec3& scale) const;
    /// Between the tops of the legs. Rigs put the hips' own joint anywhere near.
    [[nodiscard]] glm::vec3 pelvis(std::span<const glm::mat4> world) const;
    [[nodiscard]] float leg_length_in(std::span<const glm::mat4> world) const;
};

/// Built on first use; it lives as long as the model.
[[nodiscard]] const HumanRig& rig_of(const Model& model);

/// The frame of a whole body that stands, or lies, along an axis. `world` is by node, and the map is complete.
[[nodiscard]] glm::quat stance_of(const HumanoidMap& map, std::span<const glm::mat4> world);
/// Each bone's frame in the pose of the tree.
[[nodiscard]] ByBone<glm::quat> bound_frames(const JointTree& tree, const HumanoidMap& map,
                                             const glm::quat& stance);

/// With no mesh, a rest pose that does not stand upright cannot say when the feet are flat, so the clips are asked.
/// `world` comes as the rest pose, and may leave as a moment in which a foot is planted.
void level_feet(const Model& model, HumanRig& rig, std::span<glm::mat4> world);

/// The marked nodes and all above them, parents first.
[[nodiscard]] std::vector<std::uint32_t> with_ancestors(const Model& model, std::vector<bool> marked);
/// Sets `world` of those nodes, which come parents first. Both spans are by node.
void place_nodes(std::span<const Node> nodes, std::span<const std::uint32_t> which,
                 std::span<const Transform> local, std::span<glm::mat4> world);

}  // namespace likeness::detail
