#include "hair/hair.hpp"

namespace likeness::character {

void tuck_under_hats(Clay& clay) {
    constexpr double snug = 1.1;  // Hair this near the cranium is left alone.
    for (Vertex& vertex : clay.vertices) {
        const Vec offset = vertex.position - scalp_centre;
        const Vec direction = glm::normalize(offset);
        const double skull = glm::distance(cast(cranium_field, scalp_centre, direction), scalp_centre);
        const double excess = std::max(0.0, glm::length(offset) - skull - snug);
        const double above_rim = offset.y - 0.3 * offset.z;
        vertex.position -= direction * (0.62 * excess * bell(above_rim, 0, 4.5) * ramp(8, 4, offset.z));
    }
}

void lighten(Clay& clay, double error) {
    std::vector<std::uint32_t>& triangles = clay.triangles.at(Paint::hair);
    std::vector<Vec> sums(clay.vertices.size(), Vec(0));
    for (std::size_t first = 0; first < triangles.size(); first += 3) {
        const auto corner = [&](std::size_t i) { return clay.vertices[triangles[first + i]].position; };
        for (std::size_t i = 0; i < 3; ++i) {
            sums[triangles[first + i]] += glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        }
    }
    for (std::size_t i = 0; i < sums.size(); ++i) {
        if (glm::length(sums[i]) > 0) {
            clay.vertices[i].normal = glm::normalize(sums[i]);
        }
    }
    triangles = thinned(clay, Paint::hair, error);
}

}  // namespace likeness::character
