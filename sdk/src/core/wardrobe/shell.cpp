#include "core/wardrobe/shell.hpp"

#include "core/geometry/mesh_math.hpp"

#include <algorithm>

namespace likeness::detail {

Shell::Shell(std::vector<glm::vec3> points, std::span<const std::uint32_t> faces)
    : positions(std::move(points)), places(first_at_each_place(positions)), triangles(faces.size()) {
    for (std::size_t corner = 0; corner < faces.size(); ++corner) {
        triangles[corner] = places[faces[corner]];
        bounds.include(positions[faces[corner]]);
    }
    normals = smooth_normals(positions, triangles);
    for (std::size_t vertex = 0; vertex < normals.size(); ++vertex) {
        normals[vertex] = normals[places[vertex]];
    }
}

std::vector<std::vector<std::uint32_t>> Shell::neighbours() const {
    std::vector<std::vector<std::uint32_t>> lists(places.size());
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        const std::uint32_t from = triangles[i];
        if (const std::uint32_t to = triangles[i - i % 3 + (i + 1) % 3]; from != to) {
            lists[from].push_back(to);
            lists[to].push_back(from);
        }
    }
    for (std::vector<std::uint32_t>& list : lists) {
        std::ranges::sort(list);
        list.erase(std::unique(list.begin(), list.end()), list.end());
    }
    return lists;
}

SurfacePoint IndexedShell::nearest_facing(const glm::vec3& point, const glm::vec3& facing, float limit) const {
    constexpr float opposed_penalty = 6;
    return index.nearest(point, limit, [&](const SurfacePoint& found) {
        const float opposed = std::max(0.0F, 0.5F - glm::dot(found.blend(normals), facing)) / 1.5F;
        return found.distance * (1 + opposed_penalty * opposed);
    });
}

void append_triangles(std::span<const std::uint32_t> faces, std::size_t first, bool mirrored,
                      std::vector<std::uint32_t>& all) {
    for (std::size_t i = 0; i < faces.size(); ++i) {
        all.push_back(static_cast<std::uint32_t>(first) + faces[mirrored ? i - i % 3 + (3 - i % 3) % 3 : i]);
    }
}

}  // namespace likeness::detail
