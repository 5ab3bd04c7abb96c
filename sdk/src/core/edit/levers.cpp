#include "core/edit/levers.hpp"

#include "core/sliders/parameter_table.hpp"
#include "core/support/access.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace likeness::detail {
namespace {

class LeverFinder {
public:
    LeverFinder(const Model& model, const Appearance& appearance)
        : shapes_(appearance.shapes()),
          table_(Access::parameters(shapes_)),
          drives_(shapes_.weights().names().size()) {
        for (const Driver& driver : table_.drivers) {
            for (const DriverInput& input : driver.inputs) {
                if (input.source.positive != no_index) {
                    drives_[input.source.positive] = true;
                }
            }
        }
        for (std::uint32_t node = 0; node < model.nodes().size(); ++node) {
            visible_.push_back(model.nodes()[node].mesh != no_index && model.is_visible(appearance, node));
        }
    }

    Lever make(std::size_t index, const AppearanceParameter* twin) {
        const AppearanceParameter& parameter = table_.parameters[index];
        const ValueSource& source = table_.sources[index];
        const float value = shapes_.get(parameter.name).value_or(0);
        const bool pair = source.negative != no_index;
        const bool direct = source.macro == no_index && source.sum == no_index && !drives_[source.positive] &&
                            !(pair && drives_[source.negative]);
        Lever lever{&parameter, twin, pair && parameter.min <= 0 && parameter.max >= 0 ? 0 : value};
        auto& [down, up] = lever.sides;
        down.start = std::max(0.0F, lever.pivot - value);
        up.start = std::max(0.0F, value - lever.pivot);
        down.reach = std::max(down.start, lever.pivot - parameter.min);
        up.reach = std::max(up.start, parameter.max - lever.pivot);
        if (!direct || (pair && lever.pivot != 0)) {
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
            if (visible_[binding.node]) {
                side.rates.push_back({static_cast<std::uint32_t>(binding.node), binding.index, rate});
            }
        }
    }

    void evaluate(const Lever& lever, float value, EffectiveWeights& weights) {
        trial_ = shapes_;
        for (const AppearanceParameter* side : {lever.parameter, lever.twin}) {
            static_cast<void>(side == nullptr || trial_.set(side->name, value));
        }
        static_cast<void>(weights.update(trial_));
    }

    /// Finds the rates by a small step.
    void probe(const Lever& lever, LeverSide& side, float direction) {
        const float step = std::min(side.reach, 0.02F * (lever.parameter->max - lever.parameter->min));
        if (step < 1e-4F) {
            side.reach = side.start;
            return;
        }
        evaluate(lever, lever.pivot, before_);
        evaluate(lever, lever.pivot + direction * step, after_);
        for (std::uint32_t node = 0; node < visible_.size(); ++node) {
            const auto from = before_.of_node(node).weights;
            const auto to = after_.of_node(node).weights;
            for (std::uint32_t target = 0; visible_[node] && target < std::min(from.size(), to.size()); ++target) {
                if (to[target] != from[target]) {
                    side.rates.push_back({node, target, (to[target] - from[target]) / step});
                }
            }
        }
    }

    const MorphShapes& shapes_;
    const ParameterTable& table_;
    std::vector<bool> drives_;   // By target.
    std::vector<bool> visible_;  // By node.
    MorphShapes trial_;
    EffectiveWeights before_;
    EffectiveWeights after_;
};

}  // namespace

std::vector<Lever> find_levers(const Model& model, const Appearance& appearance, const LeverRules& rules) {
    const MorphShapes& shapes = appearance.shapes();
    const ParameterTable& table = Access::parameters(shapes);
    const auto locked = [&](std::uint32_t member) { return rules.locks->contains(table.names[member]); };
    LeverFinder finder(model, appearance);
    std::vector<Lever> levers;
    for (std::uint32_t index = 0; index < table.parameters.size(); ++index) {
        const AppearanceParameter& parameter = table.parameters[index];
        const AppearanceParameter* twin = rules.symmetric ? shapes.find(parameter.mirror) : nullptr;
        const std::uint32_t sum = table.sources[index].sum;
        const bool held = locked(index) || (twin != nullptr && rules.locks->contains(twin->name)) ||
                          (sum != no_index && std::any_of(table.sums[sum].begin(), table.sums[sum].end(), locked));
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
        for (const MorphTarget& target : mesh.source().targets) {
            float sum = 0;
            for (const glm::vec3& delta : target.positions) {
                sum += glm::dot(delta, delta);
            }
            own.push_back(std::sqrt(sum));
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
