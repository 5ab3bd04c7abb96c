#pragma once

#include <likeness/core/model.hpp>

#include "core/humanoid/bones.hpp"

namespace likeness::detail {

/// What a joint's name says that it is. In a name with several, such as "LeftHandIndex1", the first here wins.
enum class JointRole : std::uint8_t {
    eye,
    jaw,
    toes,
    thumb,
    index,
    middle,
    ring,
    little,
    metacarpal,
    finger,
    foot,
    wrist,
    hand,
    elbow,
    lower_arm,
    upper_arm,
    shoulder,
    lower_leg,
    upper_leg,
    neck,
    head,
    arm,  // Either half, like the next: the skeleton's shape says which.
    leg,
    hips,
    spine,
    none,
};

struct JointName {
    JointRole role = JointRole::none;
    std::optional<Side> side;
    bool helper = false;    // A control, an IK target, a twist joint, a socket or the tip of a chain.
    bool deforms = false;   // Tagged so, in a rig that also exports its controls.
    int unknown_words = 0;  // Those that the rig's other joints share are not counted.
};

/// By node.
[[nodiscard]] std::vector<JointName> read_joint_names(std::span<const Node> nodes);

/// Assimp turns each step of an FBX joint's transform into a node above it, with the joint's name in its own.
[[nodiscard]] bool is_pivot(const Node& node);

}  // namespace likeness::detail
