#include "io/makehuman/piece.hpp"

#include "core/geometry/mesh_math.hpp"
#include "core/support/quoting.hpp"
#include "io/makehuman/rounding.hpp"

#include <glm/geometric.hpp>

#include <map>

namespace likeness::detail::makehuman {
namespace {

std::vector<Influences> weights_beneath(const Proxy& proxy, const Rig& rig) {
    std::vector<Influences> weights(proxy.vertices.size());
    for (std::size_t vertex = 0; vertex < weights.size(); ++vertex) {
        for (int i = 0; i < 3; ++i) {
            weights[vertex].add(rig.weights()[proxy.vertices[vertex].references[i]],
                                std::max(0.0F, proxy.vertices[vertex].weights[i]));
        }
    }
    return weights;
}

/// Moves each vertex that lies below its neighbours up to them. Those on a hem stay.
void span_hollows(std::span<const std::uint32_t> triangles, const std::vector<bool>& on_hem, int rounds,
                  std::vector<glm::vec3>& positions) {
    const std::vector<glm::vec3> normals = smooth_normals(positions, triangles);
    for (int round = 0; round < rounds; ++round) {
        std::vector<glm::vec2> sums(positions.size(), glm::vec2(0));
        for (std::size_t i = 0; i < triangles.size(); ++i) {
            const std::uint32_t vertex = triangles[i];
            const glm::vec3 edge = positions[triangles[i - i % 3 + (i + 1) % 3]] - positions[vertex];
            // Cloth hangs, so what is above and below counts for more than what is beside.
            const float share = (0.15F * glm::dot(edge, edge) + edge.y * edge.y) / (glm::dot(edge, edge) + 1e-6F);
            sums[vertex] += glm::vec2(glm::dot(edge, normals[vertex]), 1) * share;
        }
        for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
            positions[vertex] += normals[vertex] * ((on_hem[vertex] ? 0 : 0.6F) * std::max(0.0F, sums[vertex].x) /
                                                    (sums[vertex].y + 1e-6F));
        }
    }
}

}  // namespace

Pattern pattern_of_groups(const Obj& base, std::span<const std::string_view> groups) {
    Pattern pattern{.uvs = base.uvs};
    for (const std::string_view group : groups) {
        const auto faces = base.groups.find(group);
        if (faces == base.groups.end()) {
            malformed("the base mesh has no group ", quote(group));
        }
        pattern.corners.insert(pattern.corners.end(), faces->second.begin(), faces->second.end());
    }
    std::map<std::uint32_t, std::uint32_t> places;
    for (const glm::uvec2 corner : pattern.corners) {
        places[corner.x] = 0;
    }
    for (auto& [vertex, place] : places) {
        place = static_cast<std::uint32_t>(pattern.proxy.vertices.size());
        pattern.proxy.vertices.push_back({glm::uvec3(vertex)});
    }
    for (glm::uvec2& corner : pattern.corners) {
        corner.x = places[corner.x];
    }
    return pattern;
}

Piece::Piece(Pattern pattern, const Obj& base, const Rig& rig)
    : proxy_(std::move(pattern.proxy)), drape_(pattern.drape), rest_fit_(proxy_.fit(base.positions)) {
    std::vector<std::uint32_t> uvs(proxy_.vertices.size(), no_index);
    for (std::uint32_t vertex = 0; vertex < uvs.size(); ++vertex) {
        sources_.push_back(vertex);
    }
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> copies;
    auto& indices = mesh_.primitives.emplace_back().indices;
    for (const glm::uvec2 corner : pattern.corners) {
        triangles_.push_back(corner.x);
        uvs[corner.x] = uvs[corner.x] == no_index ? corner.y : uvs[corner.x];
        if (uvs[corner.x] != corner.y && copies.emplace(std::pair(corner.x, corner.y), uvs.size()).second) {
            sources_.push_back(corner.x);
            uvs.push_back(corner.y);
        }
        indices.push_back(uvs[corner.x] == corner.y ? corner.x : copies[{corner.x, corner.y}]);
    }
    on_hem_ = on_open_edges(triangles_, rest_fit_.size());
    Shape shape = shape_from(rest_fit_);
    mesh_.positions = std::move(shape.positions);
    mesh_.normals = std::move(shape.normals);
    const std::vector<Influences> weights =
        pattern.weights.empty() ? weights_beneath(proxy_, rig) : std::move(pattern.weights);
    for (std::size_t vertex = 0; vertex < sources_.size(); ++vertex) {
        mesh_.uvs.push_back(uvs[vertex] == no_index ? glm::vec2(0) : pattern.uvs[uvs[vertex]]);
        weights[sources_[vertex]].append_to(mesh_, rig.root());
    }
}

Piece::Shape Piece::shape_from(std::vector<glm::vec3> fitted) const {
    if (drape_ > 0) {
        span_hollows(triangles_, on_hem_, drape_, fitted);
    }
    const std::vector<glm::vec3> normals = smooth_normals(fitted, triangles_);
    Shape shape;
    for (const std::uint32_t source : sources_) {
        shape.positions.push_back(fitted[source] * metres_per_unit);
        shape.normals.push_back(normals[source]);
    }
    add_rounded(between_, shape.positions, shape.normals);
    return shape;
}

void Piece::round(const std::function<float(glm::vec3)>& allowed_gap) {
    const auto added = round_off(mesh_, [&](glm::vec3 point) { return allowed_gap(point / metres_per_unit); });
    between_.insert(between_.end(), added.begin(), added.end());
}

std::vector<glm::vec3> Piece::places() const {
    std::vector<glm::vec3> places = mesh_.positions;
    for (glm::vec3& place : places) {
        place /= metres_per_unit;
    }
    return places;
}

MorphTarget Piece::target(const std::string& name, std::span<const glm::vec3> shape) const {
    constexpr float least_turn = 0.012F;  // Under a degree, which no one sees.
    constexpr float least_move = 2e-6F;
    std::vector<glm::vec3> fitted = proxy_.fit(shape);
    if (fitted == rest_fit_) {
        return {name};
    }
    auto [moves, turns] = shape_from(std::move(fitted));
    for (std::size_t vertex = 0; vertex < moves.size(); ++vertex) {
        moves[vertex] -= mesh_.positions[vertex];
        turns[vertex] -= mesh_.normals[vertex];
        moves[vertex] = glm::length(moves[vertex]) > least_move ? moves[vertex] : glm::vec3(0);
        turns[vertex] = glm::length(turns[vertex]) > least_turn ? turns[vertex] : glm::vec3(0);
    }
    return require(target_from_deltas(name, moves, turns));
}

std::vector<glm::uvec2> Piece::covered_by(const std::vector<bool>& deleted) const {
    std::vector<bool> covered;
    for (const std::uint32_t source : sources_) {
        const auto& [references, weights, offset] = proxy_.vertices[source];
        const auto hidden = [&](std::uint32_t vertex) {
            return vertex < deleted.size() && deleted[vertex] ? 1 : 0;
        };
        covered.push_back(weights.y == 0 && weights.z == 0
                              ? hidden(references.x) == 1
                              : hidden(references.x) + hidden(references.y) + hidden(references.z) >= 2);
    }
    for (const glm::uvec2 edge : between_) {
        covered.push_back(covered[edge.x] && covered[edge.y]);
    }
    return ranges_of(covered);
}

std::vector<std::uint32_t> girth_at(const Mesh& mesh, std::string_view target) {
    const auto found = std::find_if(mesh.targets.begin(), mesh.targets.end(),
                                    [&](const MorphTarget& other) { return other.name == target; });
    if (found == mesh.targets.end() || found->positions.empty()) {
        return {};
    }
    const std::vector<glm::vec3> shape = morphed_positions(mesh, mesh.weights);
    float level = 0;
    float total = 0;
    float largest = 0;
    for (std::size_t i = 0; i < found->vertices.size(); ++i) {
        const float move = glm::length(found->positions[i]);
        level += shape[found->vertices[i]].y * std::pow(move, 4.0F);
        total += std::pow(move, 4.0F);
        largest = std::max(largest, move);
    }
    std::vector<std::uint32_t> band;
    for (std::size_t i = 0; i < found->vertices.size(); ++i) {
        constexpr float half_band = 0.012F;
        if (glm::length(found->positions[i]) > largest / 20 &&
            std::abs(shape[found->vertices[i]].y - level / total) < half_band) {
            band.push_back(found->vertices[i]);
        }
    }
    return girth_through(shape, std::move(band));
}

}  // namespace likeness::detail::makehuman
