#pragma once

#include "core/blend/block_deltas.hpp"

#include <cstddef>

// The vectorised inner loops. Highway picks the instruction set at run time.
namespace likeness::detail {

/// Where a channel's two attributes go. Either pointer may be null.
struct ChannelOutput {
    std::byte* positions = nullptr;  // Of vertex 0.
    std::byte* directions = nullptr;
    std::size_t stride = 0;
    bool normalize = true;

    [[nodiscard]] bool is_adjacent() const {
        return positions != nullptr && directions == positions + sizeof(glm::vec3);
    }
};

/// The biases plus a sheet's weighted deltas.
struct SheetSums {
    std::array<FloatBlock, chunk_blocks> blocks;
    std::uint32_t filled = 0;  // The other blocks are not initialised, and stand for the biases alone.

    [[nodiscard]] const float* values(std::size_t block, const BlockDeltas& deltas) const {
        return (((filled >> block) & 1U) != 0 ? blocks[block] : deltas.empty_sums).values.data();
    }
};

/// Memory that will soon be written, to be fetched a little at a time. It may be empty.
using Upcoming = std::span<const std::byte>;

/// Sums the `active` targets afresh, and drops from `upcoming` what it fetched meanwhile.
void sum_sheet(const BlockDeltas& deltas, std::size_t sheet, const std::uint64_t* active, const float* weights,
               Upcoming& upcoming, SheetSums& sums);

/// Replaces a run's term in its sheet's sums.
void drag_run(const BlockDeltas& deltas, const Run& run, float old_weight, float new_weight, SheetSums& sums);

/// Adds the base to some blocks of a chunk's sums and stores them. `shared` is null for a chunk with no twin.
/// Grows `bounds`, unless that is null.
void write_chunk(const BlockDeltas& deltas, std::size_t chunk, std::uint32_t blocks, const SheetSums& own,
                 const SheetSums* shared, const ChannelOutput& output, Bounds* bounds);

/// Fills `differing` with the set of indices at which two lists of `count` floats differ. Returns whether any do.
bool compare_weights(const float* first, const float* second, std::size_t count, std::uint64_t* differing);

}  // namespace likeness::detail
