#include "core/geometry/mesh_math.hpp"

#include <glm/geometric.hpp>

#include <cassert>
#include <numbers>
#include <numeric>
#include <tuple>

namespace likeness::detail {
namespace {

/// Abramowitz and Stegun 4.4.45: within 7e-5, and several times faster than std::acos.
float arc_cosine(float cosine) {
    const float x = std::min(std::abs(cosine), 1.0F);
    const float angle = std::sqrt(1 - x) * (1.5707288F + x * (-0.2121144F + x * (0.0742610F - 0.0187293F * x)));
    return cosine < 0 ? std::numbers::pi_v<float> - angle : angle;
}

}  // namespace

std::vector<glm::vec3> morphed_positions(const Mesh& mesh, std::span<const float> weights) {
    std::vector<glm::vec3> positions = mesh.positions;
    add_deltas<glm::vec3>(mesh, &MorphTarget::positions, weights, positions);
    return positions;
}

glm::vec3 unit_or(const glm::vec3& vector, const glm::vec3& fallback, float shortest) {
    const float length = glm::length(vector);
    return length >= shortest && std::isfinite(length) ? vector / length : fallback;
}

glm::vec3 corner_normal(const glm::vec3& corner, const glm::vec3& next, const glm::vec3& previous) {
    constexpr float shortest_edge = 1e-15F;
    const glm::vec3 out = unit_or(next - corner, {}, shortest_edge);
    const glm::vec3 back = unit_or(previous - corner, {}, shortest_edge);
    return unit_or(glm::cross(out, back), {}, 1e-6F) * arc_cosine(glm::dot(out, back));
}

std::vector<glm::vec3> corner_sums(std::span<const glm::vec3> positions, std::span<const std::uint32_t> triangles) {
    std::vector<glm::vec3> normals(positions.size(), glm::vec3(0));
    for (std::size_t first = 0; first + 2 < triangles.size(); first += 3) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const auto at = [&](std::size_t step) { return triangles[first + (corner + step) % 3]; };
            normals[at(0)] += corner_normal(positions[at(0)], positions[at(1)], positions[at(2)]);
        }
    }
    return normals;
}

std::vector<glm::vec3> smooth_normals(std::span<const glm::vec3> positions,
                                      std::span<const std::uint32_t> triangles) {
    std::vector<glm::vec3> normals = corner_sums(positions, triangles);
    for (glm::vec3& normal : normals) {
        normal = unit_or(normal, {0, 0, 1});
    }
    return normals;
}

std::vector<std::uint32_t> uncovered_faces(const Primitive& primitive, const std::vector<bool>& hidden) {
    if (hidden.empty()) {
        return primitive.indices;
    }
    std::vector<std::uint32_t> kept;
    const std::size_t corners = corners_of(primitive.topology);
    for (std::size_t first = 0; first < primitive.indices.size(); first += corners) {
        const auto face = std::span(primitive.indices).subspan(first, corners);
        if (!std::all_of(face.begin(), face.end(), [&](std::uint32_t vertex) { return hidden[vertex]; })) {
            kept.insert(kept.end(), face.begin(), face.end());
        }
    }
    return kept;
}

std::vector<std::uint32_t> triangles_of(const Mesh& mesh, const std::vector<bool>& hidden) {
    std::vector<std::uint32_t> triangles;
    for (const Primitive& primitive : mesh.primitives) {
        if (primitive.topology == Topology::triangles) {
            const std::vector<std::uint32_t> faces = uncovered_faces(primitive, hidden);
            triangles.insert(triangles.end(), faces.begin(), faces.end());
        }
    }
    return triangles;
}

std::vector<bool> on_open_edges(std::span<const std::uint32_t> triangles, std::size_t vertex_count) {
    assert(triangles.size() % 3 == 0);
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
    edges.reserve(triangles.size());
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        edges.emplace_back(std::minmax(triangles[i], triangles[i - i % 3 + (i + 1) % 3]));
    }
    std::sort(edges.begin(), edges.end());
    std::vector<bool> open(vertex_count);
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const bool shared =
            (i > 0 && edges[i - 1] == edges[i]) || (i + 1 < edges.size() && edges[i + 1] == edges[i]);
        if (!shared) {
            open[edges[i].first] = open[edges[i].second] = true;
        }
    }
    return open;
}

std::vector<glm::uvec2> ranges_of(const std::vector<bool>& flags) {
    std::vector<glm::uvec2> ranges;
    for (std::uint32_t i = 0; i < flags.size(); ++i) {
        if (flags[i] && i > 0 && flags[i - 1]) {
            ranges.back().y = i;
        } else if (flags[i]) {
            ranges.emplace_back(i, i);
        }
    }
    return ranges;
}

/// Andrew's convex hull, seen from above.
std::vector<std::uint32_t> girth_through(std::span<const glm::vec3> positions,
                                         std::vector<std::uint32_t> candidates) {
    std::sort(candidates.begin(), candidates.end(), [&](std::uint32_t a, std::uint32_t b) {
        return std::tie(positions[a].x, positions[a].z, a) < std::tie(positions[b].x, positions[b].z, b);
    });
    std::vector<std::uint32_t> hull;
    if (candidates.empty()) {
        return hull;
    }
    for (int half = 0; half < 2; ++half) {
        const std::size_t start = hull.size();
        for (const std::uint32_t next : candidates) {
            while (hull.size() >= start + 2 && glm::cross(positions[hull.back()] - positions[hull[hull.size() - 2]],
                                                          positions[next] - positions[hull.back()])
                                                       .y <= 0) {
                hull.pop_back();
            }
            hull.push_back(next);
        }
        hull.pop_back();
        std::reverse(candidates.begin(), candidates.end());
    }
    return hull;
}

std::vector<std::uint32_t> first_at_each_place(std::span<const glm::vec3> positions) {
    std::vector<std::uint32_t> order(positions.size());
    std::iota(order.begin(), order.end(), 0);
    const auto key = [&](std::uint32_t i) { return std::tuple(positions[i].x, positions[i].y, positions[i].z, i); };
    std::sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) { return key(a) < key(b); });
    std::vector<std::uint32_t> first(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        first[order[i]] = i > 0 && positions[order[i]] == positions[order[i - 1]] ? first[order[i - 1]] : order[i];
    }
    return first;
}

}  // namespace likeness::detail
