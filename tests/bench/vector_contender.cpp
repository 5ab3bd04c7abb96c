#include "contenders.hpp"

// This file is built for one processor, so there is nothing to dispatch.
#define HWY_COMPILE_ONLY_STATIC
#include <hwy/highway.h>

#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace likeness::bench {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// A position, a normal and two spare lanes, which line up with the eight halves of a quantized entry.
struct alignas(32) Lanes8 {
    std::array<float, 8> values{};
};

static_assert(sizeof(QuantizedTarget::Entry) == 8 * sizeof(std::int16_t));

/// The scatter with one vector for each entry, and normals made unit length several at a time.
class VectorScatter {
public:
    explicit VectorScatter(const Mesh& mesh) : targets_(quantized_targets(mesh)) {
        for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
            const glm::vec3& p = mesh.positions[i];
            const glm::vec3& n = mesh.normals[i];
            base_.push_back({{p.x, p.y, p.z, n.x, n.y, n.z}});
        }
        base_.resize((base_.size() + group - 1) / group * group, base_.back());
    }

    void operator()(const Weights& weights, std::span<Vertex> out) {
        sums_ = base_;
        for (std::size_t target = 0; target < weights.size(); ++target) {
            if (weights[target] != 0) {
                add(targets_[target], weights[target]);
            }
        }
        finish(out);
    }

private:
    using Wide = hn::CappedTag<float, 16>;
    /// The vertices that four wide vectors hold.
    static constexpr std::size_t group = hn::MaxLanes(Wide()) / 2;
    static_assert(group > 0);

    void add(const QuantizedTarget& target, float weight) {
        const hn::CappedTag<float, 8> d;
        const hn::RebindToSigned<decltype(d)> words;
        const hn::Rebind<std::int16_t, decltype(d)> halves;
        const float position = weight * target.scales[0];
        const float normal = weight * target.scales[1];
        // The last two lanes read the entry's vertex index, which a factor of 0 discards.
        const Lanes8 factors{{position, position, position, normal, normal, normal, 0, 0}};
        Lanes8* sums = sums_.data();
        for (const QuantizedTarget::Entry& entry : target.entries) {
            const auto* deltas = reinterpret_cast<const std::int16_t*>(&entry);
            float* sum = sums[entry.vertex].values.data();
            for (std::size_t lane = 0; lane < 8; lane += Lanes(d)) {
                const auto delta = ConvertTo(d, PromoteTo(words, LoadU(halves, deltas + lane)));
                Store(MulAdd(delta, Load(d, &factors.values[lane]), Load(d, sum + lane)), d, sum + lane);
            }
        }
    }

    void finish(std::span<Vertex> out) const {
        const Wide d;
        for (std::size_t first = 0; first < out.size(); first += group) {
            // A vertex takes an even lane and an odd one. The normal's x is even; its y and z are odd.
            hn::Vec<Wide> with_y;
            hn::Vec<Wide> with_z;
            hn::Vec<Wide> other;
            hn::Vec<Wide> with_x;
            LoadInterleaved4(d, sums_[first].values.data(), with_y, with_z, other, with_x);
            const auto squared =
                Add(DupEven(Mul(with_x, with_x)), DupOdd(MulAdd(with_y, with_y, Mul(with_z, with_z))));
            const auto scale = Div(Set(d, 1.0F), Sqrt(squared));
            std::array<float, 8 * group> done;
            StoreInterleaved4(OddEven(Mul(with_y, scale), with_y), OddEven(Mul(with_z, scale), with_z), other,
                              Mul(with_x, scale), d, done.data());
            for (std::size_t i = 0; i < std::min(group, out.size() - first); ++i) {
                std::memcpy(static_cast<void*>(&out[first + i]), &done[8 * i], offsetof(Vertex, uv));
            }
        }
    }

    std::vector<QuantizedTarget> targets_;
    std::vector<Lanes8> base_;  // Padded to whole groups, like the next.
    std::vector<Lanes8> sums_;
};

}  // namespace
}  // namespace likeness::bench
HWY_AFTER_NAMESPACE();

likeness::bench::Contender likeness::bench::vector_contender(const Mesh& mesh) {
    return {.name = "simd-scatter", .from_scratch = one_by_one(VectorScatter(mesh)), .most_characters = crowd_size};
}
