#pragma once

#include <likeness/core/animation.hpp>
#include <likeness/core/model.hpp>
#include <likeness/core/result.hpp>

#include <span>
#include <string_view>

// Clips for any humanoid (docs/motion.md). These allocate their results, and are safe from many threads.
namespace likeness {

/// Fails, naming the bones, unless the model has hips and both halves of each arm and leg.
[[nodiscard]] Result<void> require_humanoid(const Model& model);

/// The joint tracks of `clip`, which is one of `source`'s, remade for `model` under the same name: limbs point
/// where the source's do, it faces as `model` does, and its floor is y = 0. One result serves every look.
[[nodiscard]] Result<Clip> retarget(const Model& source, const Clip& clip, const Model& model);

/// "idle", "walk" and "wave", which loop, and then the still poses. The text is static.
[[nodiscard]] std::span<const std::string_view> library_clip_names();

/// One of those, for a humanoid. It plays on any look, but its arms clear the body of this one.
/// The walk stays in place: carry the character forward by library_walk_speed.
[[nodiscard]] Result<Clip> library_clip(std::string_view name, const Model& model, const Appearance& appearance);

/// In leg lengths a second; see Skeleton::leg_length.
inline constexpr float library_walk_speed = 1.3F;

}  // namespace likeness
