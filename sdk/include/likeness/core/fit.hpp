#pragma once

#include <likeness/core/measure.hpp>
#include <likeness/core/model.hpp>
#include <likeness/core/result.hpp>
#include <likeness/core/variation.hpp>

#include <span>
#include <vector>

// Finds sliders, within their ranges, that meet a goal. `start` is an appearance of `model`.
// These take up to seconds, and are safe from many threads.
namespace likeness {

struct ShapeFit {
    Appearance appearance;
    float remaining = 0;  ///< The root-mean-square distance left, as a share of that at the start.
};

/// Matches a sculpt or scan whose mesh nodes have the same vertices as some of the model's, taken by name or else
/// by vertex count, at its default weights. Left and right are fitted apart.
[[nodiscard]] Result<ShapeFit> fit_shape(const Model& model, const Appearance& start, const Model& goal,
                                         const Locks& locks = {});

struct MeasurementFit {
    Appearance appearance;
    std::vector<Measurement> achieved;  ///< One for each goal.
    bool reached = false;               ///< Every goal is met to 2 mm.
};

/// Stays symmetric, and leaves expressions alone.
[[nodiscard]] Result<MeasurementFit> fit_measurements(const Model& model, const Appearance& start,
                                                      std::span<const Measurement> goals, const Locks& locks = {});

}  // namespace likeness
