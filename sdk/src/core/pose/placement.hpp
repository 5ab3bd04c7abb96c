#pragma once

#include <likeness/core/skeleton.hpp>

namespace likeness::detail {

/// The pose as the file has it.
[[nodiscard]] BindPose rest_pose(const Model& model);

/// Carries a mesh node's vertices into the scene's space: through its skin at rest, or else its transform.
class Placement {
public:
    /// The model must outlive this.
    Placement(const Model& model, const BindPose& pose, std::uint32_t node);

    [[nodiscard]] glm::mat4 matrix(std::size_t vertex) const;
    /// The node's morphed vertices in the scene's space.
    [[nodiscard]] std::vector<glm::vec3> positions(std::span<const float> weights) const;
    /// One for each joint; none if the node is not skinned.
    [[nodiscard]] std::span<const glm::mat4> joint_matrices() const { return joints_; }

private:
    const Mesh* mesh_;
    glm::mat4 rigid_;
    std::vector<glm::mat4> joints_;
};

}  // namespace likeness::detail
