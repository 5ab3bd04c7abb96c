#pragma once

#include "core/motion/posture.hpp"

#include <numbers>

// The library's motion. A phase runs from 0 to 1 through a loop, and any other value wraps.
namespace likeness::detail {

inline constexpr float idle_seconds = 12;
inline constexpr float walk_seconds = 1.1F;
inline constexpr float wave_seconds = 3.6F;

[[nodiscard]] Posture idle_posture(const Figure& figure, float phase);
[[nodiscard]] Posture walk_posture(const Figure& figure, float phase);
[[nodiscard]] Posture wave_posture(const Figure& figure, float phase);

/// At ease, with the weight on the left leg at 1 and on the right at -1.
[[nodiscard]] Posture standing_posture(float weight);

[[nodiscard]] Posture relaxed_posture(const Figure& figure, float phase);
[[nodiscard]] Posture confident_posture(const Figure& figure, float phase);
[[nodiscard]] Posture hero_posture(const Figure& figure, float phase);
[[nodiscard]] Posture ready_posture(const Figure& figure, float phase);
[[nodiscard]] Posture cheer_posture(const Figure& figure, float phase);
[[nodiscard]] Posture shrug_posture(const Figure& figure, float phase);

/// A cosine that is 1 at whole phases.
[[nodiscard]] inline float cycle(float phase) {
    return std::cos(2 * std::numbers::pi_v<float> * phase);
}

}  // namespace likeness::detail
