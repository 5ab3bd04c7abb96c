#include "core/blend/kernel.hpp"

#include <algorithm>
#include <cstring>

// The kernel keeps vectors in arrays and structs, which scalable vectors do not allow.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/blend/kernel.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h includes this file again for each instruction set, and must come first.
#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace likeness::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, block_vertices>;
using Words = hn::RebindToSigned<Floats>;
using Vector = hn::Vec<Floats>;
using Row = std::array<Vector, 6>;  // Position and direction, for as many vertices as a vector holds.

constexpr std::size_t lanes = hn::MaxLanes(Floats());
constexpr std::size_t axis_words = 3 * block_vertices;
constexpr std::size_t most_fused = 4;

/// An odd factor makes every product in range too long to fall on a rounding tie.
HWY_INLINE float odd_factor(float weight, float scale) {
    const float factor = weight * scale;
    return std::abs(factor) < 1e-37F ? 0 : std::bit_cast<float>(std::bit_cast<std::uint32_t>(factor) | 1U);
}

/// A run's words, and what to multiply them by.
struct Term {
    const WordBlock* blocks;
    float position;
    float direction;
};

HWY_INLINE Term make_term(const BlockDeltas& deltas, const Run& run, float weight) {
    return {&deltas.blocks[run.first_block], odd_factor(weight, run.position_scale),
            odd_factor(weight, run.kind == RunKind::split ? 0 : run.direction_scale)};
}

HWY_INLINE Term make_split_term(const BlockDeltas& deltas, const Run& run, float weight) {
    return {&deltas.blocks[run.first_block + std::popcount(run.stored())], 0,
            odd_factor(weight, run.direction_scale)};
}

/// What a chunk's sums start from: the bias, plus whatever carries the whole chunk.
struct Start {
    std::array<Vector, 3> position;
    Vector direction;
};

HWY_INLINE Start make_start(const BlockDeltas& deltas) {
    const Vector bias = Set(Floats(), deltas.position_bias);
    return {{bias, bias, bias}, Set(Floats(), deltas.direction_bias)};
}

HWY_INLINE Vector add_carried(const Term& term, std::size_t axis, Vector sum) {
    const Vector move = ConvertTo(Floats(), Load(Words(), &term.blocks->words[axis * block_vertices]));
    return MulAdd(move, Set(Floats(), term.position), sum);
}

/// Adds some terms that store the same blocks, to `start` if it is given and else to the sums.
template <std::size_t count>
HWY_INLINE void add_terms(const Term* terms, std::uint32_t blocks, ChunkSums& sums, const Start* start = nullptr) {
    const Floats d;
    std::array<const std::int32_t*, count> words;
    std::array<Vector, count> position_factors;
    std::array<Vector, count> direction_factors;
    for (std::size_t t = 0; t < count; ++t) {
        words[t] = terms[t].blocks->words.data();
        position_factors[t] = Set(d, terms[t].position);
        direction_factors[t] = Set(d, terms[t].direction);
    }
    for (std::size_t first = 0; blocks != 0; blocks &= blocks - 1, first += axis_words) {
        float* sum = sums[static_cast<std::size_t>(std::countr_zero(blocks))].values.data();
#pragma GCC unroll 6
        for (std::size_t i = 0; i < axis_words; i += lanes) {
            Vector position = start != nullptr ? start->position[i / block_vertices] : Load(d, sum + i);
            Vector direction = start != nullptr ? start->direction : Load(d, sum + axis_words + i);
#pragma GCC unroll 4
            for (std::size_t t = 0; t < count; ++t) {
                const auto word = Load(Words(), words[t] + first + i);
                position = MulAdd(ConvertTo(d, word), position_factors[t], position);
                direction = MulAdd(ConvertTo(d, hn::ShiftLeft<16>(word)), direction_factors[t], direction);
            }
            Store(position, d, sum + i);
            Store(direction, d, sum + axis_words + i);
        }
    }
}

/// Terms of one chunk, gathered first so that their memory is on its way before it is needed.
class Gathered {
public:
    HWY_INLINE void add(const Term& term, std::uint32_t blocks) {
        hwy::Prefetch(term.blocks);
        if (blocks == all_blocks) {
            full_[full_count_++] = term;
            return;
        }
        hwy::Prefetch(&term.blocks->words[16]);
        partial_[partial_count_] = term;
        partial_blocks_[partial_count_++] = blocks;
    }

    [[nodiscard]] HWY_INLINE bool crowded() const { return full_count_ + partial_count_ + 2 > capacity; }

    HWY_INLINE void add_to(ChunkSums& sums) {
        std::size_t next = 0;
        for (; next + most_fused <= full_count_; next += most_fused) {
            add_terms<most_fused>(&full_[next], all_blocks, sums);
        }
        if (full_count_ - next >= 2) {
            add_terms<2>(&full_[next], all_blocks, sums);
        }
        if (full_count_ % 2 == 1) {
            add_terms<1>(&full_[full_count_ - 1], all_blocks, sums);
        }
        for (std::size_t i = 0; i < partial_count_; ++i) {
            add_terms<1>(&partial_[i], partial_blocks_[i], sums);
        }
        full_count_ = partial_count_ = 0;
    }

private:
    static constexpr std::size_t capacity = 64;
    std::array<Term, capacity> full_;
    std::array<Term, capacity> partial_;
    std::array<std::uint32_t, capacity> partial_blocks_;
    std::size_t full_count_ = 0;
    std::size_t partial_count_ = 0;
};

/// Returns the blocks of `sums` that it filled; no active target moves the others.
HWY_INLINE std::uint32_t sum_moved_blocks(const BlockDeltas& deltas, std::size_t chunk, const std::uint64_t* active,
                                          const float* weights, ChunkSums& sums) {
    Start start = make_start(deltas);
    std::uint32_t moved = 0;
    deltas.for_each_run(chunk, active, [&](std::size_t target, const Run& run) HWY_ATTR {
        moved |= run.stored();
        if (run.kind == RunKind::carried) {
            const Term term = make_term(deltas, run, weights[target]);
            for (std::size_t axis = 0; axis < 3; ++axis) {
                start.position[axis] = add_carried(term, axis, start.position[axis]);
            }
        }
    });
    add_terms<0>(nullptr, moved, sums, &start);
    Gathered gathered;
    deltas.for_each_run(chunk, active, [&](std::size_t target, const Run& run) HWY_ATTR {
        if (run.kind == RunKind::carried) {
            return;
        }
        gathered.add(make_term(deltas, run, weights[target]), run.stored());
        if (HWY_UNLIKELY(run.kind == RunKind::split)) {
            gathered.add(make_split_term(deltas, run, weights[target]), run.stored());
        }
        if (gathered.crowded()) {
            gathered.add_to(sums);
        }
    });
    gathered.add_to(sums);
    return moved;
}

struct Box {
    std::array<Vector, 3> low;
    std::array<Vector, 3> high;
};

HWY_INLINE Box make_box(const Bounds& bounds) {
    const Floats d;
    return {{Set(d, bounds.min.x), Set(d, bounds.min.y), Set(d, bounds.min.z)},
            {Set(d, bounds.max.x), Set(d, bounds.max.y), Set(d, bounds.max.z)}};
}

HWY_INLINE Bounds reduce(const Box& box) {
    const Floats d;
    return {{GetLane(MinOfLanes(d, box.low[0])), GetLane(MinOfLanes(d, box.low[1])),
             GetLane(MinOfLanes(d, box.low[2]))},
            {GetLane(MaxOfLanes(d, box.high[0])), GetLane(MaxOfLanes(d, box.high[1])),
             GetLane(MaxOfLanes(d, box.high[2]))}};
}

HWY_INLINE void normalize_direction(Row& row, const float* base) {
    const Floats d;
    const Vector squared = MulAdd(row[3], row[3], MulAdd(row[4], row[4], Mul(row[5], row[5])));
    const auto cancelled = Lt(squared, Set(d, 1e-8F));
    const Vector scale = Div(Set(d, 1.0F), Sqrt(squared));
    row[3] = Mul(row[3], scale);
    row[4] = Mul(row[4], scale);
    row[5] = Mul(row[5], scale);
    if (HWY_UNLIKELY(!AllFalse(d, cancelled))) {
        row[3] = IfThenElse(cancelled, Load(d, base + 3 * block_vertices), row[3]);
        row[4] = IfThenElse(cancelled, Load(d, base + 4 * block_vertices), row[4]);
        row[5] = IfThenElse(cancelled, Load(d, base + 5 * block_vertices), row[5]);
    }
}

/// Stores three components of up to `count` vertices.
HWY_INLINE void store_attribute(Vector x, Vector y, Vector z, std::byte* out, std::size_t stride,
                                std::size_t count) {
    alignas(32) std::array<std::array<float, lanes>, 3> axes;
    Store(x, Floats(), axes[0].data());
    Store(y, Floats(), axes[1].data());
    Store(z, Floats(), axes[2].data());
    for (std::size_t lane = 0; lane < count; ++lane, out += stride) {
        std::memcpy(out, &axes[0][lane], sizeof(float));
        std::memcpy(out + sizeof(float), &axes[1][lane], sizeof(float));
        std::memcpy(out + 2 * sizeof(float), &axes[2][lane], sizeof(float));
    }
}

#if HWY_TARGET != HWY_SCALAR
/// Stores 16 bytes of `head` and then 8 of `tail` for each group of four lanes.
template <bool upper_tail, class Lanes>
HWY_INLINE void store_vertex(Lanes head, Lanes tail, std::byte* out, std::size_t stride) {
    if constexpr (sizeof(Lanes) == 32) {
        const hn::Half<hn::DFromV<Lanes>> half;
        store_vertex<upper_tail>(LowerHalf(half, head), LowerHalf(half, tail), out, stride);
        store_vertex<upper_tail>(UpperHalf(half, head), UpperHalf(half, tail), out + 4 * stride, stride);
    } else {
        std::memcpy(out, &head, 16);
        std::memcpy(out + 16, reinterpret_cast<const std::byte*>(&tail) + (upper_tail ? 8 : 0), 8);
    }
}

/// Transposes a row into vertices whose direction follows their position.
HWY_INLINE void store_adjacent(const Row& row, std::byte* out, std::size_t stride) {
    const Floats d;
    const hn::Repartition<std::uint64_t, Floats> pairs;
    const auto xy_low = BitCast(pairs, InterleaveLower(d, row[0], row[1]));
    const auto xy_high = BitCast(pairs, InterleaveUpper(d, row[0], row[1]));
    const auto zx_low = BitCast(pairs, InterleaveLower(d, row[2], row[3]));
    const auto zx_high = BitCast(pairs, InterleaveUpper(d, row[2], row[3]));
    const auto yz_low = BitCast(pairs, InterleaveLower(d, row[4], row[5]));
    const auto yz_high = BitCast(pairs, InterleaveUpper(d, row[4], row[5]));
    store_vertex<false>(InterleaveLower(pairs, xy_low, zx_low), yz_low, out, stride);
    store_vertex<true>(InterleaveUpper(pairs, xy_low, zx_low), yz_low, out + stride, stride);
    store_vertex<false>(InterleaveLower(pairs, xy_high, zx_high), yz_high, out + 2 * stride, stride);
    store_vertex<true>(InterleaveUpper(pairs, xy_high, zx_high), yz_high, out + 3 * stride, stride);
}
#endif

HWY_INLINE void store_row(const Row& row, const ChannelOutput& output, std::size_t vertex, std::size_t count) {
    const std::size_t offset = vertex * output.stride;
#if HWY_TARGET != HWY_SCALAR
    if (HWY_LIKELY(count == lanes && output.positions != nullptr && output.directions == output.positions + 12)) {
        store_adjacent(row, output.positions + offset, output.stride);
        return;
    }
#endif
    if (output.positions != nullptr) {
        store_attribute(row[0], row[1], row[2], output.positions + offset, output.stride, count);
    }
    if (output.directions != nullptr) {
        store_attribute(row[3], row[4], row[5], output.directions + offset, output.stride, count);
    }
}

/// Writes blocks of the base, plus their sums if `moved`, and grows the box if `measured`.
template <bool moved, bool measured>
HWY_INLINE void finish_blocks(const BlockDeltas& deltas, std::size_t chunk, std::uint32_t blocks,
                              const ChunkSums& sums, const ChannelOutput output, Box& box) {
    const Floats d;
    const Vector position_bias = Set(d, deltas.position_bias);
    const Vector direction_bias = Set(d, deltas.direction_bias);
    const FloatBlock* bases = &deltas.base[chunk * chunk_blocks];
    const std::size_t vertex_count = deltas.vertex_count;
    for (; blocks != 0; blocks &= blocks - 1) {
        const auto block = static_cast<std::size_t>(std::countr_zero(blocks));
        const std::size_t first = chunk * chunk_vertices + block * block_vertices;
        for (std::size_t lane = 0; lane < block_vertices && first + lane < vertex_count; lane += lanes) {
            const float* base = &bases[block].values[lane];
            Row row;
#pragma GCC unroll 6
            for (std::size_t i = 0; i < row.size(); ++i) {
                row[i] = Load(d, base + i * block_vertices);
                if (moved) {
                    const Vector sum = Load(d, &sums[block].values[i * block_vertices + lane]);
                    row[i] = Add(row[i], Sub(sum, i < 3 ? position_bias : direction_bias));
                }
                if (measured && i < 3) {
                    box.low[i] = Min(box.low[i], row[i]);
                    box.high[i] = Max(box.high[i], row[i]);
                }
            }
            if (output.normalize) {
                normalize_direction(row, base);
            }
            store_row(row, output, first + lane, std::min(lanes, vertex_count - first - lane));
        }
    }
}

void sum_chunk(const BlockDeltas& deltas, std::size_t chunk, const std::uint64_t* active, const float* weights,
               ChunkSums& sums) {
    const Start start = make_start(deltas);
    add_terms<0>(nullptr, ~sum_moved_blocks(deltas, chunk, active, weights, sums), sums, &start);
}

void drag_chunk(const BlockDeltas& deltas, std::size_t chunk, const std::uint64_t* changed,
                const float* old_weights, const float* new_weights, ChunkSums& sums) {
    deltas.for_each_run(chunk, changed, [&](std::size_t target, const Run& run) HWY_ATTR {
        const std::array terms{make_term(deltas, run, -old_weights[target]),
                               make_term(deltas, run, new_weights[target])};
        if (run.kind == RunKind::carried) {
            for (FloatBlock& block : sums) {
                for (std::size_t i = 0; i < axis_words; i += lanes) {
                    const std::size_t axis = i / block_vertices;
                    const Vector without = add_carried(terms[0], axis, Load(Floats(), &block.values[i]));
                    Store(add_carried(terms[1], axis, without), Floats(), &block.values[i]);
                }
            }
            return;
        }
        add_terms<2>(terms.data(), run.stored(), sums);
        if (HWY_UNLIKELY(run.kind == RunKind::split)) {
            const std::array directions{make_split_term(deltas, run, -old_weights[target]),
                                        make_split_term(deltas, run, new_weights[target])};
            add_terms<2>(directions.data(), run.stored(), sums);
        }
    });
}

void write_chunk(const BlockDeltas& deltas, std::size_t chunk, std::uint32_t blocks, const ChunkSums& sums,
                 const ChannelOutput& output) {
    Box unused = make_box({});
    finish_blocks<true, false>(deltas, chunk, blocks, sums, output, unused);
}

Bounds chunk_bounds(const BlockDeltas& deltas, std::size_t chunk, const ChunkSums& sums) {
    Box box = make_box({});
    finish_blocks<true, true>(deltas, chunk, all_blocks, sums, {.normalize = false}, box);
    return reduce(box);
}

void blend_chunk(const BlockDeltas& deltas, std::size_t chunk, const std::uint64_t* active, const float* weights,
                 const ChannelOutput& output, Bounds& bounds) {
    ChunkSums sums;
    const std::uint32_t moved = sum_moved_blocks(deltas, chunk, active, weights, sums);
    Box box = make_box(bounds);
    finish_blocks<true, true>(deltas, chunk, moved, sums, output, box);
    finish_blocks<false, true>(deltas, chunk, ~moved, sums, output, box);
    bounds = reduce(box);
}

void compare_weights(const float* first, const float* second, std::size_t count, std::uint64_t* differing) {
    const Floats d;
    for (std::size_t start = 0; start < count; start += 64) {
        const std::size_t length = std::min<std::size_t>(64, count - start);
        std::uint64_t same = length == 64 ? 0 : ~std::uint64_t{0} << length;
        std::size_t i = 0;
        for (; i + lanes <= length; i += lanes) {
            std::array<std::uint8_t, 8> bits{};
            StoreMaskBits(d, Eq(LoadU(d, first + start + i), LoadU(d, second + start + i)), bits.data());
            same |= std::uint64_t{bits[0]} << i;
        }
        for (; i < length; ++i) {
            same |= std::uint64_t{first[start + i] == second[start + i] ? 1U : 0U} << i;
        }
        differing[start / 64] = ~same;
    }
}

bool kernel_is_fused() {
    return HWY_NATIVE_FMA != 0;
}

}  // namespace
}  // namespace likeness::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace likeness::detail {

HWY_EXPORT(sum_chunk);
HWY_EXPORT(drag_chunk);
HWY_EXPORT(write_chunk);
HWY_EXPORT(chunk_bounds);
HWY_EXPORT(blend_chunk);
HWY_EXPORT(compare_weights);
HWY_EXPORT(kernel_is_fused);

void sum_chunk(const BlockDeltas& deltas, std::size_t chunk, const std::uint64_t* active, const float* weights,
               ChunkSums& sums) {
    HWY_DYNAMIC_DISPATCH(sum_chunk)(deltas, chunk, active, weights, sums);
}

void drag_chunk(const BlockDeltas& deltas, std::size_t chunk, const std::uint64_t* changed,
                const float* old_weights, const float* new_weights, ChunkSums& sums) {
    HWY_DYNAMIC_DISPATCH(drag_chunk)(deltas, chunk, changed, old_weights, new_weights, sums);
}

void write_chunk(const BlockDeltas& deltas, std::size_t chunk, std::uint32_t blocks, const ChunkSums& sums,
                 const ChannelOutput& output) {
    HWY_DYNAMIC_DISPATCH(write_chunk)(deltas, chunk, blocks, sums, output);
}

Bounds chunk_bounds(const BlockDeltas& deltas, std::size_t chunk, const ChunkSums& sums) {
    return HWY_DYNAMIC_DISPATCH(chunk_bounds)(deltas, chunk, sums);
}

void blend_chunk(const BlockDeltas& deltas, std::size_t chunk, const std::uint64_t* active, const float* weights,
                 const ChannelOutput& output, Bounds& bounds) {
    HWY_DYNAMIC_DISPATCH(blend_chunk)(deltas, chunk, active, weights, output, bounds);
}

void compare_weights(const float* first, const float* second, std::size_t count, std::uint64_t* differing) {
    HWY_DYNAMIC_DISPATCH(compare_weights)(first, second, count, differing);
}

bool kernel_is_fused() {
    return HWY_DYNAMIC_DISPATCH(kernel_is_fused)();
}

}  // namespace likeness::detail
#endif
