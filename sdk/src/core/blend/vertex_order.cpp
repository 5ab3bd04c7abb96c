#include "core/blend/vertex_order.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <tuple>

namespace likeness::detail {
namespace {

struct FoldedVertex {
    std::tuple<float, float, float> cell;  // On a grid, with x made positive. Older libc++ has no <=> for arrays.
    bool negative = false;
    std::uint32_t vertex = 0;

    auto operator<=>(const FoldedVertex&) const = default;
};

/// For each vertex with a positive x, its twin or no_index. Where several share a place, they pair in order.
std::vector<std::uint32_t> find_twins(std::span<const glm::vec3> positions, float tolerance) {
    std::vector<std::uint32_t> twins(positions.size(), no_index);
    if (tolerance <= 0) {
        return twins;
    }
    // Sorting brings each place's vertices together: those of the positive side, and then their images.
    std::vector<FoldedVertex> folded;
    for (std::uint32_t vertex = 0; vertex < positions.size(); ++vertex) {
        const glm::vec3 place = positions[vertex] / tolerance;
        folded.push_back(
            {{std::rint(std::abs(place.x)), std::rint(place.y), std::rint(place.z)}, place.x < 0, vertex});
    }
    std::sort(folded.begin(), folded.end());
    for (auto first = folded.begin(); first != folded.end();) {
        const auto end = std::find_if(first, folded.end(), [&](const auto& it) { return it.cell != first->cell; });
        const auto middle = std::find_if(first, end, [](const auto& it) { return it.negative; });
        const std::ptrdiff_t pairs = std::min(middle - first, end - middle);
        for (std::ptrdiff_t i = 0; i < pairs; ++i) {
            twins[first[i].vertex] = middle[i].vertex;
        }
        first = end;
    }
    return twins;
}

int longest_axis(const glm::vec3& size) {
    if (size.x >= std::max(size.y, size.z)) {
        return 0;
    }
    return size.y >= size.z ? 1 : 2;
}

/// Orders vertices so that each chunk, and each block in it, is a compact piece of the mesh. Targets move
/// compact regions, so they then touch fewer of both.
void cluster(std::span<std::uint32_t> vertices, std::span<const glm::vec3> positions) {
    if (vertices.size() <= block_vertices) {
        std::sort(vertices.begin(), vertices.end());
        return;
    }
    Bounds bounds;
    for (const std::uint32_t vertex : vertices) {
        bounds.include(positions[vertex]);
    }
    // Cut across the longest side, at a whole number of chunks or blocks, so that none straddles the cut.
    const int axis = longest_axis(bounds.max - bounds.min);
    const std::size_t unit = vertices.size() > chunk_vertices ? chunk_vertices : block_vertices;
    const std::size_t half = (vertices.size() + unit - 1) / unit / 2 * unit;
    std::ranges::nth_element(vertices, vertices.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [&](std::uint32_t vertex) { return std::pair(positions[vertex][axis], vertex); });
    cluster(vertices.first(half), positions);
    cluster(vertices.subspan(half), positions);
}

}  // namespace

VertexOrder order_vertices(std::span<const glm::vec3> positions, float tolerance) {
    const std::vector<std::uint32_t> twins = find_twins(positions, tolerance);
    std::vector<std::uint32_t> one_side;
    for (std::uint32_t vertex = 0; vertex < twins.size(); ++vertex) {
        if (twins[vertex] != no_index) {
            one_side.push_back(vertex);
        }
    }
    cluster(one_side, positions);

    // Only whole chunks pair up. The twins left over join the vertices that have none.
    VertexOrder order{.pair_count = one_side.size() / chunk_vertices};
    const std::size_t paired_slots = 2 * order.pair_count * chunk_vertices;
    order.vertices.resize(paired_slots);
    std::vector<bool> placed(positions.size());
    for (std::size_t i = 0; i < paired_slots / 2; ++i) {
        const std::size_t slot = i + i / chunk_vertices * chunk_vertices;
        order.vertices[slot] = one_side[i];
        order.vertices[slot + chunk_vertices] = twins[one_side[i]];
        placed[one_side[i]] = true;
        placed[twins[one_side[i]]] = true;
    }
    for (std::uint32_t vertex = 0; vertex < positions.size(); ++vertex) {
        if (!placed[vertex]) {
            order.vertices.push_back(vertex);
        }
    }
    assert(order.vertices.size() == positions.size());
    if (tolerance > 0) {
        cluster(std::span(order.vertices).subspan(paired_slots), positions);
    }
    order.vertices.resize(chunks_for(positions.size()) * chunk_vertices,
                          positions.empty() ? 0 : order.vertices.back());
    return order;
}

}  // namespace likeness::detail
