#pragma once

#include "io/finish/lighten/welded.hpp"

#include <functional>

namespace likeness::detail::finishing {

struct Screen {
    glm::uvec3 corners{0};
    bool two_sided = false;
};

/// Finds what lies between many points and an eye that is far away. The points are sorted into a grid that each
/// triangle then looks up, which is exact however small the triangles are, and much faster than a ray for each.
class Sightlines {
public:
    /// Takes the point's index, the spot that hides it, and how far in front that is.
    /// Returns how near another spot must be to be of interest.
    using Hit = std::function<float(std::uint32_t, const Spot&, float)>;

    /// It views both. Whatever is nearer to a point than `touching` is taken for its own surface.
    Sightlines(std::span<const glm::vec3> positions, std::span<const Screen> screens, float touching);

    /// `to_eye` is of unit length. Only screens that show to the eye count.
    void cast(const glm::vec3& to_eye, std::span<const glm::vec3> points, const Hit& hit);

private:
    struct Point {
        glm::vec3 place{0};  // In cells, and then towards the eye.
        float range = 0;
        std::uint32_t index = 0;
    };

    void sort_points(const glm::mat3& to_view, std::span<const glm::vec3> points);
    void test_screen(const Screen& screen, const Hit& hit);

    std::span<const glm::vec3> positions_;
    std::span<const Screen> screens_;
    float touching_;
    glm::ivec2 cells_{0};
    std::vector<glm::vec3> in_grid_;  // By position.
    std::vector<Point> points_;       // By cell, in rows.
    Indices starts_;
};

}  // namespace likeness::detail::finishing
