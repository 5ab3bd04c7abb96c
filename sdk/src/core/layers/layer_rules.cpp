#include "core/layers/layer_rules.hpp"

#include "core/sliders/parameter_table.hpp"

#include <algorithm>

namespace likeness::detail {
namespace {

/// A target stands in for its slider, which an add-on may since have paired and so renamed.
float layer_input(const std::string& name, const MorphShapes& shapes) {
    if (shapes.contains(name)) {
        return *shapes.get(name);
    }
    return shapes.weights().contains(name) ? *shapes.weights().get(name) : 0;
}

}  // namespace

std::vector<std::string> inputs_of(const TextureLayer& layer) {
    std::vector<std::string> names{layer.opacity.parameter};
    for (const DriverCurve& curve : layer.opacity_by) {
        names.push_back(curve.parameter);
    }
    if (const auto& place = layer.place) {
        names.insert(names.end(), {place->center[0].parameter, place->center[1].parameter, place->size[0].parameter,
                                   place->size[1].parameter, place->turn.parameter, place->scale.parameter});
    }
    std::erase(names, "");
    return names;
}

NameSet inputs_of_layers_alone(const Controls& controls) {
    NameSet names;
    for (const TextureLayer& layer : controls.layers) {
        const std::vector<std::string> inputs = inputs_of(layer);
        names.insert(inputs.begin(), inputs.end());
    }
    const auto drop = [&](const std::vector<DriverCurve>& curves) {
        for (const DriverCurve& curve : curves) {
            names.erase(curve.parameter);
        }
    };
    for (const DrivenTarget& driven : controls.driven) {
        drop(driven.by);
    }
    for (const PartSlot& slot : controls.parts) {
        for (const PartChoice& choice : slot.choices) {
            drop(choice.odds_by);
        }
    }
    for (const ColorSlot& slot : controls.colors) {
        for (const ColorOdds& odds : slot.odds) {
            drop(odds.odds_by);
        }
    }
    for (const auto& members : controls.sums) {
        for (const std::string& member : members) {
            names.erase(member);
        }
    }
    return names;
}

bool is_worn(const TextureLayer& layer, const Appearance& appearance) {
    return std::ranges::all_of(layer.with, [&](const LayerCondition& condition) {
        const auto chosen = appearance.part(condition.part);
        return chosen && std::ranges::find(condition.choices, (*chosen)->name) != condition.choices.end();
    });
}

float opacity_of(const TextureLayer& layer, const Appearance& appearance) {
    if (!is_worn(layer, appearance)) {
        return 0;
    }
    float opacity = value_of(layer.opacity, appearance);
    for (const DriverCurve& curve : layer.opacity_by) {
        opacity *= evaluate_curve(curve.points, layer_input(curve.parameter, appearance.shapes()));
    }
    return opacity > 0 ? std::min(opacity, 1.0F) : 0;  // Also for a product that is not a number.
}

float value_of(const LayerNumber& number, const Appearance& appearance) {
    return number.parameter.empty() ? number.value : layer_input(number.parameter, appearance.shapes());
}

glm::vec2 value_of(const std::array<LayerNumber, 2>& numbers, const Appearance& appearance) {
    return {value_of(numbers[0], appearance), value_of(numbers[1], appearance)};
}

glm::vec2 size_of(const LayerPlace& place, const Appearance& appearance) {
    return value_of(place.size, appearance) * value_of(place.scale, appearance);
}

}  // namespace likeness::detail
