#pragma once

#include <likeness/core/animation.hpp>
#include <likeness/core/morph_shapes.hpp>
#include <likeness/core/result.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace likeness {

namespace detail {
class WeightState;
}

struct NodeWeights {
    std::span<const float> weights;  ///< By target index; valid until the next update.
    std::uint64_t revision = 0;      ///< Grows whenever the weights change.
};

/// What a character is drawn with: raw weights, plus animation, plus driven terms. It only reads the state,
/// so animation never reaches a preset. Const calls are safe from many threads.
class EffectiveWeights {
public:
    EffectiveWeights();
    EffectiveWeights(const EffectiveWeights& other);
    EffectiveWeights(EffectiveWeights&& other) noexcept;
    EffectiveWeights& operator=(const EffectiveWeights& other);
    EffectiveWeights& operator=(EffectiveWeights&& other) noexcept;
    ~EffectiveWeights();

    /// Applies the layers from first to last, and redoes only what differs from the last update, so keep one for
    /// each character. Allocates only when the layout of `shapes` is new to it.
    [[nodiscard]] Result<void> update(const MorphShapes& shapes, std::span<const AnimationLayer> layers = {});
    /// Empty for a node with no targets.
    [[nodiscard]] NodeWeights of_node(NodeId node) const;

private:
    std::unique_ptr<detail::WeightState> state_;
    std::uint64_t revision_ = 0;  // When the present layout came.
};

}  // namespace likeness
