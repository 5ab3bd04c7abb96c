#pragma once

#include "render/camera.hpp"

#include <likeness/core/effective_weights.hpp>

#include <array>
#include <likeness/core/skeleton.hpp>

namespace likeness::app {

enum class View : std::uint8_t { front, side, three_quarter, face };
inline constexpr std::array<std::string_view, 4> view_names{"front", "side", "three-quarter", "face"};

/// A character as it stands. It views all four.
struct Subject {
    const Model& model;
    const Appearance& appearance;
    const EffectiveWeights& weights;
    const BindPose* pose = nullptr;  // Null at rest.
};

[[nodiscard]] Bounds bounds_of(const Subject& subject);

/// `turn` is in radians: the camera goes round as if the character had turned that far to its left.
[[nodiscard]] Camera camera_for(const Subject& subject, View view, float aspect, float turn = 0);

/// What to look at while editing a group of sliders: the whole head for any part of it.
[[nodiscard]] Bounds focus_of(const Subject& subject, std::string_view group);

}  // namespace likeness::app
