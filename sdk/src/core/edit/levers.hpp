#pragma once

#include <likeness/core/effective_weights.hpp>
#include <likeness/core/model.hpp>
#include <likeness/core/variation.hpp>

#include <array>

namespace likeness::detail {

/// How fast one effective weight changes.
struct WeightRate {
    std::uint32_t node = 0;
    std::uint32_t target = 0;
    float rate = 0;
};

/// One direction of a lever.
struct LeverSide {
    std::vector<WeightRate> rates;  // Per unit away from the pivot.
    float reach = 0;                // From the pivot to the end of the range.
    float start = 0;                // How far along it the slider is now.
};

/// A slider, or two linked twins, as a solver sees it: linear on each side of a pivot. A pair pivots at zero, so
/// that each side is true to its own target. Where drivers make it bend, it pivots at its present value.
struct Lever {
    const AppearanceParameter* parameter = nullptr;
    const AppearanceParameter* twin = nullptr;
    float pivot = 0;
    std::array<LeverSide, 2> sides;  // Down, then up.
};

struct LeverRules {
    const Locks* locks = nullptr;
    bool symmetric = true;
    bool expressions = false;
};

/// True if moving a slider of `shapes` would move a locked one: itself, its twin or another of its sum.
[[nodiscard]] bool is_held(const MorphShapes& shapes, const Locks& locks, const AppearanceParameter& parameter,
                           bool with_twin);

/// The levers of an appearance of `model`, which must outlive them.
[[nodiscard]] std::vector<Lever> find_levers(const Model& model, const Appearance& appearance,
                                             const LeverRules& rules);

/// The values that put levers at `amounts`, two for each, for those that move.
[[nodiscard]] std::vector<NamedValue> lever_values(std::span<const Lever> levers, std::span<const double> amounts,
                                                   const MorphShapes& start);

/// By mesh and target, the root of the sum of its squared position deltas: how much of the model it disturbs.
[[nodiscard]] std::vector<std::vector<float>> target_sizes(const Model& model);
/// The same for a lever's larger side.
[[nodiscard]] float lever_size(const Model& model, const std::vector<std::vector<float>>& sizes,
                               const Lever& lever);

}  // namespace likeness::detail
