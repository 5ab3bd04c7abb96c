#pragma once

#include <likeness/core/sculptor.hpp>

#include <glm/mat4x4.hpp>

namespace likeness::app {

/// Orbits a point, with a portrait lens.
struct Camera {
    glm::vec3 target{0};
    float half_height = 1;  // Of the view at the target, in the scene's units.
    float yaw = 0;          // In radians, like the next. Zero looks at a model that faces +Z.
    float pitch = 0.04F;

    [[nodiscard]] float distance() const;
    /// Right, up, and towards the viewer.
    [[nodiscard]] glm::mat3 axes() const;
    [[nodiscard]] glm::vec3 eye() const { return target + axes()[2] * distance(); }
    /// With its depth range round `scene`.
    [[nodiscard]] glm::mat4 view_projection(float aspect, const Bounds& scene) const;
    /// `point` runs from -1 to 1 across the view, with y up.
    [[nodiscard]] Ray ray(glm::vec2 point, float aspect) const;

    /// Keeps the direction, and fills the view with `bounds`.
    void frame(const Bounds& bounds, float aspect);
    /// Moves part of the way, and returns false on arriving.
    bool glide_towards(const Camera& goal, float seconds);
};

[[nodiscard]] glm::vec3 centre_of(const Bounds& bounds);
/// Never zero.
[[nodiscard]] float radius_of(const Bounds& bounds);

}  // namespace likeness::app
