#pragma once

#include <likeness/core/model.hpp>

namespace likeness::detail {

/// A target that turns the eyes.
struct GazeTarget {
    std::string name;
    glm::vec2 turn{0};  // In radians at weight 1: to the left, and up.
};

/// In radians: to either side, and up or down.
inline constexpr glm::vec2 usual_eye_reach(0.45F, 0.3F);

[[nodiscard]] std::vector<GazeTarget> find_gaze_targets(const Model& model);

}  // namespace likeness::detail
