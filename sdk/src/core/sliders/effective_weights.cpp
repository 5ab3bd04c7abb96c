#include <likeness/core/effective_weights.hpp>

#include "core/blend/kernel.hpp"
#include "core/sliders/layer_sums.hpp"
#include "core/support/access.hpp"
#include "core/support/errors.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace likeness {
using namespace detail;

/// Each weight is animation plus its raw weight, plus any driven term. An update finds which of those changed, and
/// sums the slots that they reach.
class detail::WeightState {
public:
    WeightState(const MorphShapes& shapes, std::uint64_t revision)
        : table_(Access::targets(shapes.weights())),
          cache_(Access::parameter_cache(shapes)),
          layout_(*table_, Access::parameters(shapes), Access::macros(shapes).size()),
          animation_(layout_),
          raw_(layout_.first_alias),
          driven_(layout_.firsts.back()),
          weights_(layout_.firsts.back()),
          revisions_(table_->nodes.size(), revision),
          inputs_(graph().inputs.size(), std::numeric_limits<float>::quiet_NaN()),
          factors_(graph().curves.size(), std::numeric_limits<float>::quiet_NaN()),
          changed_(layout_.size),
          changed_drivers_(layout_.parameters->drivers.size()),
          revision_(revision) {
        for (std::uint32_t node = 0; node < table_->nodes.size(); ++node) {
            nodes_.resize(layout_.firsts[node + 1], node);
        }
    }

    [[nodiscard]] bool suits(const MorphShapes& shapes) const {
        return Access::targets(shapes.weights()) == table_ && Access::parameter_cache(shapes) == cache_;
    }
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    /// After a failure the slots stay listed, so the next update sums them again.
    Result<void> update(const MorphShapes& shapes, std::span<const AnimationLayer> layers) {
        const auto& values = Access::values(shapes.weights());
        const bool edited =
            std::exchange(digest_, Access::digest(shapes.weights())) != Access::digest(shapes.weights());
        for (std::size_t node = 0; node < values.size() && edited; ++node) {
            take_raw(values[node], layout_.firsts[node]);
        }
        take_raw(Access::macros(shapes), layout_.firsts.back());
        animation_.play(layout_, layers, changed_);
        if (changed_.members().empty() && has_driven_) {
            return {};
        }
        has_driven_ = true;
        drive();
        return publish();
    }

    [[nodiscard]] NodeWeights of_node(NodeId node) const {
        const std::uint32_t place = table_->find_node(node);
        return place == no_index
                   ? NodeWeights{}
                   : NodeWeights{{weights_.data() + layout_.firsts[place], table_->owners[place].size()},
                                 revisions_[place]};
    }

private:
    [[nodiscard]] const DriverGraph& graph() const { return layout_.parameters->graph; }
    [[nodiscard]] float posed(std::uint32_t slot) const { return animation_[slot] + raw_[slot]; }

    void take_raw(std::span<const float> values, std::uint32_t first) {
        std::array<std::uint64_t, 16> differing;
        for (std::size_t start = 0; start < values.size(); start += 64 * differing.size()) {
            const std::size_t count = std::min(values.size() - start, 64 * differing.size());
            const bool any = compare_weights(&values[start], &raw_[first + start], count, differing.data());
            for (std::size_t word = 0; any && 64 * word < count; ++word) {
                for (std::uint64_t left = differing[word]; left != 0; left &= left - 1) {
                    const std::size_t index = start + 64 * word + static_cast<std::size_t>(std::countr_zero(left));
                    raw_[first + index] = values[index];
                    changed_.insert(first + static_cast<std::uint32_t>(index));
                }
            }
        }
    }

    [[nodiscard]] float value_of(const ValueSource& source) const {
        const auto of_target = [&](std::uint32_t target) {
            return target == no_index ? 0.0F : posed(layout_.at(table_->slots[target].front()));
        };
        return source.macro != no_index ? posed(layout_.firsts.back() + source.macro)
                                        : of_target(source.positive) - of_target(source.negative);
    }

    void drive() {
        for (std::size_t input = 0; input < inputs_.size(); ++input) {
            const float value = value_of(graph().inputs[input].source);
            if (std::exchange(inputs_[input], value) == value) {
                continue;
            }
            for (const std::uint32_t curve : graph().inputs[input].curves) {
                const float factor = evaluate_curve(graph().curves[curve].points, value);
                if (std::exchange(factors_[curve], factor) != factor) {
                    std::ranges::for_each(graph().curves[curve].drivers,
                                          [&](auto each) { changed_drivers_.insert(each); });
                }
            }
        }
        for (const std::uint32_t index : changed_drivers_.members()) {
            const Driver& driver = layout_.parameters->drivers[index];
            float term = driver.scale;
            for (const std::uint32_t curve : graph().curves_of[index]) {
                term *= factors_[curve];
            }
            for (const WeightSlot place : table_->slots[driver.target]) {
                if (std::exchange(driven_[layout_.at(place)], term) != term) {
                    changed_.insert(layout_.at(place));
                }
            }
        }
        changed_drivers_.clear();
    }

    /// Checks every sum before it copies any. A node's revision grows only if one of its weights differs.
    Result<void> publish() {
        for (const std::uint32_t slot : changed_.members()) {
            if (slot < weights_.size() && !std::isfinite(posed(slot) + driven_[slot])) {
                const std::size_t node = nodes_[slot];
                return invalid("animation or drivers make the weight of ",
                               quote(table_->names[table_->owners[node][slot - layout_.firsts[node]]]),
                               " too large or not a number");
            }
        }
        ++revision_;
        for (const std::uint32_t slot : changed_.members()) {
            if (slot < weights_.size() && weights_[slot] != posed(slot) + driven_[slot]) {
                weights_[slot] = posed(slot) + driven_[slot];
                revisions_[nodes_[slot]] = revision_;
            }
        }
        changed_.clear();
        return {};
    }

    std::shared_ptr<const TargetTable> table_;
    std::shared_ptr<const ParameterCache> cache_;
    SlotLayout layout_;
    LayerSums animation_;
    std::vector<float> raw_;  // By slot, like the next three.
    std::vector<std::uint32_t> nodes_;
    std::vector<float> driven_;
    std::vector<float> weights_;
    std::vector<std::uint64_t> revisions_;  // By node.
    std::vector<float> inputs_;             // As the graph has them, like the next.
    std::vector<float> factors_;
    IndexSet changed_;
    IndexSet changed_drivers_;
    std::uint64_t revision_;
    std::uint64_t digest_ = 0;  // Of the raw weights.
    bool has_driven_ = false;
};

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

EffectiveWeights::EffectiveWeights() = default;
EffectiveWeights::EffectiveWeights(const EffectiveWeights& other)
    : state_(other.state_ ? std::make_unique<WeightState>(*other.state_) : nullptr), revision_(other.revision_) {}
EffectiveWeights::EffectiveWeights(EffectiveWeights&& other) noexcept = default;
EffectiveWeights& EffectiveWeights::operator=(EffectiveWeights&& other) noexcept = default;
EffectiveWeights::~EffectiveWeights() = default;

EffectiveWeights& EffectiveWeights::operator=(const EffectiveWeights& other) {
    if (!state_ || !other.state_) {
        *this = EffectiveWeights(other);
    } else if (this != &other) {
        *state_ = *other.state_;  // Which need not allocate.
    }
    return *this;
}

Result<void> EffectiveWeights::update(const MorphShapes& shapes, std::span<const AnimationLayer> layers) {
    LIKENESS_TRY(check_layers(layers));
    if (state_ && state_->suits(shapes)) {
        return state_->update(shapes, layers);
    }
    revision_ = (state_ ? state_->revision() : revision_) + 1;
    // A new layout is tried aside, so that a failure leaves the old weights and their spans as they were.
    auto next = Access::targets(shapes.weights()) ? std::make_unique<WeightState>(shapes, revision_) : nullptr;
    if (next) {
        LIKENESS_TRY(next->update(shapes, layers));
    }
    state_ = std::move(next);
    return {};
}

NodeWeights EffectiveWeights::of_node(NodeId node) const {
    return state_ ? state_->of_node(node) : NodeWeights{};
}

}  // namespace likeness
