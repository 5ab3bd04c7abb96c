#pragma once

#include "core/blend/vertex_order.hpp"
#include "core/support/compiler.hpp"

#include <array>
#include <bit>
#include <span>

// The blender's layout. A target stores only the blocks that it moves, one 32-bit word per slot and axis: the
// position delta in the high half and the direction (normal or tangent) delta in the low half.
//
// Deltas are summed by sheet. Each chunk has a sheet of its own. A mirrored pair of chunks also shares one, which
// holds what moves both sides alike, once. docs/architecture.md gives the reasons.
namespace likeness::detail {

inline constexpr std::size_t half_block = 3 * block_vertices;

struct alignas(64) WordBlock {
    std::array<std::int32_t, half_block> words;
};

/// Position x, y and z, then direction x, y and z, each for a block's slots.
struct alignas(64) FloatBlock {
    std::array<float, 2 * half_block> values;
};

/// Blocks that a target moves as one, as it does a hand when the arm grows. They need no words.
struct Carry {
    std::uint32_t blocks = 0;
    std::array<float, 3> move{};  // In the units of the run's words.
};

/// One target's deltas in one sheet.
struct Run {
    float position_scale = 0;  // Times 2^31, each scale also bounds the deltas.
    float direction_scale = 0;
    std::uint32_t first_block = 0;  // In BlockDeltas::blocks.
    std::uint32_t stored = 0;       // A bit for each block that has words.
    std::uint32_t carry = 0;        // In BlockDeltas::carries, where the first is empty.
    bool split = false;  // It moves too far for half a word, so the directions follow in blocks of their own.
};

struct RunPlace {
    std::uint32_t sheet = 0;
    std::uint32_t run = 0;
};

/// Some blocks of a chunk, counted in the mesh's own order of vertices.
struct Patch {
    std::uint32_t chunk = 0;
    std::uint32_t blocks = 0;
};

/// A list for each target, end to end.
template <class Item>
struct ByTarget {
    std::vector<Item> items;
    std::vector<std::uint32_t> starts{0};

    void end_target() { starts.push_back(static_cast<std::uint32_t>(items.size())); }
    [[nodiscard]] std::span<const Item> of(std::size_t target) const {
        return std::span(items).subspan(starts[target], starts[target + 1] - starts[target]);
    }
};

struct BlockDeltas {
    std::size_t vertex_count = 0;
    std::size_t chunk_count = 0;
    std::size_t set_words = 0;  // 64-bit words in a set of targets.
    VertexOrder order;

    std::vector<FloatBlock> base;
    /// By slot: the base again, with a unit direction, as it is written where nothing moves it.
    std::vector<std::array<glm::vec3, 2>> rest;
    std::vector<Bounds> rest_bounds;  // By block.
    std::vector<WordBlock> blocks;    // Target by target, then a spare: the kernel fetches one past a run.
    std::vector<Carry> carries{Carry{}};
    std::vector<Run> runs;                 // By sheet, then by target.
    std::vector<std::uint64_t> present;    // For each sheet, the set of targets that have a run there.
    std::vector<std::uint32_t> first_run;  // For each word of `present`.
    ByTarget<RunPlace> places;
    ByTarget<Patch> patches;                  // What a change of the target's weight rewrites.
    std::vector<std::uint32_t> block_counts;  // By target: how many blocks of words it reads.

    /// Sums start here, in the middle of a binade, so that every term rounds to one grid. They
    /// then do not depend on order, and a term can be taken out again exactly, within a third of the bias.
    float position_bias = 0;
    float direction_bias = 96;
    FloatBlock empty_sums{};  // The biases alone.

    [[nodiscard]] std::size_t bytes() const;
    [[nodiscard]] std::uint32_t moved_blocks(const Run& run) const {
        return run.stored | carries[run.carry].blocks;
    }

    // A chunk's own sheet has its index, and the shared ones follow. A shared sheet holds the first chunk's
    // deltas negated, so that subtracting its sums from the chunk's own also cancels the bias.
    [[nodiscard]] std::size_t sheet_count() const { return chunk_count + order.pair_count; }
    [[nodiscard]] bool is_paired(std::size_t chunk) const { return chunk < 2 * order.pair_count; }
    [[nodiscard]] std::size_t shared_sheet(std::size_t chunk) const { return chunk_count + chunk / 2; }

    /// Calls visit(chunk) for the one or two chunks that a sheet moves.
    template <class Visit>
    void for_each_chunk(std::size_t sheet, Visit&& visit) const {
        if (sheet < chunk_count) {
            visit(sheet);
        } else {
            visit(2 * (sheet - chunk_count));
            visit(2 * (sheet - chunk_count) + 1);
        }
    }

    /// Calls visit(target, run) for each of `targets` that has a run in the sheet, in order.
    template <class Visit>
    LIKENESS_ALWAYS_INLINE void for_each_run(std::size_t sheet, const std::uint64_t* targets, Visit&& visit) const {
        for (std::size_t word = 0; word < set_words; ++word) {
            const std::uint64_t here = present[sheet * set_words + word];
            const Run* first = runs.data() + first_run[sheet * set_words + word];
            for (std::uint64_t left = here & targets[word]; left != 0; left &= left - 1) {
                const auto bit = static_cast<unsigned>(std::countr_zero(left));
                visit(word * 64 + bit, first[std::popcount(here & ((std::uint64_t{1} << bit) - 1))]);
            }
        }
    }
};

enum class Channel : std::uint8_t { positions_and_normals, tangents };

/// Both channels of a mesh use the same order, which is slow enough to find only once.
[[nodiscard]] VertexOrder order_for(const Mesh& mesh);
/// `originals` is as find_originals gives it. A copy shares its original's words.
[[nodiscard]] BlockDeltas build_block_deltas(const Mesh& mesh, Channel channel, VertexOrder order,
                                             std::span<const std::uint32_t> originals);

inline constexpr float shortest_direction = 1e-4F;

}  // namespace likeness::detail
