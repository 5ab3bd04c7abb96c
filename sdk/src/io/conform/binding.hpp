#pragma once

#include "core/geometry/triangle_index.hpp"

namespace likeness::detail {

/// Triangles in the scene's space.
struct TriangleSoup {
    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> triangles;
};

/// A body vertex's share in the motion of a garment vertex.
struct Tie {
    std::uint32_t vertex = 0;
    float share = 0;
};

/// For each garment vertex, the body vertices that carry it, with shares that sum to 1. Vertices at one place get
/// the same ties, so that seams stay shut.
[[nodiscard]] std::vector<std::vector<Tie>> bind_to_surface(const TriangleSoup& garment, const TriangleSoup& body);

/// Smooth across seams.
[[nodiscard]] std::vector<glm::vec3> welded_normals(std::span<const glm::vec3> positions,
                                                    std::span<const std::uint32_t> triangles,
                                                    std::span<const std::uint32_t> places);

}  // namespace likeness::detail
