#pragma once

#include "core/blend/block_deltas.hpp"

namespace likeness::detail {

/// Turns targets into runs, one target at a time.
class RunEncoder {
public:
    /// Appends to the blocks and carries of `deltas`, whose order must be set and which must outlive this.
    RunEncoder(BlockDeltas& deltas, float diagonal);

    /// Appends a run to `runs`, and its place to those of the deltas, for each sheet that the target moves.
    /// Either list of deltas may be empty.
    void encode(std::span<const std::uint32_t> vertices, std::span<const glm::vec3> positions,
                std::span<const glm::vec3> directions, std::vector<Run>& runs);

private:
    [[nodiscard]] std::uint32_t mirrored_blocks(std::size_t first_chunk) const;
    void encode_sheet(std::size_t sheet, std::size_t chunk, std::uint32_t blocks, std::vector<Run>& runs);

    BlockDeltas* deltas_;
    float diagonal_;
    std::vector<std::uint32_t> slots_;    // By vertex.
    std::vector<FloatBlock> moves_;       // The target's deltas by slot. Zero between targets, like the next.
    std::vector<std::uint32_t> touched_;  // A mask of blocks for each chunk.
};

}  // namespace likeness::detail
