#include "core/blend/surface.hpp"

#include "core/blend/vertex_order.hpp"
#include "core/geometry/mesh_math.hpp"

#include <glm/geometric.hpp>

#include <cassert>
#include <cstring>
#include <numeric>
#include <unordered_map>

namespace likeness::detail {
namespace {

constexpr float smooth_cosine = 0.996F;  // 5 degrees, which allows for normals stored in 8 bits.
// These keep a collapsed mesh from taking quadratic time.
constexpr std::size_t most_groups_at_a_point = 64;
constexpr std::uint32_t most_in_a_group = 256;

/// For each vertex, the first of those at its place whose normal agrees with its own.
std::vector<std::uint32_t> weld_vertices(const Mesh& mesh) {
    std::vector<std::uint32_t> weld(mesh.positions.size());
    std::iota(weld.begin(), weld.end(), 0);
    if (mesh.normals.empty()) {
        return weld;
    }
    const std::vector<std::uint32_t> places = first_at_each_place(mesh.positions);
    std::unordered_map<std::uint32_t, std::vector<std::uint32_t>> groups_at;
    std::vector<std::uint32_t> group_sizes(weld.size(), 1);
    for (std::uint32_t vertex = 0; vertex < weld.size(); ++vertex) {
        if (places[vertex] == vertex) {
            continue;
        }
        auto& groups = groups_at.try_emplace(places[vertex], 1, places[vertex]).first->second;
        const auto group = std::find_if(groups.begin(), groups.end(), [&](std::uint32_t other) {
            return group_sizes[other] < most_in_a_group &&
                   glm::dot(unit_or(mesh.normals[other], {}), unit_or(mesh.normals[vertex], {})) > smooth_cosine;
        });
        if (group != groups.end()) {
            weld[vertex] = *group;
            ++group_sizes[*group];
        } else if (groups.size() < most_groups_at_a_point) {
            groups.push_back(vertex);
        }
    }
    return weld;
}

template <class Visit>
void for_each_corner(const Mesh& mesh, Visit visit) {
    for (const Primitive& primitive : mesh.primitives) {
        if (primitive.topology != Topology::triangles) {
            continue;
        }
        const auto& indices = primitive.indices;
        assert(indices.size() % 3 == 0);
        for (std::size_t i = 0; i < indices.size(); ++i) {
            const std::size_t face = i - i % 3;
            visit(glm::uvec3(indices[i], indices[face + (i + 1) % 3], indices[face + (i + 2) % 3]));
        }
    }
}

}  // namespace

Surface::Surface(const Mesh& mesh) : weld_(weld_vertices(mesh)), first_corner_(weld_.size() + 1) {
    // Each group keeps the corners around it, so that a normal is gathered alone and a drag can redo just a few.
    for_each_corner(mesh, [&](glm::uvec3 corner) { ++first_corner_[weld_[corner.x] + 1]; });
    std::partial_sum(first_corner_.begin(), first_corner_.end(), first_corner_.begin());
    corners_.resize(first_corner_.back());
    std::vector<std::uint32_t> next = first_corner_;
    for_each_corner(mesh, [&](glm::uvec3 corner) { corners_[next[weld_[corner.x]]++] = corner; });

    // Each block keeps the blocks whose normals read its positions, for spread().
    const std::size_t block_count = (weld_.size() + block_vertices - 1) / block_vertices;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> links;  // A block, and one that depends on it.
    std::vector<std::uint32_t> last_dependent(block_count, no_index);
    for (std::uint32_t vertex = 0; vertex < weld_.size(); ++vertex) {
        const auto dependent = static_cast<std::uint32_t>(vertex / block_vertices);
        for (std::uint32_t i = first_corner_[weld_[vertex]]; i < first_corner_[weld_[vertex] + 1]; ++i) {
            for (const std::uint32_t source : {corners_[i].x, corners_[i].y, corners_[i].z}) {
                if (last_dependent[source / block_vertices] != dependent) {
                    last_dependent[source / block_vertices] = dependent;
                    links.emplace_back(source / block_vertices, dependent);
                }
            }
        }
    }
    std::sort(links.begin(), links.end());
    first_dependent_.resize(block_count + 1);
    for (const auto& [source, dependent] : links) {
        ++first_dependent_[source + 1];
        dependents_.push_back(dependent);
    }
    std::partial_sum(first_dependent_.begin(), first_dependent_.end(), first_dependent_.begin());
}

void Surface::write_normals(const Mesh& mesh, VertexRange range, std::byte* vertices,
                            const VertexLayout& layout) const {
    assert(range.first + range.count <= weld_.size());
    assert(layout.position != no_index && layout.normal != no_index);
    const auto position = [&](std::size_t vertex) {
        glm::vec3 value;
        std::memcpy(&value, vertices + vertex * layout.stride + layout.position, sizeof(value));
        return value;
    };
    for (std::size_t vertex = range.first; vertex < range.first + range.count; ++vertex) {
        glm::vec3 sum(0);
        for (std::uint32_t i = first_corner_[weld_[vertex]]; i < first_corner_[weld_[vertex] + 1]; ++i) {
            sum += corner_normal(position(corners_[i].x), position(corners_[i].y), position(corners_[i].z));
        }
        const glm::vec3 normal = unit_or(sum, mesh.normals.empty() ? glm::vec3(0, 0, 1) : mesh.normals[vertex]);
        std::memcpy(vertices + vertex * layout.stride + layout.normal, &normal, sizeof(normal));
    }
}

void Surface::spread(std::span<const std::uint32_t> moved, std::span<std::uint32_t> affected) const {
    assert(moved.size() == affected.size());
    for (std::size_t chunk = 0; chunk < moved.size(); ++chunk) {
        for_each_block(moved[chunk], [&](std::size_t in_chunk) {
            const std::size_t block = chunk * chunk_blocks + in_chunk;
            for (std::uint32_t i = first_dependent_[block]; i < first_dependent_[block + 1]; ++i) {
                affected[dependents_[i] / chunk_blocks] |= 1U << (dependents_[i] % chunk_blocks);
            }
        });
    }
}

}  // namespace likeness::detail
