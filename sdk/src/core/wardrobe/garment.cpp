#include "core/wardrobe/garment.hpp"

#include "core/geometry/mesh_math.hpp"
#include "core/pose/placement.hpp"
#include "core/pose/transform.hpp"

#include <algorithm>
#include <utility>

namespace likeness::detail {
namespace {

Shell shell_of(const Garment& garment) {
    std::vector<std::uint32_t> triangles;
    append_triangles(triangles_of(garment.own.source()), 0, glm::determinant(garment.to_scene(0)) < 0, triangles);
    return {garment.scene_positions(), triangles};
}

/// Takes a mesh into another space, by a matrix for each vertex.
void transform_mesh(std::span<const glm::mat4> matrices, Mesh& mesh) {
    std::vector<glm::mat3> normal_turns;
    for (std::size_t vertex = 0; vertex < matrices.size(); ++vertex) {
        const glm::mat3 turn(matrices[vertex]);
        const float scale = std::cbrt(std::abs(glm::determinant(turn)));
        normal_turns.push_back(glm::transpose(inverse_or_identity(turn)) * scale);
        mesh.positions[vertex] = matrices[vertex] * glm::vec4(mesh.positions[vertex], 1);
        if (!mesh.normals.empty()) {
            mesh.normals[vertex] = unit_or(normal_turns[vertex] * mesh.normals[vertex], {0, 0, 1}, 1e-12F);
        }
        if (!mesh.tangents.empty()) {
            mesh.tangents[vertex] = {
                unit_or(turn * glm::vec3(mesh.tangents[vertex]), {1, 0, 0}, 1e-12F),
                glm::determinant(turn) < 0 ? -mesh.tangents[vertex].w : mesh.tangents[vertex].w};
        }
    }
    for (MorphTarget& target : mesh.targets) {
        for (std::size_t i = 0; i < target.vertices.size(); ++i) {
            const glm::mat4& matrix = matrices[target.vertices[i]];
            if (!target.positions.empty()) {
                target.positions[i] = glm::mat3(matrix) * target.positions[i];
            }
            if (!target.normals.empty()) {
                target.normals[i] = normal_turns[target.vertices[i]] * target.normals[i];
            }
            if (!target.tangents.empty()) {
                target.tangents[i] = unit_axes(matrix) * target.tangents[i];
            }
        }
    }
    for (Primitive& primitive : mesh.primitives) {
        if (primitive.topology == Topology::triangles && glm::determinant(matrices[0]) < 0) {
            append_triangles(std::exchange(primitive.indices, {}), 0, true, primitive.indices);
        }
    }
}

class GarmentFitter {
public:
    GarmentFitter(const Garment& garment, Mesh& mesh)
        : garment_(garment),
          wearer_(*garment.wearer),
          mesh_(mesh),
          shell_(shell_of(garment)),
          ties_(bind_to_surface(shell_, wearer_.shell(), [this](std::uint32_t one, std::uint32_t other) {
              return wearer_.are_apart(one, other);
          })) {}

    void attach() {
        if (garment_.hold == Hold::own_skin) {
            for (std::size_t vertex = 0; vertex < ties_.size(); ++vertex) {
                from_scene_.push_back(inverse_or_identity(garment_.to_scene(vertex)));
            }
            return;
        }
        mesh_.joints.clear();
        mesh_.joint_weights.clear();
        std::vector<glm::mat4> joints;
        for (std::size_t joint = 0; joint < wearer_.skin.joints.size(); ++joint) {
            joints.push_back(wearer_.pose.world[wearer_.skin.joints[joint]] * wearer_.skin.inverse_binds[joint]);
        }
        std::vector<glm::mat4> matrices;
        for (std::size_t vertex = 0; vertex < ties_.size(); ++vertex) {
            glm::mat4 to_scene = wearer_.pose.world[wearer_.main_node];
            if (garment_.hold == Hold::body_skin) {
                Influences influences;
                for (const Tie& tie : ties_[shell_.places[vertex]]) {
                    wearer_.add_influences(tie, influences);
                }
                influences.append_to(mesh_, 0);
                to_scene = skinning_matrix(mesh_, vertex, joints, to_scene);
            }
            from_scene_.push_back(inverse_or_identity(to_scene));
            matrices.push_back(invert(to_scene) * garment_.to_scene(vertex));
        }
        transform_mesh(matrices, mesh_);
    }

    void add_body_targets() {
        // Most targets move little of the body, so the ties are read from its side.
        carried_.resize(wearer_.shell().positions.size());
        for (std::uint32_t vertex = 0; vertex < ties_.size(); ++vertex) {
            for (const Tie& tie : ties_[vertex]) {
                carried_[tie.vertex].push_back({vertex, tie.share});
            }
        }
        append_triangles(shell_.triangles, 0, glm::determinant(from_scene_[0]) < 0, triangles_);
        rest_ = morphed_positions(mesh_, garment_.weights);
        for (const glm::vec3& sum : normal_sums(rest_)) {
            rest_normals_.push_back(unit_or(sum, glm::vec3(0), 1e-20F));
        }
        moves_.resize(rest_.size(), glm::vec3(0));
        std::vector<float> undo(mesh_.targets.size());
        const MorphWeights& defaults = wearer_.body.default_appearance().shapes().weights();
        for (const NamedValue& target : std::span(*garment_.targets).subspan(mesh_.targets.size())) {
            mesh_.targets.push_back(follow(target.name));
            const TargetBinding first = defaults.bindings(target.name).front();
            undo.push_back(-wearer_.weights.of_node(first.node).weights[first.index]);
        }
        mesh_.positions = morphed_positions(mesh_, undo);
        add_deltas<glm::vec3>(mesh_, &MorphTarget::normals, undo, mesh_.normals);
        for (glm::vec3& normal : mesh_.normals) {
            normal = unit_or(normal, {0, 0, 1});
        }
    }

private:
    /// Weighted by area, which is quick, and close enough for a difference.
    [[nodiscard]] std::vector<glm::vec3> normal_sums(std::span<const glm::vec3> positions) const {
        std::vector<glm::vec3> sums(positions.size(), glm::vec3(0));
        for (std::size_t i = 0; i < triangles_.size(); i += 3) {
            const glm::vec3& corner = positions[triangles_[i]];
            const glm::vec3 normal =
                glm::cross(positions[triangles_[i + 1]] - corner, positions[triangles_[i + 2]] - corner);
            for (const std::uint32_t vertex : std::span(triangles_).subspan(i, 3)) {
                sums[vertex] += normal;
            }
        }
        return sums;
    }

    [[nodiscard]] MorphTarget follow(const std::string& name) {
        MorphTarget target{name};
        bool reached = false;
        wearer_.for_each_delta(name, [&](std::uint32_t vertex, const glm::vec3& delta) {
            for (const Tie& tie : carried_[vertex]) {
                moves_[tie.vertex] += delta * tie.share;
                reached = true;
            }
        });
        if (!reached) {
            return target;
        }
        std::vector<glm::vec3> shape = rest_;
        for (std::size_t vertex = 0; vertex < shape.size(); ++vertex) {
            shape[vertex] += from_scene_[vertex] * moves_[vertex];
        }
        const std::vector<glm::vec3> sums = mesh_.normals.empty() ? std::vector<glm::vec3>() : normal_sums(shape);
        for (std::uint32_t vertex = 0; vertex < shape.size(); ++vertex) {
            const std::uint32_t place = shell_.places[vertex];
            const glm::vec3 move = from_scene_[vertex] * moves_[place];
            glm::vec3 turn = sums.empty()
                                 ? glm::vec3(0)
                                 : unit_or(sums[place], rest_normals_[place], 1e-20F) - rest_normals_[place];
            turn *= glm::dot(turn, turn) > 1e-6F ? 1.0F : 0.0F;
            if (rest_[vertex] + move != rest_[vertex] || turn != glm::vec3(0)) {
                target.vertices.push_back(vertex);
                target.positions.push_back(move);
                target.normals.insert(target.normals.end(), sums.empty() ? 0 : 1, turn);
            }
        }
        std::ranges::fill(moves_, glm::vec3(0));
        target.vertices.shrink_to_fit();
        target.positions.shrink_to_fit();
        target.normals.shrink_to_fit();
        return target;
    }

    const Garment& garment_;
    const Wearer& wearer_;
    Mesh& mesh_;
    Shell shell_;
    Ties ties_;
    Ties carried_;  // By body vertex.
    std::vector<glm::mat3> from_scene_;
    // In the mesh's new space.
    std::vector<std::uint32_t> triangles_;
    std::vector<glm::vec3> rest_;
    std::vector<glm::vec3> rest_normals_;
    std::vector<glm::vec3> moves_;  // In the scene's; all zero between targets.
};

}  // namespace

glm::mat4 Garment::to_scene(std::size_t vertex) const {
    return joints.empty() ? transform : skinning_matrix(own.source(), vertex, joints, transform);
}

std::vector<glm::vec3> Garment::scene_positions() const {
    std::vector<glm::vec3> positions = morphed_positions(own.source(), weights);
    for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
        positions[vertex] = to_scene(vertex) * glm::vec4(positions[vertex], 1);
    }
    return positions;
}

Mesh fit_garment(const Garment& garment, bool follows) {
    Mesh mesh = garment.own.source();
    follows = follows && garment.targets->size() > mesh.targets.size();
    const bool is_ready = garment.hold == Hold::rigid || (garment.hold == Hold::own_skin && !follows);
    if (!is_ready && !mesh.positions.empty()) {
        GarmentFitter fitter(garment, mesh);
        fitter.attach();
        if (follows) {
            fitter.add_body_targets();
        }
    }
    // Transforms that are nearly flat can give any number, and there is no caller left to refuse to.
    mesh.weights.clear();
    if (!check_mesh(mesh)) {
        mesh = garment.own.source();
        if (garment.hold != Hold::own_skin) {
            mesh.joints.clear();
            mesh.joint_weights.clear();
        }
    }
    mesh.targets.resize(follows ? garment.targets->size() : mesh.targets.size());
    mesh.weights.resize(mesh.targets.size());
    for (std::size_t target = 0; target < mesh.targets.size(); ++target) {
        mesh.targets[target].name = (*garment.targets)[target].name;
        mesh.weights[target] = (*garment.targets)[target].value;
    }
    for (Primitive& primitive : mesh.primitives) {
        primitive.material += primitive.material == no_index ? 0 : garment.first_material;
    }
    return mesh;
}

}  // namespace likeness::detail
