#pragma once

#include "core/humanoid/joint_tree.hpp"

#include <functional>
#include <initializer_list>

// Finding the human bones of a skeleton that does not state them. A wrong bone is worse than a missing one.
namespace likeness::detail {

/// From the controls, else the file, else the joints' names and the skeleton's shape.
[[nodiscard]] HumanoidMap find_humanoid(const Model& model);

using Roles = std::initializer_list<JointRole>;
using MaybeJoint = std::optional<std::uint32_t>;

/// Searches one branch of a tree among the joints that may be bones.
class BoneSearch {
public:
    /// The tree must outlive this.
    BoneSearch(const JointTree& joints, std::uint32_t top);

    /// False for a helper, for a mesh on a joint, and for a control of a rig that tags its deforming joints.
    [[nodiscard]] bool may_be_bone(std::uint32_t node) const;
    [[nodiscard]] bool is(std::uint32_t node, Roles roles, std::optional<Side> side) const;
    /// The likeliest, and of equals the highest in the tree.
    [[nodiscard]] MaybeJoint best(Roles roles, std::optional<Side> side,
                                  const std::function<bool(std::uint32_t)>& accept = {}) const;
    [[nodiscard]] MaybeJoint best_below(std::uint32_t above, Roles roles, std::optional<Side> side) const;
    /// `first`, then its likeliest child with the same role and side, and so on.
    [[nodiscard]] std::vector<std::uint32_t> chain_from(std::uint32_t first) const;
    [[nodiscard]] float distance(std::uint32_t first, std::uint32_t second) const;

    const JointTree& tree;

private:
    [[nodiscard]] bool is_likelier(std::uint32_t node, std::uint32_t other) const;

    std::uint32_t top_;
    bool tags_deformers_;
};

// The steps, in order.

void detect_arm(const BoneSearch& search, Side side, HumanoidMap& map);
void detect_leg(const BoneSearch& search, Side side, HumanoidMap& map);
void detect_fingers(const BoneSearch& search, Side side, HumanoidMap& map);
/// The hips, spine, neck and head, and what is on the head.
void detect_trunk(const BoneSearch& search, HumanoidMap& map);

}  // namespace likeness::detail
