#pragma once

#include <likeness/core/appearance.hpp>
#include <likeness/core/effective_weights.hpp>
#include <likeness/core/model.hpp>

#include <string>
#include <vector>

// These calls take an appearance and weights of the given model; weights that are missing count as 0. They work
// from the float deltas, allocate, and are safe from many threads.
namespace likeness {

struct Measurement {
    std::string name;
    float meters = 0;
};

/// "height", then those that the controls define, in the rest pose. Unless the controls define it, height is
/// the vertical extent of what is visible, less any add-ons.
[[nodiscard]] std::vector<Measurement> measure(const Model& model, const Appearance& appearance,
                                               const EffectiveWeights& weights);

/// Of what is visible, in the scene's space and the rest pose.
[[nodiscard]] Bounds visible_bounds(const Model& model, const Appearance& appearance,
                                    const EffectiveWeights& weights);

}  // namespace likeness
