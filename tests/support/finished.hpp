#pragma once

#include <likeness/io/finish.hpp>

#include "support/testing.hpp"

#include <glm/gtc/constants.hpp>

#include <map>

// Shapes to finish, and ways to read the result. These need likeness::io.
namespace likeness::test {

/// Nothing is dropped, merged or live.
inline FinishOptions without_ceilings() {
    return {no_ceiling, no_ceiling, no_ceiling, no_ceiling, {false, false, false}};
}

/// A sphere with a seam of UVs down its back, and poles that are fans of separate vertices, as artists' have.
inline Mesh ball(float radius, const glm::vec3& centre, std::uint32_t rings, std::uint32_t material = no_index) {
    Mesh mesh{.name = "Ball", .primitives = {{.material = material}}};
    const std::uint32_t columns = 2 * rings + 1;
    for (std::uint32_t vertex = 0; vertex < (rings + 1) * columns; ++vertex) {
        const std::uint32_t row = vertex / columns;
        const std::uint32_t column = vertex % columns;
        const glm::vec2 uv = mesh.uvs.emplace_back(glm::vec2(column, row) / glm::vec2(2 * rings, rings));
        const float round = glm::two_pi<float>() * (column + 1 == columns ? 0 : uv.x);
        const float across = row == rings ? 0 : std::sin(glm::pi<float>() * uv.y);
        mesh.normals.emplace_back(-across * std::sin(round), std::cos(glm::pi<float>() * uv.y),
                                  -across * std::cos(round));
        mesh.positions.push_back(centre + radius * mesh.normals.back());
        auto& indices = mesh.primitives[0].indices;
        if (column + 1 < columns && row + 1 < rings) {
            indices.insert(indices.end(), {vertex, vertex + columns, vertex + columns + 1});
        }
        if (column + 1 < columns && row > 0 && row < rings) {
            indices.insert(indices.end(), {vertex, vertex + columns + 1, vertex + 1});
        }
    }
    return mesh;
}

inline Finished finished_from(ModelData data, const FinishOptions& options) {
    const Model model = ok(Model::create(std::move(data)));
    return ok(finish(model, model.default_appearance(), options));
}

/// The edges, by the places of their ends, that have a triangle on only one side.
inline std::size_t open_edges(const Mesh& mesh) {
    using Place = std::array<long, 3>;
    std::map<std::pair<Place, Place>, int> sides;
    const auto place = [&](std::uint32_t vertex) {
        const glm::vec3 scaled = mesh.positions[vertex] * 1e5F;
        return Place{std::lround(scaled.x), std::lround(scaled.y), std::lround(scaled.z)};
    };
    for (const Primitive& primitive : mesh.primitives) {
        for (std::size_t corner = 0; corner < primitive.indices.size(); ++corner) {
            const Place from = place(primitive.indices[corner]);
            const Place to = place(primitive.indices[corner - corner % 3 + (corner + 1) % 3]);
            sides[std::minmax(from, to)] += from < to ? 1 : -1;
        }
    }
    return static_cast<std::size_t>(
        std::ranges::count_if(sides, [](const auto& edge) { return edge.second != 0; }));
}

struct Sighting {
    float distance = std::numeric_limits<float>::max();
    std::uint32_t material = no_index;
    glm::vec2 uv{0};
};

/// The first front face that a ray meets.
inline Sighting look_along(const Mesh& mesh, const glm::vec3& from, const glm::vec3& direction) {
    Sighting first;
    for (const Primitive& primitive : mesh.primitives) {
        for (auto corner = primitive.indices.begin(); corner != primitive.indices.end(); corner += 3) {
            const glm::vec3 origin = mesh.positions[corner[0]];
            const glm::mat3 basis(mesh.positions[corner[1]] - origin, mesh.positions[corner[2]] - origin,
                                  -direction);
            const glm::vec3 at = glm::inverse(basis) * (from - origin);
            if (glm::determinant(basis) > 0 && std::min({at.x, at.y, 1 - at.x - at.y}) > -1e-4F && at.z > 0 &&
                at.z < first.distance) {
                first = {at.z, primitive.material};
                for (int i = 0; i < 3 && !mesh.uvs.empty(); ++i) {
                    first.uv += mesh.uvs[corner[i]] * glm::vec3(1 - at.x - at.y, at.x, at.y)[i];
                }
            }
        }
    }
    return first;
}

}  // namespace likeness::test
