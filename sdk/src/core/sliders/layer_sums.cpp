#include "core/sliders/layer_sums.hpp"

#include "core/faces/aliases.hpp"

namespace likeness::detail {
namespace {

/// A glTF clip has a track for every target of a mesh, and few of them move. Loading leaves the others two keys.
bool stays_at_rest(const WeightTrack& track) {
    return track.keys.size() == 2 && track.keys[0].value == track.rest && track.keys[1].value == track.rest &&
           (track.interpolation != Interpolation::cubic_spline ||
            (track.keys[0].out_tangent == 0 && track.keys[1].in_tangent == 0));
}

}  // namespace

SlotLayout::SlotLayout(const TargetTable& target_table, const ParameterTable& parameter_table,
                       std::size_t macro_count)
    : targets(&target_table), parameters(&parameter_table), firsts{0} {
    for (const std::vector<std::uint32_t>& owners : target_table.owners) {
        firsts.push_back(firsts.back() + static_cast<std::uint32_t>(owners.size()));
    }
    first_alias = firsts.back() + static_cast<std::uint32_t>(macro_count);
    size = first_alias + static_cast<std::uint32_t>(parameter_table.aliases.size());
}

LayerSums::LayerSums(const SlotLayout& layout)
    : slots_(layout.size), moved_(layout.size), in_layer_(layout.size), in_clip_(layout.size) {}

void LayerSums::gather(std::uint32_t slot, float offset) {
    slots_[slot].layer = (in_layer_.insert(slot) ? 0 : slots_[slot].layer) + offset;
}

/// Of a clip's tracks of one name, only the first plays on each slot. Aliases that share a target all add.
void LayerSums::add(const SlotLayout& layout, std::string_view name, std::optional<NodeId> node, float offset) {
    const TargetTable& table = *layout.targets;
    if (const std::uint32_t target = table.find(name); target != no_index) {
        for (const WeightSlot place : table.slots[target]) {
            const NodeId own = table.nodes[place.node];
            const bool plays_here =
                !node || *node == own || (*node < table.first_added_node && own >= table.first_added_node);
            if (plays_here && in_clip_.insert(layout.at(place))) {
                gather(layout.at(place), offset);
            }
        }
        return;
    }
    const auto alias = layout.parameters->alias_by_name.find(name);
    if (alias != layout.parameters->alias_by_name.end() &&
        in_clip_.insert(layout.first_alias + static_cast<std::uint32_t>(alias->second))) {
        const auto on_target = [&](std::uint32_t target, float amount) {
            for (const WeightSlot place : table.slots[target]) {
                gather(layout.at(place), amount);
            }
        };
        spread_alias(layout.parameters->aliases[alias->second], offset, on_target,
                     [&](std::uint32_t macro, float amount) { gather(layout.firsts.back() + macro, amount); });
    }
}

void LayerSums::play_clip(const SlotLayout& layout, const ClipSample& sample, bool fades_others) {
    const bool at_home = sample.clip->home == layout.targets->fingerprint;
    // Elsewhere a track at rest still keeps later ones of its name from playing.
    const bool skips_resting = at_home && !fades_others;
    for (const WeightTrack& track : sample.clip->tracks) {
        if (skips_resting && track.node && stays_at_rest(track)) {
            continue;
        }
        if (const auto value = evaluate(track, sample.time);
            value && !(skips_resting && track.node && *value == track.rest)) {
            add(layout, track.target, at_home ? track.node : std::nullopt, (*value - track.rest) * sample.weight);
        }
    }
    in_clip_.clear();
}

void LayerSums::play(const SlotLayout& layout, std::span<const AnimationLayer> layers, IndexSet& changed) {
    for (const std::uint32_t slot : moved_.members()) {
        slots_[slot].sum = 0;
        changed.insert(slot);
    }
    moved_.clear();
    for (const AnimationLayer& layer : layers) {
        const bool overrides = layer.mode == LayerMode::override;
        for (const ClipSample& sample : layer.clips) {
            play_clip(layout, sample, overrides && !moved_.members().empty());
        }
        if (layer.buffer != nullptr) {
            for (const MorphWeightBuffer::Entry& entry : layer.buffer->entries()) {
                add(layout, entry.name, std::nullopt, entry.weight - entry.rest);
            }
            in_clip_.clear();
        }
        const float kept = overrides ? 1 - layer.weight : 1;
        for (const std::uint32_t slot : in_layer_.members()) {
            slots_[slot].sum = slots_[slot].sum * kept + slots_[slot].layer * layer.weight;
            moved_.insert(slot);
            changed.insert(slot);
        }
        in_layer_.clear();
    }
}

}  // namespace likeness::detail
