#pragma once

#include "workloads.hpp"

#include <glm/mat4x4.hpp>

#include <functional>

// Rivals of Pose::skin, built for this very processor. They view the mesh.
namespace likeness::bench {

/// Writes positions and unit normals, with four weights a vertex.
using Skinner =
    std::function<void(std::span<const glm::mat4> joints, std::span<const Vertex> from, std::span<Vertex> to)>;

[[nodiscard]] Skinner plain_skinner(const Mesh& mesh);
/// Empty where OGRE is not installed, or the mesh has more than 256 joints.
[[nodiscard]] Skinner ogre_skinner(const Mesh& mesh);

}  // namespace likeness::bench
