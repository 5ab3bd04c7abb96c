#include <likeness/core/appearance.hpp>

#include <algorithm>

namespace likeness {
namespace {

// Setting fails only for a name that the new model lacks, and so has no use for.
void carry_shapes(const MorphShapes& from, MorphShapes& to) {
    std::vector<NamedValue> macros;
    for (const AppearanceParameter& parameter : from.parameters()) {
        if (parameter.positive.empty() && to.contains(parameter.name)) {
            macros.push_back({parameter.name, *from.get(parameter.name)});
        }
    }
    static_cast<void>(to.set_all(macros));
    const MorphWeights& weights = from.weights();
    for (const std::string& target : weights.names()) {
        // Nodes that start at different weights stay so until the target is set.
        const auto is_set = [&](const TargetBinding& binding) {
            return weights.of_node(binding.node)[binding.index] != binding.initial;
        };
        if (to.weights().contains(target) && (*weights.get(target) != *to.weights().get(target) ||
                                              std::ranges::any_of(weights.bindings(target), is_set))) {
            static_cast<void>(to.weights().set(target, *weights.get(target)));
        }
    }
}

}  // namespace

Appearance carry_over(const Appearance& look, const Appearance& defaults) {
    Appearance carried = defaults;
    carry_shapes(look.shapes(), carried.shapes());
    for (const ColorSlot& slot : look.color_slots()) {
        static_cast<void>(carried.set_color(slot.name, *look.color(slot.name)));
    }
    for (const ColorSlot& slot : carried.color_slots()) {
        if (!slot.same_as.empty() && !look.color(slot.name)) {
            static_cast<void>(carried.set_color(slot.name, *carried.color(slot.same_as)));
        }
    }
    for (const PartSlot& slot : look.part_slots()) {
        static_cast<void>(carried.set_part(slot.name, (*look.part(slot.name))->name));
    }
    return carried;
}

}  // namespace likeness
