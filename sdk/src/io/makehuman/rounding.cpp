#include "io/makehuman/rounding.hpp"

#include "core/geometry/influences.hpp"
#include "core/geometry/mesh_math.hpp"

#include <glm/geometric.hpp>

#include <array>
#include <map>
#include <utility>

namespace likeness::detail::makehuman {
namespace {

/// From the middle of an edge to that of the cubic which leaves each end square to its normal.
glm::vec3 bulge_of(glm::uvec2 edge, std::span<const glm::vec3> positions, std::span<const glm::vec3> normals) {
    const glm::vec3 along = positions[edge.y] - positions[edge.x];
    return (normals[edge.y] * glm::dot(along, normals[edge.y]) -
            normals[edge.x] * glm::dot(along, normals[edge.x])) /
           8.0F;
}

void add_between(glm::uvec2 edge, Mesh& mesh) {
    add_rounded({&edge, 1}, mesh.positions, mesh.normals);
    mesh.uvs.push_back((mesh.uvs[edge.x] + mesh.uvs[edge.y]) / 2.0F);
    Influences influences;
    for (int i = 0; i < 8; ++i) {
        influences.add(mesh.joints[edge[i / 4]][i % 4], mesh.joint_weights[edge[i / 4]][i % 4]);
    }
    influences.append_to(mesh, 0);
}

/// `middles[i]` lies between corner i and the next, or is no_index.
void divide(std::array<std::uint32_t, 3> corners, std::array<std::uint32_t, 3> middles,
            std::vector<std::uint32_t>& indices) {
    for (std::size_t turn = 0; turn < 2 && (middles[0] == no_index || middles[2] != no_index); ++turn) {
        std::rotate(corners.begin(), corners.begin() + 1, corners.end());
        std::rotate(middles.begin(), middles.begin() + 1, middles.end());
    }
    const auto [a, b, c] = corners;
    const auto [ab, bc, ca] = middles;
    if (ab == no_index) {
        indices.insert(indices.end(), {b, c, a});
    } else if (bc == no_index) {
        indices.insert(indices.end(), {a, ab, c, ab, b, c});
    } else if (ca == no_index) {
        indices.insert(indices.end(), {a, ab, c, ab, bc, c, ab, b, bc});
    } else {
        indices.insert(indices.end(), {a, ab, ca, ab, b, bc, ca, bc, c, ab, bc, ca});
    }
}

}  // namespace

void add_rounded(std::span<const glm::uvec2> between, std::vector<glm::vec3>& positions,
                 std::vector<glm::vec3>& normals) {
    for (const glm::uvec2 edge : between) {
        positions.push_back((positions[edge.x] + positions[edge.y]) / 2.0F + bulge_of(edge, positions, normals));
        normals.push_back(unit_or(normals[edge.x] + normals[edge.y], normals[edge.x]));
    }
}

std::vector<glm::uvec2> round_off(Mesh& mesh, const std::function<float(glm::vec3)>& allowed_gap) {
    std::vector<glm::uvec2> between;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> added;
    // It reads only places and normals, which the two sides of a UV seam share, so no crack opens.
    const auto middle_of = [&](std::uint32_t from, std::uint32_t to) {
        const glm::uvec2 edge(std::min(from, to), std::max(from, to));
        constexpr float crease = 0.5F;  // Normals that differ by more than 60 degrees say little of the surface.
        if (glm::dot(mesh.normals[from], mesh.normals[to]) < crease ||
            glm::length(bulge_of(edge, mesh.positions, mesh.normals)) <=
                allowed_gap((mesh.positions[from] + mesh.positions[to]) / 2.0F)) {
            return no_index;
        }
        const auto [place, fresh] = added.emplace(std::pair(edge.x, edge.y), mesh.positions.size());
        if (fresh) {
            between.push_back(edge);
            add_between(edge, mesh);
        }
        return place->second;
    };
    std::vector<std::uint32_t>& indices = mesh.primitives[0].indices;
    const std::vector<std::uint32_t> before = std::exchange(indices, {});
    for (std::size_t i = 0; i < before.size(); i += 3) {
        const std::array corners{before[i], before[i + 1], before[i + 2]};
        divide(corners,
               {middle_of(corners[0], corners[1]), middle_of(corners[1], corners[2]),
                middle_of(corners[2], corners[0])},
               indices);
    }
    return between;
}

}  // namespace likeness::detail::makehuman
