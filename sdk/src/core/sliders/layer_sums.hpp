#pragma once

#include <likeness/core/animation.hpp>

#include "core/sliders/index_set.hpp"
#include "core/sliders/parameter_table.hpp"

namespace likeness::detail {

/// Numbers every value of a layout in one run: each node's weights, then the macros, then the aliases.
struct SlotLayout {
    /// Both tables must outlive this.
    SlotLayout(const TargetTable& target_table, const ParameterTable& parameter_table, std::size_t macro_count);

    [[nodiscard]] std::uint32_t at(WeightSlot slot) const { return firsts[slot.node] + slot.index; }

    const TargetTable* targets;
    const ParameterTable* parameters;
    std::vector<std::uint32_t> firsts;  // By node, and then of the macros.
    std::uint32_t first_alias = 0;
    std::uint32_t size = 0;
};

/// What animation adds to each slot. It touches only those that the layers move.
class LayerSums {
public:
    explicit LayerSums(const SlotLayout& layout);

    /// Replaces the sums. Each slot whose sum may have changed joins `changed`.
    void play(const SlotLayout& layout, std::span<const AnimationLayer> layers, IndexSet& changed);
    [[nodiscard]] float operator[](std::uint32_t slot) const { return slots_[slot].sum; }

private:
    struct Slot {
        float sum = 0;
        float layer = 0;  // The present layer's share.
    };

    void play_clip(const SlotLayout& layout, const ClipSample& sample, bool fades_others);
    void add(const SlotLayout& layout, std::string_view name, std::optional<NodeId> node, float offset);
    void gather(std::uint32_t slot, float offset);

    std::vector<Slot> slots_;
    IndexSet moved_;
    IndexSet in_layer_;
    IndexSet in_clip_;
};

}  // namespace likeness::detail
