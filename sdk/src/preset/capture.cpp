#include "core/sliders/appearance_slots.hpp"
#include "core/support/access.hpp"
#include "core/support/errors.hpp"
#include "core/support/name_map.hpp"
#include "preset/resolve.hpp"

#include <algorithm>
#include <cmath>

namespace likeness {
using namespace detail;

namespace {

float bound_weight(const MorphWeights& weights, const TargetBinding& binding) {
    return weights.of_node(binding.node)[binding.index];
}

/// False while nodes still have their own different defaults, which one saved number would flatten.
bool is_uniform(const MorphWeights& weights, const std::string& target) {
    const auto bindings = weights.bindings(target);
    return std::all_of(bindings.begin(), bindings.end(), [&](const TargetBinding& binding) {
        return bound_weight(weights, binding) == bound_weight(weights, bindings.front());
    });
}

void capture_shapes(const MorphShapes& shapes, Preset& preset) {
    const MorphWeights& weights = shapes.weights();
    for (const AppearanceParameter& parameter : shapes.parameters()) {
        const float value = shapes.get(parameter.name).value_or(0);
        if ((value != 0 || parameter.default_value != 0) && std::isfinite(value) &&
            is_uniform(weights, parameter.negative) && is_uniform(weights, parameter.positive)) {
            preset.parameters.push_back({parameter.name, value});
            if (!parameter.negative.empty()) {
                preset.pairs.push_back({parameter.name, parameter.negative, parameter.positive});
            }
        }
    }
    MorphShapes replayed = shapes;
    replayed.reset();
    static_cast<void>(replayed.set_all(preset.parameters));  // Its own names and finite values cannot fail.
    for (const std::string& target : weights.names()) {
        const auto bindings = weights.bindings(target);
        if (std::any_of(bindings.begin(), bindings.end(), [&](const TargetBinding& binding) {
                return bound_weight(weights, binding) != bound_weight(replayed.weights(), binding);
            })) {
            preset.weights.push_back({target, bound_weight(weights, bindings.front())});
        }
    }
}

/// Adds entries, each replacing any of its name.
template <class Entry>
void overlay(std::vector<Entry>& entries, const std::vector<Entry>& added) {
    NameMap<std::size_t> places;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        places.emplace(entries[i].name, i);
    }
    for (const Entry& entry : added) {
        if (const auto [place, fresh] = places.emplace(entry.name, entries.size()); fresh) {
            entries.push_back(entry);
        } else {
            entries[place->second] = entry;
        }
    }
}

void keep_leftovers(ResolvedPreset resolved, const Appearance& appearance, Preset& preset) {
    Preset& leftover = resolved.leftover;
    // A pinned value whose name now means other targets is kept under the target that it meant.
    NameMap<const PairPin*> displaced;
    for (const PairPin& pin : leftover.pairs) {
        if (appearance.shapes().contains(pin.name)) {
            displaced.emplace(pin.name, &pin);
        }
    }
    std::erase_if(leftover.parameters, [&](const NamedValue& entry) {
        const auto pin = displaced.find(entry.name);
        if (pin != displaced.end()) {
            leftover.weights.push_back(
                {entry.value < 0 ? pin->second->negative : pin->second->positive, std::abs(entry.value)});
        }
        return pin != displaced.end();
    });
    std::erase_if(leftover.pairs, [&](const PairPin& pin) { return displaced.contains(pin.name); });
    // A choice that the model lacks is kept until the user makes another.
    Appearance opened = appearance;
    opened.reset();
    static_cast<void>(apply_resolved({.parts = resolved.usable.parts}, opened));  // They are its own.
    std::erase_if(leftover.parts, [&](const TextValue& entry) {
        const auto slots = appearance.part_slots();
        return std::any_of(slots.begin(), slots.end(), [&](const PartSlot& slot) {
            return slot.name == entry.name && (*appearance.part(slot.name))->name != slot.default_choice &&
                   *appearance.part(slot.name) != *opened.part(slot.name);
        });
    });
    overlay(preset.parameters, leftover.parameters);
    overlay(preset.pairs, leftover.pairs);
    overlay(preset.weights, leftover.weights);
    overlay(preset.colors, leftover.colors);
    overlay(preset.parts, leftover.parts);
}

}  // namespace

Preset capture_preset(const Appearance& appearance, std::span<const Preset> loaded) {
    Preset preset;
    capture_shapes(appearance.shapes(), preset);
    for (const ColorSlot& slot : appearance.color_slots()) {
        const Color color = *appearance.color(slot.name);
        const bool implied =
            slot.default_color == color && (slot.same_as.empty() || *appearance.color(slot.same_as) == color);
        if (!implied || !Access::slots(appearance).added.colors.contains(slot.name)) {
            preset.colors.push_back({slot.name, color});
        }
    }
    for (const PartSlot& slot : appearance.part_slots()) {
        preset.parts.push_back({slot.name, (*appearance.part(slot.name))->name});
    }
    for (const Preset& source : loaded) {
        preset.name = source.name.empty() ? preset.name : source.name;
        overlay(preset.unknown_keys, source.unknown_keys);
        if (auto resolved = resolve_preset(source, appearance)) {
            keep_leftovers(std::move(*resolved), appearance, preset);
        }
    }
    return preset;
}

}  // namespace likeness
