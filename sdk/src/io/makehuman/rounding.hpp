#pragma once

#include <likeness/core/mesh.hpp>

#include <functional>

namespace likeness::detail::makehuman {

/// Splits the edges of a mesh that cut across a curve, which are what shows as facets on an outline. Its vertices
/// keep their places and numbers. Returns, for each one that it adds, the two that it lies between.
/// `allowed_gap` says how far the true surface may lie from an edge at a point, in the mesh's units.
[[nodiscard]] std::vector<glm::uvec2> round_off(Mesh& mesh, const std::function<float(glm::vec3)>& allowed_gap);

/// Appends those vertices to any shape of the mesh as it was.
void add_rounded(std::span<const glm::uvec2> between, std::vector<glm::vec3>& positions,
                 std::vector<glm::vec3>& normals);

}  // namespace likeness::detail::makehuman
