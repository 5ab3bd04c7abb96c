#pragma once

#include "render/camera.hpp"

#include <likeness/core/effective_weights.hpp>
#include <likeness/core/skeleton.hpp>

#include <array>

namespace likeness::app {

enum class View : std::uint8_t { front, side, three_quarter, face };
inline constexpr std::array<std::string_view, 4> view_names{"front", "side", "three-quarter", "face"};

/// A character as it stands. It only views what it is given.
struct Subject {
    const Model& model;
    const Appearance& appearance;
    const EffectiveWeights& weights;
    const BindPose* pose = nullptr;  // Null at rest.
    const Bounds* reach = nullptr;   // All that it passes through as it moves. Null for this pose alone.
};

[[nodiscard]] Bounds bounds_of(const Subject& subject);
/// What that view must hold.
[[nodiscard]] Bounds bounds_for(const Subject& subject, View view);

/// `turn` is in radians: the camera goes round as if the character had turned that far to its left.
[[nodiscard]] Camera camera_for(const Subject& subject, View view, float aspect, float turn = 0);

/// True for what lies on or about a head, and is not much larger.
[[nodiscard]] bool is_about(const Bounds& head, const Bounds& region);
/// What to look at while a region changes: the whole head for any part of it.
[[nodiscard]] Bounds surroundings_of(const Subject& subject, const Bounds& region);
/// Of what a group of sliders moves most.
[[nodiscard]] Bounds bounds_moved_by(const Subject& subject, std::string_view group);
/// The surroundings of that.
[[nodiscard]] Bounds focus_of(const Subject& subject, std::string_view group);

}  // namespace likeness::app
