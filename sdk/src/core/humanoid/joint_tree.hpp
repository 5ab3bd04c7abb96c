#pragma once

#include <likeness/core/model.hpp>

#include "core/humanoid/joint_names.hpp"

namespace likeness::detail {

/// A model's nodes as a skeleton to search, standing as its mesh was bound: a file's rest pose may be any pose.
class JointTree {
public:
    struct Joint {
        JointName name;
        std::vector<std::uint32_t> children;
        glm::mat4 world{1};  // In the scene's units. It is upright in some axis, which need not be +Y.
        std::uint32_t depth = 0;
        bool in_skin = false;
        bool carries = false;         // It has skin weights, or a rigid mesh as its child.
        bool branch_carries = false;  // It or anything below it does.
        glm::vec3 skin_center{0};     // Of what it carries.
    };

    /// The model must outlive this.
    explicit JointTree(const Model& model);

    [[nodiscard]] const Model& model() const { return *model_; }
    [[nodiscard]] const Joint& operator[](std::uint32_t node) const { return joints_[node]; }
    [[nodiscard]] glm::vec3 place(std::uint32_t node) const { return joints_[node].world[3]; }
    [[nodiscard]] std::uint32_t parent(std::uint32_t node) const { return model_->nodes()[node].parent; }

    /// A node and all below it, parents first; for no_index, every node.
    [[nodiscard]] std::span<const std::uint32_t> branch(std::uint32_t node) const;
    /// A node is in its own branch.
    [[nodiscard]] bool in_branch(std::uint32_t node, std::uint32_t top) const;
    /// The lowest node that has both in its branch, or no_index.
    [[nodiscard]] std::uint32_t fork(std::uint32_t first, std::uint32_t second) const;
    /// From just below `top` down to `node`, which is in its branch.
    [[nodiscard]] std::vector<std::uint32_t> path(std::uint32_t top, std::uint32_t node) const;
    /// The skin with the most joints, or null.
    [[nodiscard]] const Skin* main_skin() const;

private:
    void order_branches();
    void stand_as_bound();
    void weigh(std::uint32_t node, std::vector<glm::vec4>& sums) const;

    const Model* model_;
    std::vector<Joint> joints_;
    std::vector<std::uint32_t> order_;   // Depth first, so that each branch is a run of it.
    std::vector<std::uint32_t> starts_;  // By node, like the next.
    std::vector<std::uint32_t> sizes_;
};

/// The turn by right angles that is nearest to these axes, mirrored if they are.
[[nodiscard]] glm::mat3 nearest_right_angles(const glm::mat3& axes);

}  // namespace likeness::detail
