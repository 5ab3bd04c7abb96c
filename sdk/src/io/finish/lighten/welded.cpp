#include "io/finish/lighten/welded.hpp"

#include "core/geometry/mesh_math.hpp"
#include "io/finish/disjoint_sets.hpp"

#include <meshoptimizer.h>

#include <queue>

namespace likeness::detail::finishing {
namespace {

Bounds bounds_of(std::span<const glm::vec3> positions) {
    Bounds bounds;
    for (const glm::vec3& position : positions) {
        bounds.include(position);
    }
    return bounds;
}

float longest_side(std::span<const glm::vec3> positions) {
    const Bounds bounds = bounds_of(positions);
    const glm::vec3 sides = bounds.max - bounds.min;
    return std::max({sides.x, sides.y, sides.z, 1e-9F});
}

/// Meshes that meet may differ by rounding. Two points that straddle a cell of one grid share a cell of the other.
Indices find_places(std::span<const glm::vec3> positions, float size) {
    constexpr float cells = 200'000;
    const glm::vec3 corner = bounds_of(positions).min;
    DisjointSets places(positions.size());
    std::vector<glm::ivec3> keys(positions.size());
    for (const float shift : {0.2F, 0.7F}) {
        for (std::size_t vertex = 0; vertex < keys.size(); ++vertex) {
            keys[vertex] = (positions[vertex] - corner) * (cells / size) + shift;
        }
        const Indices first = first_alike(keys);
        for (std::uint32_t vertex = 0; vertex < first.size(); ++vertex) {
            places.join(vertex, first[vertex]);
        }
    }
    return places.all();
}

}  // namespace

Indices first_alike(const void* keys, std::size_t count, std::size_t key_size) {
    Indices result(count);
    Indices firsts(meshopt_generateVertexRemap(result.data(), nullptr, count, keys, count, key_size), no_index);
    for (std::uint32_t i = 0; i < count; ++i) {
        result[i] = firsts[result[i]] = std::min(firsts[result[i]], i);
    }
    return result;
}

Fans::Fans(std::span<const std::uint32_t> triangles, const Indices& place)
    : starts_(place.size() + 2), triangles_(triangles.size()) {
    for (const std::uint32_t vertex : triangles) {
        ++starts_[place[vertex] + 2];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::uint32_t corner = 0; corner < triangles.size(); ++corner) {
        triangles_[starts_[place[triangles[corner]] + 1]++] = corner / 3;
    }
}

Welded::Welded(const Plan& plan, const FinishedShape& shape)
    : draft(plan.draft),
      positions(shape.positions),
      size(longest_side(positions)),
      place(find_places(positions, size)),
      normals(positions.size(), glm::vec3(0)),
      areas(positions.size()),
      live_reach(positions.size()),
      fans(draft.triangles, place),
      reads_uvs(textured_materials(plan.model)) {
    DisjointSets islands(positions.size());
    std::vector<float> place_areas(positions.size());
    for (std::size_t triangle = 0; triangle < draft.triangles.size() / 3; ++triangle) {
        const glm::uvec3 corners = draft.corners(triangle);
        const glm::vec3 normal =
            glm::cross(positions[corners.y] - positions[corners.x], positions[corners.z] - positions[corners.x]);
        const float area = glm::length(normal) / 6;
        for (int i = 0; i < 3; ++i) {
            normals[place[corners[i]]] += normal / 6.0F;
            place_areas[place[corners[i]]] += area;
            areas[corners[i]] += area;
            islands.join(corners[i], place[corners.x]);
            islands.join(corners[i], place[corners[i]]);
        }
    }
    island = islands.all();
    for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
        normals[vertex] = place[vertex] == vertex
                              ? unit_or(normals[vertex], {}, 0.05F * place_areas[vertex] + 1e-18F)
                              : normals[place[vertex]];
    }
    for (const MorphTarget& target : shape.targets) {
        for (std::size_t i = 0; i < target.vertices.size(); ++i) {
            float& reach = live_reach[target.vertices[i]];
            reach = std::max(reach, glm::length(target.positions[i]));
        }
    }
}

void Welded::spread(std::vector<float>& distances, float limit, Indices* sources) const {
    using Entry = std::pair<float, std::uint32_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> waiting;
    const auto reach_from = [&](std::uint32_t from) {
        for (const std::uint32_t triangle : fans.round(from)) {
            for (std::size_t corner = 3 * std::size_t{triangle}; corner < 3 * std::size_t{triangle} + 3; ++corner) {
                const std::uint32_t next = place[draft.triangles[corner]];
                if (distances[next] <= distances[from]) {
                    continue;
                }
                const float distance = distances[from] + glm::distance(positions[from], positions[next]);
                if (distance < distances[next] && distance <= limit) {
                    distances[next] = distance;
                    waiting.emplace(distance, next);
                    if (sources != nullptr) {
                        (*sources)[next] = (*sources)[from];
                    }
                }
            }
        }
    };
    for (std::uint32_t from = 0; from < distances.size(); ++from) {
        if (distances[from] == 0) {
            reach_from(from);
        }
    }
    while (!waiting.empty()) {
        const auto [distance, from] = waiting.top();
        waiting.pop();
        if (distance == distances[from]) {
            reach_from(from);
        }
    }
}

}  // namespace likeness::detail::finishing
