#include "core/pose/skin_kernel.hpp"

#include <algorithm>
#include <array>
#include <cstring>

// The kernel keeps vectors in structs, which scalable vectors do not allow.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/pose/skin_kernel.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h includes this file again for each instruction set, and must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace likeness::detail::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_SCALAR
bool skin_quickly(const SkinJob& /*job*/) {
    return false;
}
#else
namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 8>;
using Vector = hn::Vec<Floats>;

HWY_INLINE Vector spread(const std::byte* at) {
    float value = 0;
    std::memcpy(&value, at, sizeof(value));
    return Set(Floats(), value);
}

/// The part of a vertex's matrix that starts at float `first`, summed over its joints.
HWY_INLINE Vector blend_part(const SkinJob& job, std::size_t influences, std::size_t first) {
    const Floats d;
    const Vector weights = LoadDup128(d, &job.weights[influences].x);
    const glm::u16vec4& joints = job.joints[influences];
    const float* start = reinterpret_cast<const float*>(job.matrices) + first;
    const auto part = [&](std::size_t joint) HWY_ATTR { return LoadU(d, start + joint * 16); };
    return MulAdd(
        part(joints.w), hn::Broadcast<3>(weights),
        MulAdd(part(joints.z), hn::Broadcast<2>(weights),
               MulAdd(part(joints.y), hn::Broadcast<1>(weights), Mul(part(joints.x), hn::Broadcast<0>(weights)))));
}

HWY_INLINE void store_three(hn::Vec<hn::FixedTag<float, 4> > value, std::byte* at) {
    const hn::FixedTag<float, 2> pair;
    const float z = GetLane(UpperHalf(pair, value));
    std::memcpy(at, &value, 2 * sizeof(float));
    std::memcpy(at + 2 * sizeof(float), &z, sizeof(z));
}

// Two vertices are carried at once. With 8 lanes, each half of a result is one's.
#if HWY_MAX_BYTES >= 32 && HWY_TARGET != HWY_WASM_EMU256
constexpr std::size_t at_once = 2;

struct Matrices {
    Vector first_xy, first_zw, second_xy, second_zw;  // Two columns in each.
};

HWY_INLINE Matrices blend_matrices(const SkinJob& job, std::size_t first, std::size_t second) {
    return {blend_part(job, first, 0), blend_part(job, first, 8), blend_part(job, second, 0),
            blend_part(job, second, 8)};
}

HWY_INLINE Vector carry(const Matrices& matrices, const std::byte* first, const std::byte* second, float w) {
    const Floats d;
    const auto halves = [&](Vector xy, Vector zw, const std::byte* at) HWY_ATTR {
        return MulAdd(xy, ConcatUpperLower(d, spread(at + 4), spread(at)),
                      Mul(zw, ConcatUpperLower(d, Set(d, w), spread(at + 8))));
    };
    const Vector one = halves(matrices.first_xy, matrices.first_zw, first);
    const Vector other = halves(matrices.second_xy, matrices.second_zw, second);
    return Add(ConcatUpperLower(d, other, one), ConcatLowerUpper(d, other, one));
}

HWY_INLINE void store(Vector values, std::byte* first, std::byte* second) {
    store_three(LowerHalf(values), first);
    store_three(UpperHalf(hn::Half<Floats>(), values), second);
}
#else
constexpr std::size_t at_once = 1;

struct Matrices {
    // On Arm, g++ compiles implicit constructors for another instruction set, and then cannot inline a vector's.
    HWY_INLINE Matrices() {}
    HWY_INLINE Matrices(Vector first, Vector second, Vector third, Vector fourth)
        : x(first), y(second), z(third), w(fourth) {}

    Vector x, y, z, w;
};

HWY_INLINE Matrices blend_matrices(const SkinJob& job, std::size_t first, std::size_t /*second*/) {
    return {blend_part(job, first, 0), blend_part(job, first, 4), blend_part(job, first, 8),
            blend_part(job, first, 12)};
}

HWY_INLINE Vector carry(const Matrices& matrix, const std::byte* at, const std::byte* /*second*/, float w) {
    return Add(MulAdd(matrix.x, spread(at), Mul(matrix.y, spread(at + 4))),
               MulAdd(matrix.z, spread(at + 8), Mul(matrix.w, Set(Floats(), w))));
}

HWY_INLINE void store(Vector values, std::byte* first, std::byte* /*second*/) {
    store_three(values, first);
}
#endif

/// A direction that has no length becomes +Z.
HWY_INLINE Vector normalized(Vector directions) {
    const Floats d;
    alignas(16) static constexpr std::array<float, 4> nudge{0, 0, 1e-18F, 0};
    directions = Add(directions, LoadDup128(d, nudge.data()));
    Vector squared = Mul(directions, directions);
    squared = Add(squared, Shuffle2301(squared));
    return Div(directions, Sqrt(Add(squared, Shuffle1032(squared))));
}

/// A few vertices go through each step together. One long chain for each would leave the processor waiting.
template <bool with_tangents>
HWY_NOINLINE void skin_vertices(const SkinJob job) {
    constexpr std::size_t batch = 16;
    const VertexLayout& layout = job.layout;
    Matrices matrices[batch];  // Not std::array, whose constructor is implicit.
    Vector directions[batch];
    for (std::size_t start = 0; start < job.count; start += batch * at_once) {
        const std::size_t steps = std::min(batch, (job.count - start + at_once - 1) / at_once);
        const auto each = [&](auto visit) HWY_ATTR {
            for (std::size_t step = 0; step < steps; ++step) {
                const std::size_t vertex = start + step * at_once;
                visit(step, vertex, vertex + (vertex + 1 < job.count ? 1 : 0));
            }
        };
        const auto from = [&](std::size_t vertex, std::uint32_t offset) {
            return job.from + vertex * layout.stride + offset;
        };
        const auto to = [&](std::size_t vertex, std::uint32_t offset) {
            return job.to + vertex * layout.stride + offset;
        };
        const auto store_directions = [&](std::uint32_t offset) HWY_ATTR {
            each([&](std::size_t step, std::size_t first, std::size_t second)
                     HWY_ATTR { store(normalized(directions[step]), to(first, offset), to(second, offset)); });
        };
        each([&](std::size_t step, std::size_t first, std::size_t second) HWY_ATTR {
            matrices[step] = blend_matrices(job, first * job.influence_step, second * job.influence_step);
        });
        each([&](std::size_t step, std::size_t first, std::size_t second) HWY_ATTR {
            directions[step] = carry(matrices[step], from(first, layout.normal), from(second, layout.normal), 0);
            store(carry(matrices[step], from(first, layout.position), from(second, layout.position), 1),
                  to(first, layout.position), to(second, layout.position));
        });
        store_directions(layout.normal);
        if constexpr (with_tangents) {
            each([&](std::size_t step, std::size_t first, std::size_t second) HWY_ATTR {
                directions[step] =
                    carry(matrices[step], from(first, layout.tangent), from(second, layout.tangent), 0);
                for (const std::size_t vertex : {first, second}) {
                    std::memmove(to(vertex, layout.tangent + 12), from(vertex, layout.tangent + 12), sizeof(float));
                }
            });
            store_directions(layout.tangent);
        }
    }
}

bool skin_quickly(const SkinJob& job) {
    job.layout.tangent == no_index ? skin_vertices<false>(job) : skin_vertices<true>(job);
    return true;
}
#endif

}  // namespace
}  // namespace likeness::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace likeness::detail {

HWY_EXPORT(skin_quickly);

bool skin_quickly(const SkinJob& job) {
    return HWY_DYNAMIC_DISPATCH(skin_quickly)(job);
}

}  // namespace likeness::detail
#endif
