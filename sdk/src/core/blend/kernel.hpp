#pragma once

#include "core/blend/block_deltas.hpp"

#include <cstddef>

// The vectorised inner loops, each over one chunk. Highway picks the instruction set at run time.
namespace likeness::detail {

/// Where a channel's two attributes go. Either pointer may be null.
struct ChannelOutput {
    std::byte* positions = nullptr;  // Of vertex 0.
    std::byte* directions = nullptr;
    std::size_t stride = 0;
    bool normalize = true;
};

/// Fills `sums` with the bias plus the weighted deltas of the `active` targets.
void sum_chunk(const BlockDeltas& deltas, std::size_t chunk, const std::uint64_t* active, const float* weights,
               ChunkSums& sums);

/// Replaces each `changed` target's term in `sums`. Exact only if kernel_is_fused().
void drag_chunk(const BlockDeltas& deltas, std::size_t chunk, const std::uint64_t* changed,
                const float* old_weights, const float* new_weights, ChunkSums& sums);

/// Adds the base to the given blocks of `sums` and stores them.
void write_chunk(const BlockDeltas& deltas, std::size_t chunk, std::uint32_t blocks, const ChunkSums& sums,
                 const ChannelOutput& output);

[[nodiscard]] Bounds chunk_bounds(const BlockDeltas& deltas, std::size_t chunk, const ChunkSums& sums);

/// sum_chunk, write_chunk and chunk_bounds in one, keeping no sums.
void blend_chunk(const BlockDeltas& deltas, std::size_t chunk, const std::uint64_t* active, const float* weights,
                 const ChannelOutput& output, Bounds& bounds);

/// Fills `differing` with the set of indices at which two lists of `count` floats differ.
void compare_weights(const float* first, const float* second, std::size_t count, std::uint64_t* differing);

/// True where a multiply-add rounds once.
[[nodiscard]] bool kernel_is_fused();

}  // namespace likeness::detail
