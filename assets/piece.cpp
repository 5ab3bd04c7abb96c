#include "piece.hpp"

#include "body/body.hpp"
#include "core/geometry/mesh_math.hpp"
#include "unwrap.hpp"

#include <tuple>

namespace likeness::character {
namespace {

constexpr double least_move = 0.014;  // In centimetres.
constexpr double least_target = 0.04;
constexpr float least_turn = 0.07F;

// Numbers lie on grids of so many steps to 1, which the eye cannot see and which compress well.
constexpr float position_steps = 16'384;
constexpr float turn_steps = 64;
constexpr float color_steps = 256;
constexpr float uv_steps = 8192;

template <class Value>
Value on_grid(const Value& value, float steps) {
    return glm::round(value * steps) / steps + 0.0F;
}

std::vector<glm::vec3> in_metres(std::span<const Vec> points) {
    std::vector<glm::vec3> metres(points.size());
    std::ranges::transform(points, metres.begin(), [](Vec point) { return point / 100.0; });
    return metres;
}

}  // namespace

Piece::Piece(std::string name, Layer layer, Builder builder) : Piece(std::move(name), layer, builder({})) {
    builder_ = builder;
}

Piece::Piece(std::string name, Layer layer, Clay clay)
    : mesh{std::move(name)}, layer_(layer), clay_(std::move(clay)), placed_(clay_), rest_(shaped({})) {
    for (const auto& [paint, list] : clay_.triangles) {
        triangles_.insert(triangles_.end(), list.begin(), list.end());
    }
    face_normals_ = detail::smooth_normals(in_metres(rest_), triangles_);
    for (std::size_t i = 0; i < rest_.size(); ++i) {
        placed_.vertices[i].position = rest_[i];
        normals_.push_back(clay_.vertices[i].normal.value_or(face_normals_[i]));
    }
    // Locks and beards are laid out on even grids, with many vertices that do little. Their shading stays fine.
    for (auto& [paint, list] : clay_.triangles) {
        if (paint == Paint::hair || paint == Paint::beard) {
            list = thinned(clay_, paint, paint == Paint::hair ? 0.035 : 0.022);
        }
    }
    build_mesh();
}

void Piece::build_mesh() {
    std::map<std::tuple<std::uint32_t, float, float>, std::uint32_t> renumbered;
    for (const auto& [paint, list] : clay_.triangles) {
        Primitive& primitive =
            mesh.primitives.emplace_back(Primitive{.material = static_cast<std::uint32_t>(paint)});
        for (std::size_t first = 0; first < list.size(); first += 3) {
            const auto corner = [&, &all = list](std::size_t i) { return clay_.vertices[all[first + i]]; };
            const std::array<Vec2, 3> uvs = unwrap({corner(0), corner(1), corner(2)}, layer_, paint);
            for (std::size_t i = 0; i < uvs.size(); ++i) {
                const glm::vec2 uv = on_grid(glm::vec2(uvs[i]), uv_steps);
                const auto [entry, fresh] = renumbered.try_emplace({list[first + i], uv.x, uv.y}, used_.size());
                if (fresh) {
                    add_vertex(list[first + i], uv, paint);
                }
                primitive.indices.push_back(entry->second);
            }
        }
    }
}

void Piece::add_vertex(std::uint32_t source, Vec2 uv, Paint paint) {
    const Vertex& vertex = clay_.vertices[source];
    used_.push_back(source);
    mesh.positions.push_back(on_grid(glm::vec3(rest_[source] / 100.0), 8 * position_steps));
    mesh.normals.push_back(on_grid(glm::vec3(normals_[source]), 4096));
    mesh.uvs.emplace_back(uv);
    mesh.colors.push_back(on_grid(glm::vec4(glm::clamp(vertex.tint, 0.0, 1.0), 1), color_steps));
    if (layer_ == Layer::figure) {
        weigh_body_vertex(mesh, vertex);
    } else if (paint == Paint::iris || paint == Paint::eyeball) {
        weigh_eye_vertex(mesh, vertex.position.x < 0);
    } else {
        weigh_head_vertex(mesh, layer_ == Layer::skin ? neck_share(vertex.position) : 0);
    }
}

std::vector<Vec> Piece::shaped(const Traits& traits) const {
    const std::optional<Clay> rebuilt =
        builder_ != nullptr && traits.rebuilds_face() ? std::optional(builder_(traits)) : std::nullopt;
    std::vector<Vec> positions;
    positions.reserve(clay_.vertices.size());
    for (const Vertex& vertex : (rebuilt ? *rebuilt : clay_).vertices) {
        positions.push_back(layer_ == Layer::figure ? warp_body(vertex.position, traits)
                                                    : place_on_head(vertex, layer_, traits));
    }
    return positions;
}

bool Piece::add_target(const TargetRecipe& recipe) {
    std::vector<Vec> shape = shaped(recipe.traits);
    for (std::size_t i = 0; i < shape.size() && recipe.side != 0; ++i) {
        const Vertex& vertex = clay_.vertices[i];
        const double across = vertex.anchor.value_or(vertex.position).x * recipe.side;
        shape[i] = glm::mix(rest_[i], shape[i], ramp(-recipe.softness, recipe.softness, across));
    }
    return add_target(recipe.name, shape);
}

bool Piece::add_target(const std::string& name, std::span<const Vec> shape) {
    const auto distance_of = [&](std::uint32_t source) { return glm::distance(shape[source], rest_[source]); };
    if (distance_of(std::ranges::max(used_, {}, distance_of)) < least_target) {
        return false;
    }
    const std::vector<glm::vec3> normals = detail::smooth_normals(in_metres(shape), triangles_);
    std::vector<glm::vec3> moves;
    std::vector<glm::vec3> turns;
    for (const std::uint32_t source : used_) {
        const glm::vec3 move((shape[source] - rest_[source]) / 100.0);
        moves.push_back(distance_of(source) > least_move ? on_grid(move, position_steps) : glm::vec3(0));
        // Where simplifying left a sliver, its faces' normal is nothing like the field's, and no guide to how that
        // turns.
        const bool trusted = glm::dot(Vec(face_normals_[source]), normals_[source]) > 0.9;
        const glm::vec3 turn = normals[source] - face_normals_[source];
        turns.push_back(trusted && glm::length(turn) > least_turn ? on_grid(turn, turn_steps) : glm::vec3(0));
    }
    mesh.targets.push_back(target_from_deltas(name, moves, turns).value());
    return true;
}

void Piece::shade(std::vector<const Clay*> occluders, double strength) {
    occluders.push_back(&placed_);
    const std::vector<double> open = openness(rest_, normals_, occluders);
    std::vector<double> sums = open;
    std::vector<double> counts(open.size(), 1);
    for (std::size_t i = 0; i < triangles_.size(); ++i) {
        sums[triangles_[i]] += open[triangles_[i - i % 3 + (i + 1) % 3]];
        ++counts[triangles_[i]];
    }
    // Shade in skin is red, never grey.
    const Vec depth = (clay_.triangles.contains(Paint::skin) ? Vec(0.55, 1, 1.15) : Vec(1)) * strength;
    // A nail is mostly sunk in its finger, and would be darkened by that.
    const auto nails =
        std::ranges::find(mesh.primitives, static_cast<std::uint32_t>(Paint::nails), &Primitive::material);
    for (std::size_t i = 0; i < (nails == mesh.primitives.end() ? used_.size() : nails->indices[0]); ++i) {
        const Vec light = glm::pow(Vec(std::max(0.12, sums[used_[i]] / counts[used_[i]])), depth);
        mesh.colors[i] = on_grid(mesh.colors[i] * glm::vec4(light, 1), color_steps);
    }
}

}  // namespace likeness::character
