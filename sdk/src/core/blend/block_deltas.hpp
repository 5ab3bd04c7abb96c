#pragma once

#include <likeness/core/mesh.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

// The blender's layout. Vertices keep their order, in blocks of 8 and chunks of 32 blocks. A target stores only
// the blocks that it moves, one 32-bit word per vertex and axis: the position delta in the high half and the
// direction (normal or tangent) delta in the low half. docs/architecture.md gives the reasons.
namespace likeness::detail {

inline constexpr std::size_t block_vertices = 8;
inline constexpr std::size_t chunk_blocks = 32;
inline constexpr std::size_t chunk_vertices = block_vertices * chunk_blocks;
inline constexpr std::uint32_t all_blocks = 0xFFFFFFFF;

struct alignas(32) WordBlock {
    std::array<std::int32_t, 3 * block_vertices> words;
};

/// Position x, y and z, then direction x, y and z, each for 8 vertices.
struct alignas(64) FloatBlock {
    std::array<float, 6 * block_vertices> values;
};

using ChunkSums = std::array<FloatBlock, chunk_blocks>;

enum class RunKind : std::uint8_t {
    shared,   // Positions and directions share their words.
    split,    // It moves too far for half a word, so the directions follow in blocks of their own.
    carried,  // The whole chunk moves as one, as a hand does when the arm grows. One block stands for all.
};

/// One target's deltas in one chunk.
struct Run {
    std::uint32_t first_block = 0;  // In BlockDeltas::blocks.
    std::uint32_t moved = 0;        // A bit for each block.
    float position_scale = 0;       // Times 2^31, it also bounds the deltas.
    float direction_scale = 0;
    RunKind kind = RunKind::shared;

    /// Nearly full runs are padded, because full ones are summed several at a time.
    [[nodiscard]] std::uint32_t stored() const { return std::popcount(moved) >= 26 ? all_blocks : moved; }
};

struct BlockDeltas {
    std::size_t vertex_count = 0;
    std::size_t chunk_count = 0;
    std::size_t set_words = 0;  // 64-bit words in a set of targets.

    std::vector<FloatBlock> base;  // Padded to whole chunks with the last vertex.
    std::vector<WordBlock> blocks;
    std::vector<Run> runs;                 // By chunk, then by target.
    std::vector<std::uint64_t> present;    // For each chunk, the set of targets that have a run there.
    std::vector<std::uint32_t> first_run;  // For each word of `present`.
    std::vector<std::uint32_t> chunks;     // The chunks that each target moves, target by target.
    std::vector<std::uint32_t> first_chunk;

    /// Sums start here, in the middle of a binade, so that every fused multiply-add rounds to one grid. They
    /// then do not depend on order, and a term can be taken out again exactly, within a third of the bias.
    float position_bias = 0;
    float direction_bias = 96;

    [[nodiscard]] std::size_t bytes() const;

    /// The blocks of a chunk that hold vertices.
    [[nodiscard]] std::uint32_t blocks_in(std::size_t chunk) const {
        const std::size_t left = (vertex_count - chunk * chunk_vertices + block_vertices - 1) / block_vertices;
        return left >= chunk_blocks ? all_blocks : (1U << left) - 1;
    }

    /// Calls visit(target, run) for each of `targets` that moves the chunk, in order.
    template <class Visit>
    [[gnu::always_inline]] void for_each_run(std::size_t chunk, const std::uint64_t* targets, Visit&& visit) const {
        for (std::size_t word = 0; word < set_words; ++word) {
            const std::uint64_t here = present[chunk * set_words + word];
            for (std::uint64_t left = here & targets[word]; left != 0; left &= left - 1) {
                const auto bit = static_cast<unsigned>(std::countr_zero(left));
                const auto before = static_cast<unsigned>(std::popcount(here & ((std::uint64_t{1} << bit) - 1)));
                visit(word * 64 + bit, runs[first_run[chunk * set_words + word] + before]);
            }
        }
    }
};

enum class Channel : std::uint8_t { positions_and_normals, tangents };

[[nodiscard]] BlockDeltas build_block_deltas(const Mesh& mesh, Channel channel);

}  // namespace likeness::detail
