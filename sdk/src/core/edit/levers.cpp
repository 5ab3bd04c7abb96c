#include "core/edit/levers.hpp"

#include "core/sliders/slider_effects.hpp"
#include "core/support/access.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace likeness::detail {
namespace {

class LeverFinder {
public:
    LeverFinder(const Model& model, const Appearance& appearance)
        : shapes_(appearance.shapes()), effects_(shapes_) {
        for (std::uint32_t node = 0; node < model.nodes().size(); ++node) {
            visible_.push_back(model.nodes()[node].mesh != no_index && model.is_visible(appearance, node));
        }
    }

    Lever make(std::size_t index, const AppearanceParameter* twin) {
        const AppearanceParameter& parameter = shapes_.parameters()[index];
        const float value = shapes_.get(parameter.name).value_or(0);
        const bool pair = !parameter.negative.empty();
        Lever lever{&parameter, twin, pair && parameter.min <= 0 && parameter.max >= 0 ? 0 : value};
        auto& [down, up] = lever.sides;
        down.start = std::max(0.0F, lever.pivot - value);
        up.start = std::max(0.0F, value - lever.pivot);
        down.reach = std::max(down.start, lever.pivot - parameter.min);
        up.reach = std::max(up.start, parameter.max - lever.pivot);
        if (!effects_.is_direct(index) || (pair && lever.pivot != 0)) {
            probe(lever, down, -1);
            probe(lever, up, 1);
            return lever;
        }
        for (const AppearanceParameter* side : {&parameter, twin}) {
            if (side != nullptr) {
                add_target(down, pair ? side->negative : side->positive, pair ? 1.0F : -1.0F);
                add_target(up, side->positive, 1);
            }
        }
        return lever;
    }

private:
    void add_target(LeverSide& side, const std::string& target, float rate) const {
        for (const TargetBinding& binding : shapes_.weights().bindings(target)) {
            if (visible_[static_cast<std::size_t>(binding.node)]) {
                side.rates.push_back({static_cast<std::uint32_t>(binding.node), binding.index, rate});
            }
        }
    }

    /// Finds the rates by a small step.
    void probe(const Lever& lever, LeverSide& side, float direction) {
        const float step = std::min(side.reach, 0.02F * (lever.parameter->max - lever.parameter->min));
        if (step < 1e-4F) {
            side.reach = side.start;
            return;
        }
        const std::array sliders{lever.parameter, lever.twin};
        const auto moved = std::span(sliders).first(lever.twin == nullptr ? 1 : 2);
        for (const WeightChange& change : effects_.between(moved, lever.pivot, lever.pivot + direction * step)) {
            if (visible_[change.node]) {
                side.rates.push_back({change.node, change.target, change.amount / step});
            }
        }
    }

    const MorphShapes& shapes_;
    SliderEffects effects_;
    std::vector<bool> visible_;  // By node.
};

}  // namespace

bool is_held(const MorphShapes& shapes, const Locks& locks, const AppearanceParameter& parameter, bool with_twin) {
    if (locks.contains(parameter.name) || (with_twin && locks.contains(parameter.mirror))) {
        return true;
    }
    const ParameterTable& table = Access::parameters(shapes);
    const std::uint32_t sum = table.sources[table.by_name.at(parameter.name)].sum;
    const auto locked = [&](std::uint32_t member) { return locks.contains(table.names[member]); };
    return sum != no_index && std::ranges::any_of(table.sums[sum], locked);
}

std::vector<Lever> find_levers(const Model& model, const Appearance& appearance, const LeverRules& rules) {
    const MorphShapes& shapes = appearance.shapes();
    LeverFinder finder(model, appearance);
    std::vector<Lever> levers;
    for (std::size_t index = 0; index < shapes.parameters().size(); ++index) {
        const AppearanceParameter& parameter = shapes.parameters()[index];
        const AppearanceParameter* twin = rules.symmetric ? shapes.find(parameter.mirror) : nullptr;
        const bool held = is_held(shapes, *rules.locks, parameter, twin != nullptr);
        const bool unsuited = parameter.hidden || (parameter.expression && !rules.expressions) ||
                              (parameter.lopsided && rules.symmetric);
        if (!held && !unsuited && (twin == nullptr || twin > &parameter)) {
            levers.push_back(finder.make(index, twin));
        }
    }
    return levers;
}

std::vector<NamedValue> lever_values(std::span<const Lever> levers, std::span<const double> amounts,
                                     const MorphShapes& start) {
    std::vector<NamedValue> values;
    for (std::size_t i = 0; i < levers.size(); ++i) {
        const Lever& lever = levers[i];
        const auto& [down, up] = lever.sides;
        const double change = (amounts[2 * i + 1] - up.start) - (amounts[2 * i] - down.start);
        // Twins move by the same amount, so that any difference between them stays.
        for (const AppearanceParameter* side : {lever.parameter, lever.twin}) {
            if (side != nullptr && std::abs(change) > 1e-6) {
                const float before = start.get(side->name).value_or(0);
                const auto after = static_cast<float>(before + change);
                values.push_back(
                    {side->name, std::clamp(std::abs(after) < 1e-6F ? 0 : after, std::min(side->min, before),
                                            std::max(side->max, before))});
            }
        }
    }
    return values;
}

std::vector<std::vector<float>> target_sizes(const Model& model) {
    std::vector<std::vector<float>> sizes;
    for (const MorphMesh& mesh : model.meshes()) {
        auto& own = sizes.emplace_back();
        for (const MorphTarget& target : Access::draft(mesh).targets) {
            float sum = 0;
            for (const glm::vec3& delta : target.positions) {
                sum += glm::dot(delta, delta);
            }
            own.push_back(std::sqrt(sum));
        }
        // Where an add-on only follows the body, the body's own change says enough.
        if (const auto* targets = Access::deferred_targets(mesh)) {
            own.resize(targets->size());
        }
    }
    return sizes;
}

float lever_size(const Model& model, const std::vector<std::vector<float>>& sizes, const Lever& lever) {
    float largest = 0;
    for (const LeverSide& side : lever.sides) {
        float sum = 0;
        for (const WeightRate& rate : side.rates) {
            const float size = rate.rate * sizes[model.nodes()[rate.node].mesh][rate.target];
            sum += size * size;
        }
        largest = std::max(largest, std::sqrt(sum));
    }
    return largest;
}

}  // namespace likeness::detail
