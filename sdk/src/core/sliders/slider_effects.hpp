#pragma once

#include <likeness/core/effective_weights.hpp>

#include "core/sliders/parameter_table.hpp"

namespace likeness::detail {

struct WeightChange {
    std::uint32_t node = 0;
    std::uint32_t target = 0;
    float amount = 0;
};

/// What moving one slider of a model's appearance does to the effective weights.
class SliderEffects {
public:
    /// `shapes` must outlive this.
    explicit SliderEffects(const MorphShapes& shapes);

    /// True if the slider moves its own targets and nothing else.
    [[nodiscard]] bool is_direct(std::size_t parameter) const;
    /// From the present look to the one with this value. For a direct slider it takes constant time.
    [[nodiscard]] std::vector<WeightChange> of_setting(std::size_t parameter, float value);
    /// Between the looks in which `sliders` all have one value, and all have the other.
    [[nodiscard]] std::vector<WeightChange> between(std::span<const AppearanceParameter* const> sliders, float from,
                                                    float to);

private:
    void evaluate(std::span<const AppearanceParameter* const> sliders, float value, EffectiveWeights& weights);
    [[nodiscard]] std::vector<WeightChange> differences() const;

    const MorphShapes& shapes_;
    const ParameterTable& table_;
    std::vector<bool> drives_;  // By target.
    MorphShapes trial_;
    EffectiveWeights before_;
    EffectiveWeights after_;
};

}  // namespace likeness::detail
