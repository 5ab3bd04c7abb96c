#pragma once

#include <likeness/core/pose.hpp>
#include <likeness/core/skeleton.hpp>

namespace likeness::detail {

/// The pose as the file has it.
[[nodiscard]] BindPose rest_pose(const Model& model);

/// A moment of motion in the form that Placement takes.
[[nodiscard]] BindPose posed(const Skeleton& skeleton, const Pose& pose);

/// Of what is visible, in the scene's space.
[[nodiscard]] Bounds visible_bounds_in(const BindPose& pose, const Model& model, const Appearance& appearance,
                                       const EffectiveWeights& weights);

/// The weighted sum of a vertex's joint matrices, or `rigid` if it has no weight.
[[nodiscard]] inline glm::mat4 skinning_matrix(const Mesh& mesh, std::size_t vertex,
                                               std::span<const glm::mat4> joints, const glm::mat4& rigid) {
    glm::mat4 sum(0);
    float total = 0;
    for (int i = 0; i < 4; ++i) {
        if (const float weight = mesh.joint_weights[vertex][i]; weight != 0) {
            sum += joints[mesh.joints[vertex][i]] * weight;
            total += weight;
        }
    }
    return total == 0 ? rigid : sum;
}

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
    const MorphMesh* shared_;
    const Mesh* mesh_;
    glm::mat4 rigid_;
    std::vector<glm::mat4> joints_;
};

}  // namespace likeness::detail
