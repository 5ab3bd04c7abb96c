#include "core/blend/kernel.hpp"

#include <glm/common.hpp>

#include <cassert>
#include <cstring>

// The kernel keeps vectors in arrays and structs, which scalable vectors do not allow.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/blend/write_kernel.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h includes this file again for each instruction set, and must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace likeness::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, block_vertices / 2>;
using Vector = hn::Vec<Floats>;

constexpr std::size_t lanes = hn::MaxLanes(Floats());

/// One attribute, for as many vertices as a vector holds.
struct Triple {
    Vector x;
    Vector y;
    Vector z;
};

HWY_INLINE Triple load_triple(const float* x) {
    return {Load(Floats(), x), Load(Floats(), x + block_vertices), Load(Floats(), x + 2 * block_vertices)};
}

/// The base plus a chunk's own sums and its shared ones. `mirror` is 1 in the second chunk of a pair, and else -1.
HWY_INLINE Triple add_sums(const Triple& base, const Triple& own, const Triple& shared, Vector bias,
                           Vector mirror) {
    return {Add(base.x, MulAdd(Sub(shared.x, bias), mirror, Sub(own.x, bias))), Add(base.y, Sub(own.y, shared.y)),
            Add(base.z, Sub(own.z, shared.z))};
}

/// A direction that the targets cancel falls back to the one at `base`.
HWY_INLINE Triple normalized(const Triple& v, const float* base) {
    const Floats d;
    // Not fused, so that BlockDeltas::rest has the same bits on every processor.
    const Vector squared = Add(Mul(v.x, v.x), Add(Mul(v.y, v.y), Mul(v.z, v.z)));
    const auto cancelled = Lt(squared, Set(d, shortest_direction * shortest_direction));
    const Vector scale = Div(Set(d, 1.0F), Sqrt(squared));
    const Triple unit{Mul(v.x, scale), Mul(v.y, scale), Mul(v.z, scale)};
    if (HWY_LIKELY(AllFalse(d, cancelled))) {
        return unit;
    }
    const Triple rest = load_triple(base);
    return {IfThenElse(cancelled, rest.x, unit.x), IfThenElse(cancelled, rest.y, unit.y),
            IfThenElse(cancelled, rest.z, unit.z)};
}

HWY_INLINE void store_attribute(const Triple& v, std::byte* out, const std::uint32_t* vertices,
                                std::size_t stride) {
    if (out == nullptr) {
        return;
    }
    alignas(32) std::array<std::array<float, lanes>, 3> axes;
    Store(v.x, Floats(), axes[0].data());
    Store(v.y, Floats(), axes[1].data());
    Store(v.z, Floats(), axes[2].data());
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        std::byte* vertex = out + vertices[lane] * stride;
        std::memcpy(vertex, &axes[0][lane], sizeof(float));
        std::memcpy(vertex + sizeof(float), &axes[1][lane], sizeof(float));
        std::memcpy(vertex + 2 * sizeof(float), &axes[2][lane], sizeof(float));
    }
}

#if HWY_TARGET != HWY_SCALAR
/// Stores 16 bytes of `head` and then 8 of `tail` for each group of four lanes.
template <bool upper_tail, class Lanes>
HWY_INLINE void store_vertex(Lanes head, Lanes tail, std::byte* out, const std::uint32_t* vertex,
                             std::size_t stride) {
    if constexpr (sizeof(Lanes) == 32) {
        const hn::Half<hn::DFromV<Lanes>> half;
        store_vertex<upper_tail>(LowerHalf(half, head), LowerHalf(half, tail), out, vertex, stride);
        store_vertex<upper_tail>(UpperHalf(half, head), UpperHalf(half, tail), out, vertex + 4, stride);
    } else {
        out += *vertex * stride;
        std::memcpy(out, &head, 16);
        std::memcpy(out + 16, reinterpret_cast<const std::byte*>(&tail) + (upper_tail ? 8 : 0), 8);
    }
}

/// Transposes into vertices whose direction follows their position.
HWY_INLINE void store_adjacent(const Triple& position, const Triple& direction, std::byte* out,
                               const std::uint32_t* vertices, std::size_t stride) {
    const Floats d;
    const hn::Repartition<std::uint64_t, Floats> pairs;
    const auto xy_low = BitCast(pairs, InterleaveLower(d, position.x, position.y));
    const auto xy_high = BitCast(pairs, InterleaveUpper(d, position.x, position.y));
    const auto zx_low = BitCast(pairs, InterleaveLower(d, position.z, direction.x));
    const auto zx_high = BitCast(pairs, InterleaveUpper(d, position.z, direction.x));
    const auto yz_low = BitCast(pairs, InterleaveLower(d, direction.y, direction.z));
    const auto yz_high = BitCast(pairs, InterleaveUpper(d, direction.y, direction.z));
    store_vertex<false>(InterleaveLower(pairs, xy_low, zx_low), yz_low, out, vertices, stride);
    store_vertex<true>(InterleaveUpper(pairs, xy_low, zx_low), yz_low, out, vertices + 1, stride);
    store_vertex<false>(InterleaveLower(pairs, xy_high, zx_high), yz_high, out, vertices + 2, stride);
    store_vertex<true>(InterleaveUpper(pairs, xy_high, zx_high), yz_high, out, vertices + 3, stride);
}
#endif

HWY_INLINE void store_vertices(const Triple& position, const Triple& direction, const ChannelOutput& output,
                               [[maybe_unused]] bool adjacent, const std::uint32_t* vertices) {
#if HWY_TARGET != HWY_SCALAR
    if (HWY_LIKELY(adjacent)) {
        store_adjacent(position, direction, output.positions, vertices, output.stride);
        return;
    }
#endif
    store_attribute(position, output.positions, vertices, output.stride);
    store_attribute(direction, output.directions, vertices, output.stride);
}

HWY_INLINE Triple spread(const glm::vec3& point) {
    return {Set(Floats(), point.x), Set(Floats(), point.y), Set(Floats(), point.z)};
}

/// Writes blocks of the base, plus their sums if `moved`, and grows the bounds if `measured`.
template <bool moved, bool measured>
HWY_NOINLINE void write_blocks(const BlockDeltas& deltas, std::size_t chunk, std::uint32_t blocks,
                               const SheetSums& own, const SheetSums* shared, const ChannelOutput output,
                               Bounds* bounds) {
    const Floats d;
    const Vector position_bias = Set(d, deltas.position_bias);
    const Vector direction_bias = Set(d, deltas.direction_bias);
    const Vector mirror = Set(d, chunk % 2 == 1 ? 1.0F : -1.0F);
    const bool adjacent = output.is_adjacent();
    const FloatBlock* bases = &deltas.base[chunk * chunk_blocks];
    const std::uint32_t* vertices = deltas.order.in_block(chunk, 0);
    Triple low = spread(measured ? bounds->min : glm::vec3(0));
    Triple high = spread(measured ? bounds->max : glm::vec3(0));
    for (; blocks != 0; blocks &= blocks - 1) {
        const auto block = static_cast<std::size_t>(std::countr_zero(blocks));
        const float* base = bases[block].values.data();
        const float* own_sums = own.values(block, deltas);
        const float* shared_sums =
            shared != nullptr ? shared->values(block, deltas) : deltas.empty_sums.values.data();
        LIKENESS_UNROLL(2)
        for (std::size_t lane = 0; lane < block_vertices; lane += lanes) {
            const std::size_t turn = half_block + lane;
            Triple direction = load_triple(base + turn);
            if (moved) {
                direction = add_sums(direction, load_triple(own_sums + turn), load_triple(shared_sums + turn),
                                     direction_bias, mirror);
            }
            if (output.normalize) {
                direction = normalized(direction, base + turn);
            }
            Triple position = load_triple(base + lane);
            if (moved) {
                position = add_sums(position, load_triple(own_sums + lane), load_triple(shared_sums + lane),
                                    position_bias, mirror);
            }
            if (measured) {
                low = {Min(low.x, position.x), Min(low.y, position.y), Min(low.z, position.z)};
                high = {Max(high.x, position.x), Max(high.y, position.y), Max(high.z, position.z)};
            }
            store_vertices(position, direction, output, adjacent, vertices + block * block_vertices + lane);
        }
    }
    if (measured) {
        *bounds = {
            {GetLane(MinOfLanes(d, low.x)), GetLane(MinOfLanes(d, low.y)), GetLane(MinOfLanes(d, low.z))},
            {GetLane(MaxOfLanes(d, high.x)), GetLane(MaxOfLanes(d, high.y)), GetLane(MaxOfLanes(d, high.z))}};
    }
}

HWY_NOINLINE void copy_rest(const BlockDeltas& deltas, std::size_t chunk, std::uint32_t blocks, std::byte* out,
                            std::size_t stride, Bounds* bounds) {
    Bounds grown = bounds != nullptr ? *bounds : Bounds();
    for (; blocks != 0; blocks &= blocks - 1) {
        const std::size_t block = chunk * chunk_blocks + static_cast<std::size_t>(std::countr_zero(blocks));
        const std::uint32_t* vertices = &deltas.order.vertices[block * block_vertices];
        const auto* rest = &deltas.rest[block * block_vertices];
        LIKENESS_UNROLL(16)
        for (std::size_t lane = 0; lane < block_vertices; ++lane) {
            std::memcpy(out + vertices[lane] * stride, rest + lane, sizeof(*rest));
        }
        grown = {glm::min(grown.min, deltas.rest_bounds[block].min),
                 glm::max(grown.max, deltas.rest_bounds[block].max)};
    }
    if (bounds != nullptr) {
        *bounds = grown;
    }
}

template <bool moved>
HWY_INLINE void write_any_blocks(const BlockDeltas& deltas, std::size_t chunk, std::uint32_t blocks,
                                 const SheetSums& own, const SheetSums* shared, const ChannelOutput& output,
                                 Bounds* bounds) {
    if (blocks == 0) {
        return;
    }
    if (bounds != nullptr) {
        write_blocks<moved, true>(deltas, chunk, blocks, own, shared, output, bounds);
    } else {
        write_blocks<moved, false>(deltas, chunk, blocks, own, shared, output, bounds);
    }
}

void write_chunk(const BlockDeltas& deltas, std::size_t chunk, std::uint32_t blocks, const SheetSums& own,
                 const SheetSums* shared, const ChannelOutput& output, Bounds* bounds) {
    assert(chunk < deltas.chunk_count);
    assert((shared != nullptr) == deltas.is_paired(chunk));
    blocks &= blocks_in(chunk, deltas.vertex_count);
    const std::uint32_t filled = own.filled | (shared != nullptr ? shared->filled : 0);
    // A block that no target has reached is the base alone, and its sums need not be read.
    write_any_blocks<true>(deltas, chunk, blocks & filled, own, shared, output, bounds);
    if ((blocks & ~filled) != 0 && output.normalize && output.is_adjacent()) {
        copy_rest(deltas, chunk, blocks & ~filled, output.positions, output.stride, bounds);
    } else {
        write_any_blocks<false>(deltas, chunk, blocks & ~filled, own, shared, output, bounds);
    }
}

}  // namespace
}  // namespace likeness::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace likeness::detail {

HWY_EXPORT(write_chunk);

void write_chunk(const BlockDeltas& deltas, std::size_t chunk, std::uint32_t blocks, const SheetSums& own,
                 const SheetSums* shared, const ChannelOutput& output, Bounds* bounds) {
    HWY_DYNAMIC_DISPATCH(write_chunk)(deltas, chunk, blocks, own, shared, output, bounds);
}

}  // namespace likeness::detail
#endif
