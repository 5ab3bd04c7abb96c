#pragma once

#include <likeness/core/mesh.hpp>

#include <array>
#include <functional>
#include <memory>
#include <optional>

namespace likeness::detail {

struct SurfacePoint {
    std::uint32_t triangle = no_index;
    glm::uvec3 corners{0};
    glm::vec3 shares{0};  // Barycentric.
    glm::vec3 position{0};
    float distance = std::numeric_limits<float>::max();

    [[nodiscard]] glm::vec3 blend(std::span<const glm::vec3> values) const {
        return values[corners.x] * shares.x + values[corners.y] * shares.y + values[corners.z] * shares.z;
    }
};

struct RayHit {
    float distance = 0;
    glm::vec3 normal{0};  // Of the triangle's front.
};

/// The barycentric shares of the point of a triangle that is nearest the origin.
[[nodiscard]] glm::vec3 nearest_shares(const std::array<glm::vec3, 3>& corners);

/// Finds the nearest point on a triangle list. It views both spans.
class TriangleIndex {
public:
    TriangleIndex(std::span<const glm::vec3> positions, std::span<const std::uint32_t> triangles);
    TriangleIndex(const TriangleIndex&) = delete;
    TriangleIndex& operator=(const TriangleIndex&) = delete;
    ~TriangleIndex();

    /// With `cost`, which is never below a point's distance, the cheapest point instead.
    /// Its triangle is no_index if none costs less than `limit`.
    [[nodiscard]] SurfacePoint nearest(const glm::vec3& point, float limit = std::numeric_limits<float>::max(),
                                       const std::function<float(const SurfacePoint&)>& cost = {}) const;

    /// True if a triangle, from either side, lies within `limit` along a unit direction.
    [[nodiscard]] bool is_hit(const glm::vec3& origin, const glm::vec3& direction, float limit) const;
    /// The nearest such.
    [[nodiscard]] std::optional<RayHit> first_hit(const glm::vec3& origin, const glm::vec3& direction,
                                                  float limit) const;

private:
    [[nodiscard]] std::optional<RayHit> cast(const glm::vec3& origin, const glm::vec3& direction, float limit,
                                             bool any) const;

    struct Tree;
    std::span<const glm::vec3> positions_;
    std::span<const std::uint32_t> triangles_;
    std::unique_ptr<Tree> tree_;
};

}  // namespace likeness::detail
