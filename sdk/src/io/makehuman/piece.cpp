#include "io/makehuman/piece.hpp"

#include "core/geometry/mesh_math.hpp"
#include "core/names/words.hpp"
#include "core/support/quoting.hpp"

#include <glm/geometric.hpp>

#include <map>

namespace likeness::detail::makehuman {

Piece::Piece(std::string title, const Obj& base, const std::string& group, const Rig& rig)
    : name(std::move(title)) {
    const auto faces = base.groups.find(group);
    if (faces == base.groups.end()) {
        malformed("the base mesh has no group ", quote(group));
    }
    std::map<std::uint32_t, std::uint32_t> places;
    for (const glm::uvec2 corner : faces->second) {
        places[corner.x] = 0;
    }
    std::vector<Influences> weights;
    for (auto& [vertex, place] : places) {
        place = static_cast<std::uint32_t>(proxy.vertices.size());
        proxy.vertices.push_back({glm::uvec3(vertex)});
        weights.push_back(rig.weights()[vertex]);
    }
    std::vector<glm::uvec2> corners = faces->second;
    for (glm::uvec2& corner : corners) {
        corner.x = places[corner.x];
    }
    build(base, corners, base.positions, weights);
}

Piece::Piece(const std::filesystem::path& path, const Obj& base, const Rig& rig)
    : proxy(parse_file(path, [&](std::string_view text) { return parse_proxy(text, base.positions.size()); })) {
    const auto folder = path.parent_path();
    name = lowercase(proxy.name.empty() ? to_utf8(path.stem()) : proxy.name);
    kind = to_utf8(folder.parent_path().filename());
    kind = is_listed("hair eyebrows eyelashes eyes teeth tongue", kind) ? kind : "clothes";
    material_path = folder / path_from_utf8(proxy.material_file);
    const Obj obj = parse_file(folder / path_from_utf8(proxy.obj_file), parse_obj);
    if (obj.positions.size() != proxy.vertices.size() || obj.corners.empty()) {
        malformed(shown(path), ": it places ", proxy.vertices.size(), " vertices, but ", quote(proxy.obj_file),
                  " has ", obj.positions.size(), " and ", obj.corners.size() / 3, " triangles");
    }
    std::vector<Influences> weights(proxy.vertices.size());
    if (const auto own = folder / path_from_utf8(proxy.weights_file); is_plain_file(own)) {
        weights = rig.read_weights(own, weights.size());
    } else {
        for (std::size_t vertex = 0; vertex < weights.size(); ++vertex) {
            for (int i = 0; i < 3; ++i) {
                weights[vertex].add(rig.weights()[proxy.vertices[vertex].references[i]],
                                    std::max(0.0F, proxy.vertices[vertex].weights[i]));
            }
        }
    }
    build(obj, obj.corners, base.positions, weights);
}

void Piece::build(const Obj& obj, std::span<const glm::uvec2> corners, std::span<const glm::vec3> base,
                  std::span<const Influences> weights) {
    std::vector<std::uint32_t> uvs(proxy.vertices.size(), no_index);
    for (std::uint32_t vertex = 0; vertex < uvs.size(); ++vertex) {
        sources_.push_back(vertex);
    }
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> copies;
    auto& indices = mesh.primitives.emplace_back().indices;
    for (const glm::uvec2 corner : corners) {
        triangles_.push_back(corner.x);
        uvs[corner.x] = uvs[corner.x] == no_index ? corner.y : uvs[corner.x];
        if (uvs[corner.x] != corner.y && copies.emplace(std::pair(corner.x, corner.y), uvs.size()).second) {
            sources_.push_back(corner.x);
            uvs.push_back(corner.y);
        }
        indices.push_back(uvs[corner.x] == corner.y ? corner.x : copies[{corner.x, corner.y}]);
    }
    rest_positions_ = proxy.fit(base);
    rest_normals_ = smooth_normals(rest_positions_, triangles_);
    for (std::size_t vertex = 0; vertex < sources_.size(); ++vertex) {
        mesh.positions.push_back(rest_positions_[sources_[vertex]] * metres_per_unit);
        mesh.normals.push_back(rest_normals_[sources_[vertex]]);
        mesh.uvs.push_back(uvs[vertex] == no_index ? glm::vec2(0) : obj.uvs[uvs[vertex]]);
        weights[sources_[vertex]].append_to(mesh, 0);
    }
}

void Piece::add_target(const std::string& target, float default_weight, std::span<const glm::vec3> shape,
                       bool always) {
    constexpr float least_turn = 0.004F;  // A quarter of a degree, which no one sees.
    constexpr float least_move = 2e-5F;
    const std::vector<glm::vec3> positions = proxy.fit(shape);
    std::vector<glm::vec3> moves(sources_.size(), glm::vec3(0));
    std::vector<glm::vec3> turns = moves;
    const std::vector<glm::vec3> normals =
        positions == rest_positions_ ? rest_normals_ : smooth_normals(positions, triangles_);
    for (std::size_t vertex = 0; vertex < sources_.size(); ++vertex) {
        const glm::vec3 move = positions[sources_[vertex]] - rest_positions_[sources_[vertex]];
        const glm::vec3 turn = normals[sources_[vertex]] - rest_normals_[sources_[vertex]];
        moves[vertex] = glm::length(move) > least_move ? move * metres_per_unit : glm::vec3(0);
        turns[vertex] = glm::length(turn) > least_turn ? turn : glm::vec3(0);
    }
    if (MorphTarget made = require(target_from_deltas(target, moves, turns)); always || !made.vertices.empty()) {
        mesh.targets.push_back(std::move(made));
        mesh.weights.push_back(default_weight);
    }
}

std::vector<glm::uvec2> Piece::covered_by(const std::vector<bool>& deleted) const {
    std::vector<bool> covered;
    for (const std::uint32_t source : sources_) {
        const auto& [references, weights, offset] = proxy.vertices[source];
        const auto hidden = [&](std::uint32_t vertex) {
            return vertex < deleted.size() && deleted[vertex] ? 1 : 0;
        };
        covered.push_back(weights.y == 0 && weights.z == 0
                              ? hidden(references.x) == 1
                              : hidden(references.x) + hidden(references.y) + hidden(references.z) >= 2);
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
