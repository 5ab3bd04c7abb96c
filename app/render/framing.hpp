#pragma once

#include "render/camera.hpp"

#include <likeness/core/effective_weights.hpp>

#include <array>

namespace likeness::app {

enum class View : std::uint8_t { front, side, three_quarter, face };
inline constexpr std::array<std::string_view, 4> view_names{"front", "side", "three-quarter", "face"};

/// A character as it stands. It views all three.
struct Subject {
    const Model& model;
    const Appearance& appearance;
    const EffectiveWeights& weights;
};

[[nodiscard]] Camera camera_for(const Subject& subject, View view, float aspect);

/// What to look at while editing a group of sliders: the whole head for any part of it.
[[nodiscard]] Bounds focus_of(const Subject& subject, std::string_view group);

}  // namespace likeness::app
