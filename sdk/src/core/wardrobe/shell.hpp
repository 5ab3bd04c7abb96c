#pragma once

#include "core/geometry/triangle_index.hpp"

#include <glm/geometric.hpp>

#include <vector>

namespace likeness::detail {

/// A surface in the scene's space, welded so that a UV seam is no edge. It does not move, as its index views it.
struct Shell {
    /// `faces` is a triangle list.
    Shell(std::vector<glm::vec3> points, std::span<const std::uint32_t> faces);

    /// For each vertex that stands for its place, those that share an edge with it.
    [[nodiscard]] std::vector<std::vector<std::uint32_t>> neighbours() const;

    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> places;     // By vertex: the first one at the same place.
    std::vector<std::uint32_t> triangles;  // Of those.
    std::vector<glm::vec3> normals;        // By vertex.
    Bounds bounds;                         // Of the triangles.
};

struct IndexedShell : Shell {
    using Shell::Shell;

    /// The nearest point, where a surface that does not face that way counts as several times further off: it is a
    /// lining, or another limb's. Its triangle is no_index if there is none within `limit`.
    [[nodiscard]] SurfacePoint nearest_facing(const glm::vec3& point, const glm::vec3& facing, float limit) const;

    TriangleIndex index{positions, triangles};
};

/// Appends a triangle list whose vertices start at `first`. A mirror would turn it inside out, so it is turned
/// back.
void append_triangles(std::span<const std::uint32_t> faces, std::size_t first, bool mirrored,
                      std::vector<std::uint32_t>& all);

}  // namespace likeness::detail
