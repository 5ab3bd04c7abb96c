#include "core/blend/kernel.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

// The kernel keeps vectors in arrays and structs, which scalable vectors do not allow.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/blend/sum_kernel.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h includes this file again for each instruction set, and must come first.
#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace likeness::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, block_vertices / 2>;
using Words = hn::RebindToSigned<Floats>;
using Vector = hn::Vec<Floats>;

constexpr std::size_t lanes = hn::MaxLanes(Floats());
constexpr std::size_t cache_line = 64;

/// Weight times scale, made odd: every product in range is then too long to fall on a rounding tie.
HWY_INLINE Vector odd_factor(Vector weight, Vector scale) {
    const Vector factor = Mul(weight, scale);
    return IfThenZeroElse(Lt(Abs(factor), Set(Floats(), 1e-37F)), Or(factor, BitCast(Floats(), Set(Words(), 1))));
}

/// sum + value * factor, rounded to the sum's grid by an amount that does not depend on the sum. With no fused
/// multiply-add the product is rounded first, and it is that which is made odd.
HWY_INLINE Vector add_term(Vector value, Vector factor, Vector sum) {
#if HWY_NATIVE_FMA
    return MulAdd(value, factor, sum);
#else
    return Add(sum, Or(Mul(value, factor), BitCast(Floats(), Set(Words(), 1))));
#endif
}

/// What to multiply the two halves of a run's words by.
struct Factors {
    Vector position;
    Vector direction;
};

HWY_INLINE void add_words(const std::int32_t* words, Factors factors, Vector& position, Vector& direction) {
    const auto word = Load(Words(), words);
    position = add_term(ConvertTo(Floats(), word), factors.position, position);
    direction = add_term(ConvertTo(Floats(), hn::ShiftLeft<16>(word)), factors.direction, direction);
}

/// The sums of as many slots as a vector holds. They are named, because GCC keeps an array of them in memory.
struct Row {
    Vector x, y, z;
    Vector turn_x, turn_y, turn_z;
};

HWY_INLINE Row load_row(const float* sums) {
    const auto axis = [&](std::size_t index) HWY_ATTR { return Load(Floats(), sums + index * block_vertices); };
    return {axis(0), axis(1), axis(2), axis(3), axis(4), axis(5)};
}

HWY_INLINE void store_row(const Row& row, float* sums) {
    const Floats d;
    Store(row.x, d, sums);
    Store(row.y, d, sums + block_vertices);
    Store(row.z, d, sums + 2 * block_vertices);
    Store(row.turn_x, d, sums + 3 * block_vertices);
    Store(row.turn_y, d, sums + 4 * block_vertices);
    Store(row.turn_z, d, sums + 5 * block_vertices);
}

HWY_INLINE void add_to_row(const std::int32_t* words, Factors factors, Row& row) {
    add_words(words, factors, row.x, row.turn_x);
    add_words(words + block_vertices, factors, row.y, row.turn_y);
    add_words(words + 2 * block_vertices, factors, row.z, row.turn_z);
}

HWY_INLINE void fetch(const WordBlock* block) {
    LIKENESS_UNROLL(3)
    for (std::size_t at = 0; at < sizeof(WordBlock); at += cache_line) {
        hwy::Prefetch(reinterpret_cast<const std::byte*>(block) + at);
    }
}

/// Starts a few more lines on their way to the second-level cache.
HWY_INLINE void fetch_some(Upcoming& upcoming) {
    constexpr std::size_t step = 6 * cache_line;
    if (upcoming.size() >= step) {
#if HWY_COMPILER_GCC || HWY_COMPILER_CLANG
        LIKENESS_UNROLL(6)
        for (std::size_t at = 0; at < step; at += cache_line) {
            __builtin_prefetch(&upcoming[at], 0, 2);
        }
#endif
        upcoming = upcoming.subspan(step);
    }
}

/// Bit i is set where lane i of `mask` is.
template <class Tag>
HWY_INLINE std::uint64_t bits_of(Tag tag, hn::Mask<Tag> mask) {
    std::uint64_t bits = 0;
    StoreMaskBits(tag, mask, reinterpret_cast<std::uint8_t*>(&bits));
    return bits;
}

/// Up to 64 active runs of a sheet, which are summed block by block. A block's sums then stay in registers.
struct Batch {
    static constexpr std::size_t capacity = 64;

    alignas(64) std::array<std::uint32_t, capacity> stored;
    std::array<float, capacity> weights;
    std::array<float, capacity> position_factors;  // Scales, until weigh().
    std::array<float, capacity> direction_factors;
    std::array<const WordBlock*, capacity> next;  // The words that each term has yet to add.
    std::array<std::uint64_t, chunk_blocks> terms_in_block;

    HWY_INLINE void put(std::size_t term, const WordBlock* words, const Run& run, float weight) {
        assert(term < capacity);
        fetch(words);
        next[term] = words;
        stored[term] = run.stored;
        weights[term] = weight;
        position_factors[term] = run.position_scale;
        direction_factors[term] = run.direction_scale;
    }

    HWY_INLINE void weigh(std::size_t count) {
        const Floats d;
        for (std::size_t i = 0; i < count; i += lanes) {
            const auto valid = FirstN(d, count - i);
            const Vector weight = IfThenElseZero(valid, Load(d, &weights[i]));
            for (float* factors : {&position_factors[i], &direction_factors[i]}) {
                Store(odd_factor(weight, IfThenElseZero(valid, Load(d, factors))), d, factors);
            }
        }
    }

    /// Turns each term's set of blocks into each block's set of terms.
    HWY_INLINE void transpose(std::size_t count) {
        const hn::CappedTag<std::uint8_t, 32> bytes;
        terms_in_block = {};
        for (std::size_t first = 0; first < count; first += MaxLanes(bytes)) {
            // On Arm, g++ compiles std::array's constructor for another instruction set.
            hn::Vec<decltype(bytes)> planes[4];
            LoadInterleaved4(bytes, reinterpret_cast<const std::uint8_t*>(&stored[first]), planes[0], planes[1],
                             planes[2], planes[3]);
            const auto valid = FirstN(bytes, count - first);
            LIKENESS_UNROLL(4)
            for (std::size_t plane = 0; plane < 4; ++plane) {
                auto bits = IfThenElseZero(valid, planes[plane]);
                LIKENESS_UNROLL(8)
                for (std::size_t bit = 8; bit > 0; --bit) {
                    const hn::RebindToSigned<decltype(bytes)> signs;
                    const std::uint64_t terms = bits_of(signs, Lt(BitCast(signs, bits), Zero(signs)));
                    terms_in_block[8 * plane + bit - 1] |= terms << first;
                    bits = Add(bits, bits);  // Brings the next bit to the sign.
                }
            }
        }
    }
};

/// For each axis and block, the bias plus all that carries the block.
class Shifts {
public:
    HWY_INLINE explicit Shifts(float bias) : bias_(bias) {
        for (auto& axis : axes_) {
            LIKENESS_UNROLL(4)
            for (std::size_t block = 0; block < chunk_blocks; block += lanes) {
                Store(Set(Floats(), bias), Floats(), &axis[block]);
            }
        }
    }

    HWY_INLINE void add(const Carry& carry, Vector factor) {
        const Floats d;
        const auto blocks = Set(Words(), static_cast<std::int32_t>(carry.blocks));
        const std::array move{Set(d, carry.move[0]), Set(d, carry.move[1]), Set(d, carry.move[2])};
        LIKENESS_UNROLL(4)
        for (std::size_t block = 0; block < chunk_blocks; block += lanes) {
            const auto carried = RebindMask(d, TestBit(blocks, Load(Words(), &block_bits[block])));
            LIKENESS_UNROLL(3)
            for (std::size_t axis = 0; axis < 3; ++axis) {
                float* sum = &axes_[axis][block];
                Store(add_term(move[axis], IfThenElseZero(carried, factor), Load(d, sum)), d, sum);
            }
        }
        blocks_ |= carry.blocks;
    }

    [[nodiscard]] HWY_INLINE std::uint32_t blocks() const { return blocks_; }

    HWY_INLINE void apply(std::size_t block, Row& row) const {
        row.x = Add(row.x, Set(Floats(), axes_[0][block] - bias_));
        row.y = Add(row.y, Set(Floats(), axes_[1][block] - bias_));
        row.z = Add(row.z, Set(Floats(), axes_[2][block] - bias_));
    }

private:
    alignas(32) static constexpr auto block_bits = [] {
        std::array<std::int32_t, chunk_blocks> bits{};
        for (std::size_t block = 0; block < chunk_blocks; ++block) {
            bits[block] = static_cast<std::int32_t>(1U << block);
        }
        return bits;
    }();

    alignas(32) std::array<std::array<float, chunk_blocks>, 3> axes_;
    float bias_;
    std::uint32_t blocks_ = 0;
};

/// Adds `count` terms, which move the `stored` blocks, and then the shifts.
HWY_NOINLINE void add_batch(const BlockDeltas& deltas, Batch& batch, std::size_t count, std::uint32_t stored,
                            const Shifts& shifts, Upcoming& upcoming, SheetSums& sums) {
    const Floats d;
    batch.weigh(count);
    batch.transpose(count);
    for (std::uint32_t blocks = stored | shifts.blocks(); blocks != 0; blocks &= blocks - 1) {
        const auto block = static_cast<std::size_t>(std::countr_zero(blocks));
        fetch_some(upcoming);
        for (std::size_t lane = 0; lane < block_vertices; lane += 2 * lanes) {
            Row first = load_row(sums.values(block, deltas) + lane);
            Row second = load_row(sums.values(block, deltas) + lane + lanes);
            for (std::uint64_t terms = batch.terms_in_block[block]; terms != 0; terms &= terms - 1) {
                const std::size_t term = hwy::Num0BitsBelowLS1Bit_Nonzero64(terms);
                const WordBlock* words = batch.next[term];
                if (lane + 2 * lanes == block_vertices) {
                    batch.next[term] = words + 1;
                    fetch(words + 1);
                }
                const Factors factors{Set(d, batch.position_factors[term]), Set(d, batch.direction_factors[term])};
                add_to_row(&words->words[lane], factors, first);
                add_to_row(&words->words[lane + lanes], factors, second);
            }
            shifts.apply(block, first);
            shifts.apply(block, second);
            store_row(first, &sums.blocks[block].values[lane]);
            store_row(second, &sums.blocks[block].values[lane + lanes]);
        }
    }
    sums.filled |= stored | shifts.blocks();
}

void sum_sheet(const BlockDeltas& deltas, std::size_t sheet, const std::uint64_t* active, const float* weights,
               Upcoming& upcoming, SheetSums& sums) {
    Batch batch;
    std::size_t count = 0;
    std::uint32_t stored = 0;
    // Carries are listed and then added, which spares a branch that no processor could predict.
    struct Carrier {
        const Run* run;
        float weight;
    };
    std::array<Carrier, Batch::capacity> carriers;
    std::size_t carrier_count = 0;
    Shifts shifts(deltas.position_bias);
    const auto add_carries = [&](std::size_t listed) HWY_ATTR {
        for (const auto [run, weight] : std::span(carriers).first(listed)) {
            shifts.add(deltas.carries[run->carry],
                       odd_factor(Set(Floats(), weight), Set(Floats(), run->position_scale)));
        }
    };
    sums.filled = 0;
    const WordBlock* blocks = deltas.blocks.data();
    deltas.for_each_run(sheet, active, [&](std::size_t target, const Run& run) HWY_ATTR {
        const float weight = weights[target];
        // Both lists are written at once, and keep the entry only if their count then grows.
        carriers[carrier_count] = {&run, weight};
        carrier_count += run.carry != 0 ? 1 : 0;
        batch.put(count, blocks + run.first_block, run, weight);
        count += run.stored != 0 ? 1 : 0;
        stored |= run.stored;
        if (HWY_UNLIKELY(run.split)) {
            // Two terms: the positions' words, and then the directions'.
            assert(run.stored != 0);
            batch.put(count, blocks + run.first_block + std::popcount(run.stored), run, weight);
            batch.direction_factors[count - 1] = 0;
            batch.position_factors[count] = 0;
            ++count;
        }
        if (HWY_UNLIKELY(std::max(count, carrier_count) + 2 > Batch::capacity)) {
            // The shifts wait for the last batch, so that a block's rounding never depends on where one ends.
            add_carries(std::exchange(carrier_count, 0));
            add_batch(deltas, batch, std::exchange(count, 0), std::exchange(stored, 0),
                      Shifts(deltas.position_bias), upcoming, sums);
        }
    });
    add_carries(carrier_count);
    if ((stored | shifts.blocks()) != 0) {
        add_batch(deltas, batch, count, stored, shifts, upcoming, sums);
    }
}

/// Takes the words out of their blocks' sums with one pair of factors, and puts them in with another.
HWY_INLINE const WordBlock* drag_words(const WordBlock* words, std::uint32_t blocks, Factors out, Factors in,
                                       SheetSums& sums) {
    for (; blocks != 0; blocks &= blocks - 1, ++words) {
        float* sum = sums.blocks[static_cast<std::size_t>(std::countr_zero(blocks))].values.data();
        LIKENESS_UNROLL(2)
        for (std::size_t lane = 0; lane < block_vertices; lane += lanes) {
            Row row = load_row(sum + lane);
            add_to_row(&words->words[lane], out, row);
            add_to_row(&words->words[lane], in, row);
            store_row(row, sum + lane);
        }
    }
    return words;
}

void drag_run(const BlockDeltas& deltas, const Run& run, float old_weight, float new_weight, SheetSums& sums) {
    const Floats d;
    for_each_block(deltas.moved_blocks(run) & ~sums.filled,
                   [&](std::size_t block) { sums.blocks[block] = deltas.empty_sums; });
    sums.filled |= deltas.moved_blocks(run);
    const Factors out{odd_factor(Set(d, -old_weight), Set(d, run.position_scale)),
                      odd_factor(Set(d, -old_weight), Set(d, run.direction_scale))};
    const Factors in{odd_factor(Set(d, new_weight), Set(d, run.position_scale)),
                     odd_factor(Set(d, new_weight), Set(d, run.direction_scale))};
    const WordBlock* words = deltas.blocks.data() + run.first_block;
    if (HWY_UNLIKELY(run.split)) {
        words = drag_words(words, run.stored, {out.position, Zero(d)}, {in.position, Zero(d)}, sums);
        drag_words(words, run.stored, {Zero(d), out.direction}, {Zero(d), in.direction}, sums);
    } else {
        drag_words(words, run.stored, out, in, sums);
    }
    const Carry& carry = deltas.carries[run.carry];
    for (std::uint32_t left = carry.blocks; left != 0; left &= left - 1) {
        float* sum = sums.blocks[static_cast<std::size_t>(std::countr_zero(left))].values.data();
        LIKENESS_UNROLL(6)
        for (std::size_t i = 0; i < half_block; i += lanes) {
            const Vector move = Set(d, carry.move[i / block_vertices]);
            Store(add_term(move, in.position, add_term(move, out.position, Load(d, sum + i))), d, sum + i);
        }
    }
}

constexpr std::size_t compared_at_once = 64;

/// Most weights are as they were, so that is found out with few instructions.
HWY_INLINE bool have_same_bits(const float* first, const float* second) {
    const hn::CappedTag<float, 16> d;
    const hn::RebindToUnsigned<decltype(d)> bits;
    auto apart = Zero(d);
    LIKENESS_UNROLL(16)
    for (std::size_t lane = 0; lane < compared_at_once; lane += MaxLanes(d)) {
        apart = Or(apart, Xor(LoadU(d, first + lane), LoadU(d, second + lane)));
    }
    return AllTrue(bits, Eq(BitCast(bits, apart), Zero(bits)));
}

HWY_INLINE std::uint64_t differing_in(const float* first, const float* second) {
    const Floats d;
    std::uint64_t same = 0;
    LIKENESS_UNROLL(8)
    for (std::size_t lane = 0; lane < compared_at_once; lane += lanes) {
        same |= bits_of(d, Eq(LoadU(d, first + lane), LoadU(d, second + lane))) << lane;
    }
    return ~same;
}

bool compare_weights(const float* first, const float* second, std::size_t count, std::uint64_t* differing) {
    if (count < compared_at_once) {
        std::fill_n(differing, count > 0 ? 1 : 0, 0);
        for (std::size_t i = 0; i < count; ++i) {
            *differing |= std::uint64_t{first[i] == second[i] ? 0U : 1U} << i;
        }
        return count > 0 && *differing != 0;
    }
    std::uint64_t any = 0;
    for (std::size_t i = 0; i < count; i += compared_at_once) {
        // The last group starts early, and overlaps the one before it.
        const std::size_t start = std::min(i, count - compared_at_once);
        differing[i / 64] = have_same_bits(first + start, second + start)
                                ? 0
                                : differing_in(first + start, second + start) >> (i - start);
        any |= differing[i / 64];
    }
    return any != 0;
}

}  // namespace
}  // namespace likeness::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace likeness::detail {

HWY_EXPORT(sum_sheet);
HWY_EXPORT(drag_run);
HWY_EXPORT(compare_weights);

void sum_sheet(const BlockDeltas& deltas, std::size_t sheet, const std::uint64_t* active, const float* weights,
               Upcoming& upcoming, SheetSums& sums) {
    HWY_DYNAMIC_DISPATCH(sum_sheet)(deltas, sheet, active, weights, upcoming, sums);
}

void drag_run(const BlockDeltas& deltas, const Run& run, float old_weight, float new_weight, SheetSums& sums) {
    HWY_DYNAMIC_DISPATCH(drag_run)(deltas, run, old_weight, new_weight, sums);
}

bool compare_weights(const float* first, const float* second, std::size_t count, std::uint64_t* differing) {
    return HWY_DYNAMIC_DISPATCH(compare_weights)(first, second, count, differing);
}

}  // namespace likeness::detail
#endif
