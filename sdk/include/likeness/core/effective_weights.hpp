#pragma once

#include <likeness/core/animation.hpp>
#include <likeness/core/morph_shapes.hpp>
#include <likeness/core/result.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace likeness {

struct NodeWeights {
    std::span<const float> weights;  ///< By target index; valid until the next update.
    std::uint64_t revision = 0;      ///< Grows whenever the weights change.
};

/// What a character is drawn with: raw weights, plus animation, plus driven terms. It only reads the state,
/// so animation never reaches a preset. Const calls are safe from many threads.
class EffectiveWeights {
public:
    /// Applies the layers from first to last. Allocates only when the layout of `shapes` is new to it.
    [[nodiscard]] Result<void> update(const MorphShapes& shapes, std::span<const AnimationLayer> layers = {});
    /// Empty for a node with no targets.
    [[nodiscard]] NodeWeights of_node(NodeId node) const;

private:
    struct Slot {
        float posed = 0;  // Scratch, until publish() copies it to the weights.
        float layer = 0;  // The present layer's sum, valid only while layer_pass is current.
        std::uint64_t layer_pass = 0;
        std::uint64_t clip_pass = 0;  // If current, the present clip has written here already.
    };
    struct Node {
        std::vector<Slot> slots;
        std::vector<float> weights;
        std::uint64_t revision = 0;
    };

    [[nodiscard]] Result<void> evaluate_all(const MorphShapes& shapes, std::span<const AnimationLayer> layers);
    void add_to_layer(const detail::TargetTable& table, std::string_view target, std::optional<NodeId> node,
                      float offset);
    void play(const detail::TargetTable& table, const AnimationLayer& layer);
    void drive(const MorphShapes& shapes);
    [[nodiscard]] Result<void> publish();

    std::shared_ptr<const detail::TargetTable> table_;
    std::vector<Node> nodes_;
    // These count every layer and clip ever played, so that slots need no clearing between them.
    std::uint64_t layer_pass_ = 0;
    std::uint64_t clip_pass_ = 0;
    std::uint64_t revision_ = 0;
};

}  // namespace likeness
