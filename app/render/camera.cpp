#include "render/camera.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <cmath>

namespace likeness::app {
namespace {

constexpr float half_view_slope = 0.17F;  // A lens of 19 degrees, which does not swell noses.

}  // namespace

glm::vec3 centre_of(const Bounds& bounds) {
    return bounds.empty() ? glm::vec3(0) : (bounds.min + bounds.max) / 2.0F;
}

float radius_of(const Bounds& bounds) {
    const float radius = bounds.empty() ? 0 : glm::distance(bounds.min, bounds.max) / 2;
    return radius > 0 ? radius : 1;
}

float Camera::distance() const {
    return half_height / half_view_slope;
}

glm::mat3 Camera::axes() const {
    const glm::vec3 back(std::sin(yaw) * std::cos(pitch), std::sin(pitch), std::cos(yaw) * std::cos(pitch));
    const glm::vec3 right(std::cos(yaw), 0, -std::sin(yaw));
    return {right, glm::cross(back, right), back};
}

glm::mat4 Camera::view_projection(float aspect, const Bounds& scene) const {
    const float depth = glm::dot(eye() - centre_of(scene), axes()[2]);
    const float reach = 2.5F * radius_of(scene);
    const float nearest = std::max(depth - reach, distance() * 0.05F);
    return glm::perspective(2 * std::atan(half_view_slope), aspect, nearest, std::max(depth + reach, 2 * nearest)) *
           glm::lookAt(eye(), target, axes()[1]);
}

Ray Camera::ray(glm::vec2 point, float aspect) const {
    return {eye(),
            glm::normalize(axes() * glm::vec3(point.x * aspect * half_view_slope, point.y * half_view_slope, -1))};
}

void Camera::frame(const Bounds& bounds, float aspect) {
    constexpr float margin = 1.1F;
    target = centre_of(bounds);
    const glm::vec3 half = bounds.empty() ? glm::vec3(0) : (bounds.max - bounds.min) / 2.0F;
    const auto extent = [&](int axis) { return glm::dot(glm::abs(axes()[axis]), half); };
    half_height =
        std::max({extent(1), extent(0) / aspect, radius_of(bounds) * 0.05F}) * margin + extent(2) * half_view_slope;
}

bool Camera::glide_towards(const Camera& goal, float seconds) {
    constexpr float rate = 9;
    const float share = 1 - std::exp(-rate * seconds);
    target = glm::mix(target, goal.target, share);
    half_height *= std::pow(goal.half_height / half_height, share);
    yaw = glm::mix(yaw, goal.yaw, share);
    pitch = glm::mix(pitch, goal.pitch, share);
    const float left =
        (glm::distance(target, goal.target) + std::abs(half_height - goal.half_height)) / goal.half_height +
        std::abs(yaw - goal.yaw) + std::abs(pitch - goal.pitch);
    if (left < 0.005F) {
        *this = goal;
    }
    return left >= 0.005F;
}

}  // namespace likeness::app
