#include "io/finish/draft.hpp"

#include "core/geometry/mesh_math.hpp"
#include "core/model/model_storage.hpp"
#include "core/pose/placement.hpp"
#include "core/support/refusal.hpp"

#include <likeness/core/limits.hpp>

namespace likeness::detail::finishing {
namespace {

template <class Visit>
void for_each_attribute(Draft& draft, Visit visit) {
    const auto visit_all = [&](auto&... lists) { ((lists.empty() ? void() : visit(lists)), ...); };
    visit_all(draft.origins, draft.materials, draft.tangents, draft.uvs, draft.second_uvs, draft.colors,
              draft.joints, draft.weights, draft.position_fixes, draft.normal_fixes);
}

/// Extends `all` to the draft's new vertices. It stays empty until some node has the attribute.
template <class Value>
void append_attribute(std::vector<Value>& all, std::span<const Value> own, std::span<const Origin> origins,
                      std::size_t first, const Value& otherwise) {
    if (all.empty() && own.empty()) {
        return;
    }
    all.resize(origins.size(), otherwise);
    for (std::size_t vertex = first; vertex < origins.size() && !own.empty(); ++vertex) {
        all[vertex] = own[origins[vertex].vertex];
    }
}

class Gatherer {
public:
    Gatherer(const Model& model, const Appearance& appearance, const std::vector<bool>& moving, Indices& carriers)
        : model_(model),
          appearance_(appearance),
          moving_(moving),
          carriers_(carriers),
          rest_(rest_pose(model)),
          carrier_of_(model.nodes().size(), no_index) {
        require(weights_.update(appearance.shapes()));
    }

    void add_node(std::uint32_t node) {
        const Mesh& mesh = model_.meshes()[model_.nodes()[node].mesh].source();
        const std::vector<bool> covered = covered_vertices(model_, appearance_, node);
        const std::size_t first = draft.size();
        const std::size_t first_corner = draft.triangles.size();
        Indices places(mesh.positions.size(), no_index);
        for (const Primitive& primitive : mesh.primitives) {
            if (primitive.topology == Topology::triangles) {
                add_faces(node, mesh, primitive, uncovered_faces(primitive, covered), places);
            } else {
                has_lines = true;
            }
        }
        if (draft.size() > limits::vertices) {
            refuse(ErrorCode::limit_exceeded, "the look shows more than the limit of ", limits::vertices,
                   " vertices");
        }
        const std::span<const float> weights = weights_.of_node(node).weights;
        append_morphed(draft.uvs, mesh, mesh.uvs, &MorphTarget::uvs, weights, first, glm::vec2(0));
        append_morphed(draft.colors, mesh, mesh.colors, &MorphTarget::colors, weights, first, glm::vec4(1));
        append_attribute<glm::vec2>(draft.second_uvs, mesh.second_uvs, draft.origins, first, glm::vec2(0));
        append_joints(node, mesh, first);
        unmirror(node, first_corner);
    }

    Draft draft;
    bool has_lines = false;

private:
    void add_faces(std::uint32_t node, const Mesh& mesh, const Primitive& primitive, const Indices& faces,
                   Indices& places) {
        const auto material = std::min(primitive.material, static_cast<std::uint32_t>(model_.materials().size()));
        for (const std::uint32_t vertex : faces) {
            std::uint32_t& place = places[vertex];
            if (place == no_index || primitive.flat || draft.materials[place] != material) {
                place = static_cast<std::uint32_t>(draft.size());
                draft.origins.push_back({node, vertex, !primitive.flat && !mesh.normals.empty()});
                draft.materials.push_back(material);
            }
            draft.triangles.push_back(place);
        }
    }

    template <class Value>
    void append_morphed(std::vector<Value>& all, const Mesh& mesh, std::vector<Value> values,
                        std::vector<Value> MorphTarget::*deltas, std::span<const float> weights, std::size_t first,
                        const Value& otherwise) {
        if (!values.empty()) {
            add_deltas<Value>(mesh, deltas, weights, values);
        }
        append_attribute<Value>(all, values, draft.origins, first, otherwise);
    }

    std::uint16_t carrier(std::uint32_t node) {
        if (carrier_of_[node] == no_index) {
            if (carriers_.size() > std::numeric_limits<std::uint16_t>::max()) {
                refuse(ErrorCode::limit_exceeded, "the look has more joints than glTF can number");
            }
            carrier_of_[node] = static_cast<std::uint32_t>(carriers_.size());
            carriers_.push_back(node);
        }
        return static_cast<std::uint16_t>(carrier_of_[node]);
    }

    /// All meshes that nothing moves share the first of them.
    std::uint16_t rigid_carrier(std::uint32_t node) {
        for (std::uint32_t above = node; above != no_index; above = model_.nodes()[above].parent) {
            if (moving_[above]) {
                return carrier(above);
            }
        }
        still_node_ = std::min(still_node_, node);
        return carrier(still_node_);
    }

    void append_joints(std::uint32_t node, const Mesh& mesh, std::size_t first) {
        const std::uint32_t skin = mesh.joints.empty() ? no_index : model_.nodes()[node].skin;
        draft.joints.resize(draft.size(), glm::u16vec4(0));
        draft.weights.resize(draft.size(), glm::vec4(0));
        for (std::size_t vertex = first; vertex < draft.size(); ++vertex) {
            const std::uint32_t source = draft.origins[vertex].vertex;
            glm::vec4& weights = draft.weights[vertex];
            for (int i = 0; i < 4 && skin != no_index; ++i) {
                if (mesh.joint_weights[source][i] > 0) {
                    weights[i] = mesh.joint_weights[source][i];
                    draft.joints[vertex][i] = carrier(model_.skins()[skin].joints[mesh.joints[source][i]]);
                }
            }
            if (weights == glm::vec4(0)) {
                weights.x = 1;
                draft.joints[vertex].x = rigid_carrier(node);
            }
        }
    }

    /// A mirroring transform turns faces inside out once it is folded in.
    void unmirror(std::uint32_t node, std::size_t first_corner) {
        const auto mirrors = [](const glm::mat4& matrix) { return glm::determinant(glm::mat3(matrix)) < 0; };
        const Placement placement(model_, rest_, node);
        if (!mirrors(rest_.world[node]) && std::ranges::none_of(placement.joint_matrices(), mirrors)) {
            return;
        }
        for (std::size_t corner = first_corner; corner < draft.triangles.size(); corner += 3) {
            if (mirrors(placement.matrix(draft.origins[draft.triangles[corner]].vertex))) {
                std::swap(draft.triangles[corner + 1], draft.triangles[corner + 2]);
            }
        }
    }

    const Model& model_;
    const Appearance& appearance_;
    const std::vector<bool>& moving_;
    Indices& carriers_;
    BindPose rest_;
    EffectiveWeights weights_;
    Indices carrier_of_;
    std::uint32_t still_node_ = no_index;
};

}  // namespace

std::uint32_t Draft::copy_vertex(std::uint32_t vertex) {
    for_each_attribute(*this, [&](auto& list) { list.push_back(list[vertex]); });
    return static_cast<std::uint32_t>(size() - 1);
}

void Draft::tidy() {
    Indices places(size(), no_index);
    Indices order;
    for (const std::uint32_t vertex : triangles) {
        if (std::exchange(places[vertex], 0) == no_index) {
            order.push_back(vertex);
        }
    }
    std::ranges::stable_sort(order, {}, [&](std::uint32_t vertex) { return origins[vertex].node; });
    for (std::uint32_t place = 0; place < order.size(); ++place) {
        places[order[place]] = place;
    }
    for (std::uint32_t& vertex : triangles) {
        vertex = places[vertex];
    }
    for_each_attribute(*this, [&](auto& list) {
        std::remove_reference_t<decltype(list)> ordered(order.size());
        std::ranges::transform(order, ordered.begin(), [&](std::uint32_t vertex) { return list[vertex]; });
        list = std::move(ordered);
    });
}

const Material& material_at(const Model& model, std::uint32_t index) {
    // As the creator shows it. glTF's default is a white metal, which no one means.
    static const Material plain{
        .name = "default", .base_color = {0.62F, 0.6F, 0.58F, 1}, .roughness = 0.6F, .double_sided = true};
    return index < model.materials().size() ? model.materials()[index] : plain;
}

Draft gather(const Model& model, const Appearance& appearance, const std::vector<bool>& moving, Indices& carriers,
             Warnings& warnings) {
    Gatherer gatherer(model, appearance, moving, carriers);
    for (std::uint32_t node = 0; node < model.nodes().size(); ++node) {
        if (model.nodes()[node].mesh != no_index && model.is_visible(appearance, node)) {
            gatherer.add_node(node);
        }
    }
    Draft draft = std::move(gatherer.draft);
    if (draft.triangles.empty()) {
        refuse(ErrorCode::invalid_argument, "the look shows no triangles, so there is nothing to finish");
    }
    if (gatherer.has_lines) {
        warnings.emplace_back("points and lines are left out: a finished character has only triangles");
    }
    for (glm::vec4& color : draft.colors) {
        color = glm::clamp(color, 0.0F, 1.0F);
    }
    if (carriers.size() == 1 && !moving[carriers[0]] && model.humanoid() == HumanoidMap{}) {
        carriers.clear();
        draft.joints.clear();
        draft.weights.clear();
    }
    return draft;
}

void add_tangents(const Model& model, std::span<const glm::vec3> positions, std::span<const glm::vec3> normals,
                  Draft& draft) {
    const auto map_of = [&](std::uint32_t material) -> const Texture& {
        return material_at(model, material).normal_texture;
    };
    if (std::ranges::none_of(draft.materials, [&](std::uint32_t each) { return map_of(each).image != no_index; })) {
        return;
    }
    // In the image, rightwards and upwards. glTF's v runs down.
    std::vector<glm::vec3> right(draft.size(), glm::vec3(0));
    std::vector<glm::vec3> up(draft.size(), glm::vec3(0));
    for (std::size_t triangle = 0; triangle < draft.triangles.size() / 3; ++triangle) {
        const glm::uvec3 corners = draft.corners(triangle);
        const auto& uvs = map_of(draft.materials[corners.x]).uv_set == 0 ? draft.uvs : draft.second_uvs;
        if (uvs.empty()) {
            continue;
        }
        const glm::vec3 first = positions[corners.y] - positions[corners.x];
        const glm::vec3 second = positions[corners.z] - positions[corners.x];
        const glm::vec2 along_first = uvs[corners.y] - uvs[corners.x];
        const glm::vec2 along_second = uvs[corners.z] - uvs[corners.x];
        const float sign = glm::sign(along_first.x * along_second.y - along_first.y * along_second.x);
        for (int i = 0; i < 3; ++i) {
            right[corners[i]] += sign * unit_or(first * along_second.y - second * along_first.y, {}, 1e-18F);
            up[corners[i]] -= sign * unit_or(second * along_first.x - first * along_second.x, {}, 1e-18F);
        }
    }
    for (std::size_t vertex = 0; vertex < draft.size(); ++vertex) {
        const bool mirrored = glm::dot(glm::cross(normals[vertex], right[vertex]), up[vertex]) < 0;
        draft.tangents.emplace_back(unit_or(right[vertex], {1, 0, 0}), mirrored ? -1 : 1);
    }
}

}  // namespace likeness::detail::finishing
