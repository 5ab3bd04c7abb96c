#include "core/sliders/slider_effects.hpp"

#include "core/support/access.hpp"

#include <algorithm>

namespace likeness::detail {

SliderEffects::SliderEffects(const MorphShapes& shapes)
    : shapes_(shapes), table_(Access::parameters(shapes)), drives_(shapes.weights().names().size()) {
    for (const Driver& driver : table_.drivers) {
        for (const DriverInput& input : driver.inputs) {
            if (input.source.positive != no_index) {
                drives_[input.source.positive] = true;
            }
        }
    }
}

bool SliderEffects::is_direct(std::size_t parameter) const {
    const ValueSource& source = table_.sources[parameter];
    if (source.macro != no_index || source.sum != no_index) {
        return false;
    }
    return !drives_[source.positive] && (source.negative == no_index || !drives_[source.negative]);
}

std::vector<WeightChange> SliderEffects::of_setting(std::size_t parameter, float value) {
    const AppearanceParameter* slider = &table_.parameters[parameter];
    if (!is_direct(parameter)) {
        evaluate({}, 0, before_);
        evaluate({&slider, 1}, value, after_);
        return differences();
    }
    std::vector<WeightChange> changes;
    const auto set_target = [&](const std::string& target, float weight) {
        for (const TargetBinding& binding : shapes_.weights().bindings(target)) {
            if (const float present = shapes_.weights().of_node(binding.node)[binding.index]; present != weight) {
                changes.push_back({static_cast<std::uint32_t>(binding.node), binding.index, weight - present});
            }
        }
    };
    set_target(slider->negative, std::max(-value, 0.0F));
    set_target(slider->positive, slider->negative.empty() ? value : std::max(value, 0.0F));
    return changes;
}

std::vector<WeightChange> SliderEffects::between(std::span<const AppearanceParameter* const> sliders, float from,
                                                 float to) {
    evaluate(sliders, from, before_);
    evaluate(sliders, to, after_);
    return differences();
}

/// A value that overflows a weight leaves `weights` as they were, which a solver then learns nothing from.
void SliderEffects::evaluate(std::span<const AppearanceParameter* const> sliders, float value,
                             EffectiveWeights& weights) {
    trial_ = shapes_;
    for (const AppearanceParameter* slider : sliders) {
        static_cast<void>(trial_.set(slider->name, value));
    }
    static_cast<void>(weights.update(trial_));
}

std::vector<WeightChange> SliderEffects::differences() const {
    std::vector<WeightChange> changes;
    for (const NodeId node : shapes_.weights().nodes()) {
        const auto from = before_.of_node(node).weights;
        const auto to = after_.of_node(node).weights;
        for (std::uint32_t target = 0; target < std::min(from.size(), to.size()); ++target) {
            if (to[target] != from[target]) {
                changes.push_back({static_cast<std::uint32_t>(node), target, to[target] - from[target]});
            }
        }
    }
    return changes;
}

}  // namespace likeness::detail
