#include "piece.hpp"

#include "body/body.hpp"
#include "core/geometry/mesh_math.hpp"

namespace likeness::character {
namespace {

constexpr double least_move = 0.003;  // In centimetres.
constexpr double least_target = 0.02;
constexpr float least_turn = 0.01F;

std::vector<glm::vec3> in_metres(std::span<const Vec> points) {
    std::vector<glm::vec3> metres(points.size());
    std::transform(points.begin(), points.end(), metres.begin(), [](Vec point) { return point / 100.0; });
    return metres;
}

}  // namespace

Piece::Piece(std::string name, Layer layer, Builder builder) : Piece(std::move(name), layer, builder({})) {
    builder_ = builder;
}

Piece::Piece(std::string name, Layer layer, Clay clay)
    : mesh{std::move(name)}, layer_(layer), clay_(std::move(clay)), placed_(clay_) {
    for (Vertex& vertex : placed_.vertices) {
        vertex.position = place(vertex, {});
    }
    build_mesh();
}

Vec Piece::place(const Vertex& vertex, const Traits& traits) const {
    return layer_ == Layer::figure
               ? warp_body(vertex.position, traits)
               : warp_head(vertex, layer_, traits) * head_unit + head_origin + carry_head(traits);
}

void Piece::build_mesh() {
    std::vector<std::uint32_t> renumbered(clay_.vertices.size(), no_index);
    for (const auto& [paint, list] : clay_.triangles) {
        Primitive& primitive =
            mesh.primitives.emplace_back(Primitive{.material = static_cast<std::uint32_t>(paint)});
        for (const std::uint32_t vertex : list) {
            if (renumbered[vertex] == no_index) {
                renumbered[vertex] = static_cast<std::uint32_t>(used_.size());
                used_.push_back(vertex);
            }
            primitive.indices.push_back(renumbered[vertex]);
        }
    }
    triangles_ = detail::triangles_of(mesh);
    rest_ = shaped({});
    mesh.positions = in_metres(rest_);
    face_normals_ = detail::smooth_normals(mesh.positions, triangles_);
    for (std::size_t i = 0; i < used_.size(); ++i) {
        const Vertex& vertex = clay_.vertices[used_[i]];
        mesh.normals.push_back(vertex.normal ? glm::vec3(*vertex.normal) : face_normals_[i]);
        mesh.colors.emplace_back(glm::clamp(vertex.tint, 0.0, 1.0), vertex.opacity);
        if (layer_ == Layer::figure) {
            weigh_body_vertex(mesh, vertex.position);
        } else {
            weigh_head_vertex(mesh, layer_ == Layer::skin ? neck_share(vertex.position) : 0);
        }
    }
}

std::vector<Vec> Piece::shaped(const Traits& traits) const {
    const std::optional<Clay> rebuilt =
        is_rebuilt() && traits.rebuilds_face() ? std::optional(builder_(traits)) : std::nullopt;
    std::vector<Vec> positions;
    positions.reserve(used_.size());
    for (const std::uint32_t vertex : used_) {
        positions.push_back(place((rebuilt ? *rebuilt : clay_).vertices[vertex], traits));
    }
    return positions;
}

bool Piece::add_target(const std::string& name, std::span<const Vec> shape) {
    std::vector<Vec> moves(shape.size());
    double furthest = 0;
    for (std::size_t i = 0; i < shape.size(); ++i) {
        const double distance = glm::distance(shape[i], rest_[i]);
        moves[i] = distance > least_move ? shape[i] - rest_[i] : Vec(0);
        furthest = std::max(furthest, distance);
    }
    if (furthest < least_target) {
        return false;
    }
    std::vector<glm::vec3> turns = detail::smooth_normals(in_metres(shape), triangles_);
    for (std::size_t i = 0; i < turns.size(); ++i) {
        // Where simplifying left a sliver, its faces' normal is nothing like the field's, and no guide to how that
        // turns.
        const bool trusted = glm::dot(face_normals_[i], mesh.normals[i]) > 0.9F;
        turns[i] -= face_normals_[i];
        turns[i] = trusted && glm::length(turns[i]) > least_turn ? turns[i] : glm::vec3(0);
    }
    mesh.targets.push_back(target_from_deltas(name, in_metres(moves), turns).value());
    return true;
}

void Piece::shade(std::vector<const Clay*> occluders, double strength) {
    occluders.push_back(&placed_);
    std::vector<double> open =
        openness(rest_, std::vector<Vec>(mesh.normals.begin(), mesh.normals.end()), occluders);
    std::vector<double> sums = open;
    std::vector<double> counts(open.size(), 1);
    for (std::size_t i = 0; i < triangles_.size(); ++i) {
        sums[triangles_[i]] += open[triangles_[i - i % 3 + (i + 1) % 3]];
        ++counts[triangles_[i]];
    }
    const bool is_skin = clay_.triangles.contains(Paint::skin);
    for (std::size_t i = 0; i < open.size(); ++i) {
        // Shade in skin is red, never grey.
        const Vec light =
            glm::pow(Vec(std::max(0.12, sums[i] / counts[i])), (is_skin ? Vec(0.55, 1, 1.15) : Vec(1)) * strength);
        mesh.colors[i] *= glm::vec4(light, 1);
    }
}

}  // namespace likeness::character
