#include "core/pose/transform.hpp"

#include "core/geometry/mesh_math.hpp"

namespace likeness::detail {
namespace {

constexpr float shortest_axis = 1e-18F;

glm::vec3 any_perpendicular(const glm::vec3& unit) {
    return glm::normalize(glm::cross(unit, std::abs(unit.z) < 0.9F ? glm::vec3(0, 0, 1) : glm::vec3(1, 0, 0)));
}

}  // namespace

glm::mat3 unit_axes(const glm::mat3& matrix) {
    const glm::vec3 x = unit_or(matrix[0], {1, 0, 0}, shortest_axis);
    const glm::vec3 rough_y = unit_or(matrix[1], {0, 1, 0}, shortest_axis);
    const glm::vec3 y = unit_or(rough_y - x * glm::dot(x, rough_y), -any_perpendicular(x));
    const glm::vec3 z = glm::cross(x, y);
    return {x, y, glm::dot(z, matrix[2]) < 0 ? -z : z};
}

glm::mat3 inverse_or_identity(const glm::mat3& matrix) {
    const glm::mat3 inverse = glm::inverse(matrix);
    return all_moderate<glm::mat3>({&inverse, 1}) ? inverse : glm::mat3(1);
}

Transform decompose(const glm::mat4& matrix) {
    const glm::mat3 linear(matrix);
    glm::mat3 axes = unit_axes(linear);
    glm::vec3 scale(glm::length(linear[0]), glm::length(linear[1]), glm::length(linear[2]));
    if (glm::determinant(axes) < 0) {
        axes[0] = -axes[0];
        scale.x = -scale.x;
    }
    return {origin_of(matrix), glm::normalize(glm::quat_cast(axes)), scale};
}

glm::mat4 compose(const Transform& transform) {
    const glm::mat3 axes = glm::mat3_cast(transform.rotation);
    return {glm::vec4(axes[0] * transform.scale.x, 0), glm::vec4(axes[1] * transform.scale.y, 0),
            glm::vec4(axes[2] * transform.scale.z, 0), glm::vec4(transform.translation, 1)};
}

glm::mat4 invert(const glm::mat4& matrix) {
    glm::mat4 inverse(inverse_or_identity(matrix));
    inverse[3] = glm::vec4(glm::mat3(inverse) * -origin_of(matrix), 1);
    return inverse;
}

glm::quat shortest_arc(const glm::vec3& from, const glm::vec3& to) {
    const glm::vec3 start = unit_or(from, glm::vec3(0), shortest_axis);
    const glm::vec3 end = unit_or(to, start, shortest_axis);
    const float cosine = glm::dot(start, end);
    if (cosine < -0.999999F) {
        return {0, any_perpendicular(start)};
    }
    return glm::normalize(glm::quat(1 + cosine, glm::cross(start, end)));
}

float angle_about(const glm::vec3& axis, const glm::vec3& from, const glm::vec3& to) {
    return std::atan2(glm::dot(axis, glm::cross(from, to)),
                      glm::dot(from, to) - glm::dot(from, axis) * glm::dot(to, axis));
}

}  // namespace likeness::detail
