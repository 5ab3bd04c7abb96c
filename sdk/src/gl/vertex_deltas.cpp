#include "gl/vertex_deltas.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace likeness::detail {
namespace {

template <class Value>
Value at_or_zero(const std::vector<Value>& values, std::size_t index) {
    return values.empty() ? Value(0) : values[index];
}

/// `Source` is a Mesh or a MorphTarget.
template <class Source>
std::array<glm::vec3, gpu_attributes> attributes_at(const Source& source, std::size_t index) {
    const glm::vec4 color = at_or_zero(source.colors, index);
    return {at_or_zero(source.positions, index), at_or_zero(source.normals, index),
            glm::vec3(at_or_zero(source.tangents, index)), glm::vec3(color),
            glm::vec3(at_or_zero(source.uvs, index), color.a)};
}

template <class Visit>
void for_each_delta(const Mesh& mesh, Visit visit) {
    for (std::uint32_t index = 0; index < mesh.targets.size(); ++index) {
        const MorphTarget& target = mesh.targets[index];
        for (std::size_t i = 0; i < target.vertices.size(); ++i) {
            const auto deltas = attributes_at(target, i);
            for (std::uint32_t attribute = 0; attribute < gpu_attributes; ++attribute) {
                if (deltas[attribute] != glm::vec3(0)) {
                    visit(target.vertices[i], GpuDelta{deltas[attribute], index | attribute << 16U});
                }
            }
        }
    }
}

}  // namespace

VertexDeltas group_by_vertex(const Mesh& mesh) {
    VertexDeltas grouped;
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        for (const glm::vec3& value : attributes_at(mesh, vertex)) {
            grouped.base.emplace_back(value, at_or_zero(mesh.tangents, vertex).w);
        }
    }
    grouped.first.resize(mesh.positions.size() + 1);
    for_each_delta(mesh, [&](std::uint32_t vertex, const GpuDelta& /*delta*/) { ++grouped.first[vertex + 1]; });
    std::partial_sum(grouped.first.begin(), grouped.first.end(), grouped.first.begin());
    grouped.deltas.resize(grouped.first.back());
    std::vector<std::uint32_t> next = grouped.first;
    for_each_delta(mesh,
                   [&](std::uint32_t vertex, const GpuDelta& delta) { grouped.deltas[next[vertex]++] = delta; });
    return grouped;
}

void append_corners(const Surface& surface, std::size_t vertex_count, std::vector<std::uint32_t>& table) {
    const std::size_t ranges = table.size();
    table.resize(ranges + 2 * vertex_count);
    for (std::size_t vertex = 0; vertex < vertex_count; ++vertex) {
        if (const std::size_t first = surface.welded_to(vertex); first != vertex) {
            std::copy_n(&table[ranges + 2 * first], 2, &table[ranges + 2 * vertex]);
            continue;
        }
        table[ranges + 2 * vertex] = static_cast<std::uint32_t>(table.size());
        for (const glm::uvec3 corner : surface.corners_at(vertex)) {
            table.insert(table.end(), {corner.x, corner.y, corner.z});
        }
        table[ranges + 2 * vertex + 1] = static_cast<std::uint32_t>(table.size());
    }
}

}  // namespace likeness::detail
