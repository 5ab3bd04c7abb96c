#include <likeness/core/effective_weights.hpp>

#include "core/sliders/parameter_table.hpp"
#include "core/support/access.hpp"
#include "core/support/errors.hpp"

#include <cmath>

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

}  // namespace

Result<void> EffectiveWeights::update(const MorphShapes& shapes, std::span<const AnimationLayer> layers) {
    LIKENESS_TRY(check_layers(layers));
    const auto& raw = Access::values(shapes.weights());
    if (const auto& table = Access::targets(shapes.weights()); table != table_) {
        table_ = table;
        ++revision_;
        nodes_.clear();
        for (const std::vector<float>& values : raw) {
            nodes_.push_back({std::vector<Slot>(values.size()), values, revision_});
        }
    }
    if (!table_) {
        return {};
    }
    for (Node& node : nodes_) {
        for (Slot& slot : node.slots) {
            slot.posed = 0;
        }
    }
    for (const AnimationLayer& layer : layers) {
        play(*table_, layer);
    }
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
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
        if ((node && *node != table.nodes[place.node]) || slot.clip_pass == clip_pass_) {
            continue;
        }
        slot.layer = (slot.layer_pass == layer_pass_ ? slot.layer : 0) + offset;
        slot.layer_pass = layer_pass_;
        slot.clip_pass = clip_pass_;
    }
}

void EffectiveWeights::play(const TargetTable& table, const AnimationLayer& layer) {
    ++layer_pass_;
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
    for (const Driver& driver : Access::parameters(shapes).drivers) {
        float term = driver.scale;
        for (const auto& [source, points] : driver.inputs) {
            term *=
                evaluate_curve(points, source.macro != no_index ? Access::macros(shapes)[source.macro]
                                                                : posed(source.positive) - posed(source.negative));
        }
        for (const WeightSlot place : table_->slots[driver.target]) {
            nodes_[place.node].slots[place.index].posed += term;
        }
    }
}

Result<void> EffectiveWeights::publish() {
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
        for (std::size_t i = 0; i < nodes_[node].slots.size(); ++i) {
            if (!std::isfinite(nodes_[node].slots[i].posed)) {
                return invalid("animation or drivers make the weight of ",
                               quote(table_->names[table_->owners[node][i]]), " too large or not a number");
            }
        }
    }
    ++revision_;
    for (Node& node : nodes_) {
        for (std::size_t i = 0; i < node.slots.size(); ++i) {
            if (node.weights[i] != node.slots[i].posed) {
                node.weights[i] = node.slots[i].posed;
                node.revision = revision_;
            }
        }
    }
    return {};
}

}  // namespace likeness
