#pragma once

#include <likeness/core/blender.hpp>

#include <vector>

namespace likeness::detail {

/// A mesh's adjacency, for recomputing normals. Vertices at one place whose normals agree, as along a UV seam
/// or between two materials, are welded; where the normals disagree the edge stays hard.
class Surface {
public:
    explicit Surface(const Mesh& mesh);

    /// Reads positions from `vertices`, and writes the normals of `range` there.
    void write_normals(const Mesh& mesh, VertexRange range, std::byte* vertices, const VertexLayout& layout) const;
    /// Sets, in a mask per chunk, the blocks whose normals depend on a position in the `moved` blocks.
    void spread(std::span<const std::uint32_t> moved, std::span<std::uint32_t> affected) const;

    /// The triangles whose corners make a vertex's normal, each turned to start there.
    [[nodiscard]] std::span<const glm::uvec3> corners_at(std::size_t vertex) const {
        return std::span(corners_).subspan(first_corner_[weld_[vertex]],
                                           first_corner_[weld_[vertex] + 1] - first_corner_[weld_[vertex]]);
    }
    /// The first vertex that has the same corners.
    [[nodiscard]] std::uint32_t welded_to(std::size_t vertex) const { return weld_[vertex]; }

private:
    std::vector<std::uint32_t> weld_;             // For each vertex, the one that stands for its group.
    std::vector<std::uint32_t> first_corner_;     // By that vertex.
    std::vector<glm::uvec3> corners_;             // Triangles, each turned to start in the group.
    std::vector<std::uint32_t> first_dependent_;  // By block.
    std::vector<std::uint32_t> dependents_;
};

}  // namespace likeness::detail
