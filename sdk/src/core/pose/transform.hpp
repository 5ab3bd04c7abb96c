#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>

namespace likeness::detail {

inline const glm::quat no_turn(1, 0, 0, 0);

/// A node's transform in the form that clips animate.
struct Transform {
    glm::vec3 translation{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};
};

/// Drops any shear. A mirror becomes a negative scale in x.
[[nodiscard]] Transform decompose(const glm::mat4& matrix);
[[nodiscard]] glm::mat4 compose(const Transform& transform);

/// The matrix's axes at unit length and right angles. They stay mirrored if they were.
[[nodiscard]] glm::mat3 unit_axes(const glm::mat3& matrix);
[[nodiscard]] glm::mat3 inverse_or_identity(const glm::mat3& matrix);
/// Of an affine transform. One that flattens space is taken to only move it.
[[nodiscard]] glm::mat4 invert(const glm::mat4& matrix);

/// outer * inner, where `inner` is affine. GLM's own product is a call, and does a third more.
[[nodiscard]] inline glm::mat4 chained(const glm::mat4& outer, const glm::mat4& inner) {
    const auto axis = [&](const glm::vec4& own) { return outer[0] * own.x + outer[1] * own.y + outer[2] * own.z; };
    return {axis(inner[0]), axis(inner[1]), axis(inner[2]), axis(inner[3]) + outer[3]};
}

[[nodiscard]] inline glm::vec3 origin_of(const glm::mat4& matrix) {
    return matrix[3];
}

/// glTF's order is x, y, z, w. Zero gives no turn.
[[nodiscard]] inline glm::quat to_rotation(const glm::vec4& value) {
    return glm::normalize(glm::quat(value.w, value.x, value.y, value.z));
}

[[nodiscard]] inline glm::vec4 to_value(const glm::quat& rotation) {
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

/// The least turn that points `from` along `to`. Neither need be of unit length; no turn if either is zero.
[[nodiscard]] glm::quat shortest_arc(const glm::vec3& from, const glm::vec3& to);

/// In radians, about the unit vector `axis`, between the parts of two vectors that are at right angles to it.
[[nodiscard]] float angle_about(const glm::vec3& axis, const glm::vec3& from, const glm::vec3& to);

}  // namespace likeness::detail
