#pragma once

#include <likeness/core/mesh.hpp>

#include <bit>
#include <cstdint>
#include <vector>

namespace likeness::detail {

inline constexpr std::size_t block_vertices = 16;
inline constexpr std::size_t chunk_blocks = 32;
inline constexpr std::size_t chunk_vertices = block_vertices * chunk_blocks;
inline constexpr std::uint32_t all_blocks = 0xFFFFFFFF;

[[nodiscard]] constexpr std::size_t chunks_for(std::size_t vertex_count) {
    return (vertex_count + chunk_vertices - 1) / chunk_vertices;
}

/// The blocks of a chunk that hold vertices.
[[nodiscard]] constexpr std::uint32_t blocks_in(std::size_t chunk, std::size_t vertex_count) {
    const std::size_t left = (vertex_count - chunk * chunk_vertices + block_vertices - 1) / block_vertices;
    return left >= chunk_blocks ? all_blocks : (1U << left) - 1;
}

/// Calls visit(block) for each block in a mask, in order.
template <class Visit>
void for_each_block(std::uint32_t blocks, Visit&& visit) {
    for (; blocks != 0; blocks &= blocks - 1) {
        visit(static_cast<std::size_t>(std::countr_zero(blocks)));
    }
}

/// Sets the block of a vertex or slot, in a mask per chunk.
inline void mark_vertex(std::span<std::uint32_t> masks, std::size_t vertex) {
    masks[vertex / chunk_vertices] |= 1U << (vertex / block_vertices % chunk_blocks);
}

/// The order in which the blender works, in blocks of 16 slots and chunks of 32 blocks. It starts with pairs of
/// chunks that mirror each other across x = 0, slot for slot. The other vertices follow.
struct VertexOrder {
    std::vector<std::uint32_t> vertices;  // By slot, padded to whole chunks with the last one.
    std::size_t pair_count = 0;

    [[nodiscard]] const std::uint32_t* in_block(std::size_t chunk, std::size_t block) const {
        return &vertices[chunk * chunk_vertices + block * block_vertices];
    }
};

/// Twins may be up to about `tolerance` from each other's mirror image. At 0 the mesh's order is kept.
[[nodiscard]] VertexOrder order_vertices(std::span<const glm::vec3> positions, float tolerance);

}  // namespace likeness::detail
