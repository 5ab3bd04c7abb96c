#include <likeness/core/effective_weights.hpp>

#include "core/faces/aliases.hpp"
#include "core/sliders/parameter_table.hpp"
#include "core/support/access.hpp"
#include "core/support/errors.hpp"

#include <cassert>
#include <cmath>
#include <utility>

namespace likeness {
using namespace detail;

namespace {

Result<void> check_layers(std::span<const AnimationLayer> layers) {
    for (std::size_t i = 0; i < layers.size(); ++i) {
        bool sound = std::isfinite(layers[i].weight);
        for (const ClipSample& sample : layers[i].clips) {
            sound = sound && sample.clip != nullptr && std::isfinite(sample.time) && std::isfinite(sample.weight);
        }
        if (!sound) {
            return invalid("animation layer ", i, " has a null clip, or a time or weight that is not finite");
        }
    }
    return {};
}

/// After the nodes of the targets comes a spare one, with a slot for each macro and then one for each alias.
std::size_t spare_slot_count(const MorphShapes& shapes) {
    return Access::macros(shapes).size() + aliases_of(shapes).size();
}

template <class Slot>
void gather(Slot& slot, float offset, std::uint64_t layer_pass) {
    slot.layer = (slot.layer_pass == layer_pass ? slot.layer : 0) + offset;
    slot.layer_pass = layer_pass;
}

/// Gathers what the layer's aliases stand for. Unlike tracks of one name, aliases that share a target all add.
template <class Nodes>
void gather_aliases(const MorphShapes& shapes, const AnimationLayer& layer, Nodes& nodes, std::uint64_t layer_pass,
                    std::uint64_t& clip_pass) {
    const ParameterTable& parameters = Access::parameters(shapes);
    if (parameters.aliases.empty()) {
        return;
    }
    const TargetTable& table = *Access::targets(shapes.weights());
    auto& spare = nodes.back().slots;
    const auto on_target = [&](std::uint32_t target, float amount) {
        for (const WeightSlot place : table.slots[target]) {
            gather(nodes[place.node].slots[place.index], amount, layer_pass);
        }
    };
    const auto on_macro = [&](std::uint32_t macro, float amount) { gather(spare[macro], amount, layer_pass); };
    // Null for any other name, and for one that the present clip has played already.
    const auto unplayed = [&](std::string_view name) -> const BoundAlias* {
        const auto found = parameters.alias_by_name.find(name);
        if (found == parameters.alias_by_name.end()) {
            return nullptr;
        }
        auto& slot = spare[Access::macros(shapes).size() + found->second];
        return std::exchange(slot.clip_pass, clip_pass) == clip_pass ? nullptr : &parameters.aliases[found->second];
    };
    for (const ClipSample& sample : layer.clips) {
        ++clip_pass;
        for (const WeightTrack& track : sample.clip->tracks) {
            if (const BoundAlias* alias = track.keys.empty() ? nullptr : unplayed(track.target)) {
                const float offset = evaluate(track, sample.time).value_or(0) - track.rest;
                spread_alias(*alias, offset * sample.weight, on_target, on_macro);
            }
        }
    }
    if (layer.buffer != nullptr) {
        ++clip_pass;
        for (const MorphWeightBuffer::Entry& entry : layer.buffer->entries()) {
            if (const BoundAlias* alias = unplayed(entry.name)) {
                spread_alias(*alias, entry.weight - entry.rest, on_target, on_macro);
            }
        }
    }
}

}  // namespace

Result<void> EffectiveWeights::update(const MorphShapes& shapes, std::span<const AnimationLayer> layers) {
    LIKENESS_TRY(check_layers(layers));
    const auto& table = Access::targets(shapes.weights());
    if (table == table_ && (!table || nodes_.back().slots.size() == spare_slot_count(shapes))) {
        return evaluate_all(shapes, layers);
    }
    // A new layout is tried aside, so that a failure leaves the old weights and their spans as they were.
    EffectiveWeights next;
    next.table_ = table;
    next.revision_ = revision_ + 1;
    for (const std::vector<float>& values : Access::values(shapes.weights())) {
        next.nodes_.push_back({std::vector<Slot>(values.size()), values, next.revision_});
    }
    next.nodes_.push_back({std::vector<Slot>(spare_slot_count(shapes))});
    LIKENESS_TRY(next.evaluate_all(shapes, layers));
    *this = std::move(next);
    return {};
}

/// Sums into each slot's `posed`: the layers first, since an overriding one fades only those below it; then the raw
/// weights; then the driven terms, which read both.
Result<void> EffectiveWeights::evaluate_all(const MorphShapes& shapes, std::span<const AnimationLayer> layers) {
    const auto& raw = Access::values(shapes.weights());
    if (!table_) {
        return {};
    }
    assert(raw.size() + 1 == nodes_.size());
    for (Node& node : nodes_) {
        for (Slot& slot : node.slots) {
            slot.posed = 0;
        }
    }
    for (const AnimationLayer& layer : layers) {
        ++layer_pass_;
        gather_aliases(shapes, layer, nodes_, layer_pass_, clip_pass_);
        play(*table_, layer);
    }
    for (std::size_t node = 0; node < raw.size(); ++node) {
        for (std::size_t i = 0; i < raw[node].size(); ++i) {
            nodes_[node].slots[i].posed += raw[node][i];
        }
    }
    drive(shapes);
    return publish();
}

NodeWeights EffectiveWeights::of_node(NodeId node) const {
    const std::uint32_t place = table_ ? table_->find_node(node) : no_index;
    return place == no_index ? NodeWeights{} : NodeWeights{nodes_[place].weights, nodes_[place].revision};
}

void EffectiveWeights::add_to_layer(const TargetTable& table, std::string_view target, std::optional<NodeId> node,
                                    float offset) {
    const std::uint32_t found = table.find(target);
    if (found == no_index) {
        return;
    }
    for (const WeightSlot place : table.slots[found]) {
        Slot& slot = nodes_[place.node].slots[place.index];
        const NodeId own = table.nodes[place.node];
        const bool for_another_node =
            node && *node != own && !(*node < table.first_added_node && own >= table.first_added_node);
        // Away from home a clip has a track of this name for each of its own nodes, and only the first plays.
        const bool played = slot.clip_pass == clip_pass_;
        if (for_another_node || played) {
            continue;
        }
        gather(slot, offset, layer_pass_);
        slot.clip_pass = clip_pass_;
    }
}

/// Gathers the layer's clips and buffer in `layer`, then folds that into `posed` on the slots that it reached.
void EffectiveWeights::play(const TargetTable& table, const AnimationLayer& layer) {
    for (const ClipSample& sample : layer.clips) {
        ++clip_pass_;
        const bool at_home = sample.clip->home == table.fingerprint;
        for (const WeightTrack& track : sample.clip->tracks) {
            if (const auto value = evaluate(track, sample.time)) {
                add_to_layer(table, track.target, at_home ? track.node : std::nullopt,
                             (*value - track.rest) * sample.weight);
            }
        }
    }
    if (layer.buffer != nullptr) {
        ++clip_pass_;
        for (const MorphWeightBuffer::Entry& entry : layer.buffer->entries()) {
            add_to_layer(table, entry.name, std::nullopt, entry.weight - entry.rest);
        }
    }
    const float kept = layer.mode == LayerMode::override ? 1 - layer.weight : 1;
    for (Node& node : nodes_) {
        for (Slot& slot : node.slots) {
            if (slot.layer_pass == layer_pass_) {
                slot.posed = slot.posed * kept + slot.layer * layer.weight;
            }
        }
    }
}

void EffectiveWeights::drive(const MorphShapes& shapes) {
    const auto posed = [&](std::uint32_t target) {
        if (target == no_index) {
            return 0.0F;
        }
        const WeightSlot first = table_->slots[target].front();
        return nodes_[first.node].slots[first.index].posed;
    };
    const auto macro = [&](std::uint32_t index) {
        return Access::macros(shapes)[index] + nodes_.back().slots[index].posed;
    };
    for (const Driver& driver : Access::parameters(shapes).drivers) {
        float term = driver.scale;
        for (const auto& [source, points] : driver.inputs) {
            term *=
                evaluate_curve(points, source.macro != no_index ? macro(source.macro)
                                                                : posed(source.positive) - posed(source.negative));
        }
        for (const WeightSlot place : table_->slots[driver.target]) {
            nodes_[place.node].slots[place.index].posed += term;
        }
    }
}

/// Checks every sum before it copies any. A node's revision grows only if one of its weights differs.
Result<void> EffectiveWeights::publish() {
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
        for (std::size_t i = 0; i < nodes_[node].weights.size(); ++i) {
            if (!std::isfinite(nodes_[node].slots[i].posed)) {
                return invalid("animation or drivers make the weight of ",
                               quote(table_->names[table_->owners[node][i]]), " too large or not a number");
            }
        }
    }
    ++revision_;
    for (Node& node : nodes_) {
        for (std::size_t i = 0; i < node.weights.size(); ++i) {
            if (node.weights[i] != node.slots[i].posed) {
                node.weights[i] = node.slots[i].posed;
                node.revision = revision_;
            }
        }
    }
    return {};
}

}  // namespace likeness
