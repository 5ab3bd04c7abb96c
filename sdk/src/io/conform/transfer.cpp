#include "io/conform/transfer.hpp"

#include "core/geometry/influences.hpp"
#include "core/geometry/mesh_math.hpp"
#include "core/model/model_storage.hpp"
#include "core/pose/placement.hpp"
#include "core/support/access.hpp"
#include "core/support/refusal.hpp"
#include "io/conform/binding.hpp"

namespace likeness::detail {
namespace {

const Mesh& mesh_at(const Model& model, std::uint32_t node) {
    return model.meshes()[model.nodes()[node].mesh].source();
}

/// The surface that a garment lies on: the body's own meshes, without its parts, at their default weights.
class Wearer {
public:
    explicit Wearer(const Model& model) : model_(model), pose_(rest_pose(model)) {
        require(weights_.update(model.default_appearance().shapes()));
        add_nodes(false);
        if (soup.triangles.empty()) {
            add_nodes(true);
        }
        if (soup.triangles.empty()) {
            refuse(ErrorCode::invalid_argument,
                   "the body has no surface with morph targets; name the body first, then the garment");
        }
        const auto smaller = [&](const Source& a, const Source& b) {
            return a.mesh->positions.size() < b.mesh->positions.size();
        };
        main_node = std::max_element(sources_.begin(), sources_.end(), smaller)->node;
        skin = mesh_at(model, main_node).joints.empty() ? no_index : model.nodes()[main_node].skin;
    }

    /// A target's deltas for the whole soup, in the scene's space; empty if it moves none of it.
    [[nodiscard]] std::vector<glm::vec3> deltas_of(const std::string& target) const {
        std::vector<glm::vec3> deltas;
        for (const TargetBinding& binding : model_.default_appearance().shapes().weights().bindings(target)) {
            const auto source = std::ranges::find(sources_, binding.node, &Source::node);
            if (source == sources_.end()) {
                continue;
            }
            const MorphTarget& own = source->mesh->targets[binding.index];
            for (std::size_t i = 0; i < own.positions.size(); ++i) {
                const std::size_t vertex = source->first + own.vertices[i];
                deltas.resize(soup.positions.size(), glm::vec3(0));
                deltas[vertex] = to_scene_[vertex] * own.positions[i];
            }
        }
        return deltas;
    }

    [[nodiscard]] float default_weight(const std::string& target) const {
        const TargetBinding first = model_.default_appearance().shapes().weights().bindings(target).front();
        return weights_.of_node(first.node).weights[first.index];
    }

    /// Gives the mesh's next vertex its skin weights, and returns the matrix that will carry it into the scene.
    glm::mat4 attach(std::span<const Tie> ties, Mesh& mesh) const {
        if (skin == no_index) {
            return pose_.world[main_node];
        }
        Influences influences;
        for (const Tie& tie : ties) {
            const Source& source = *std::find_if(sources_.rbegin(), sources_.rend(),
                                                 [&](const Source& other) { return other.first <= tie.vertex; });
            if (model_.nodes()[source.node].skin != skin || source.mesh->joints.empty()) {
                continue;
            }
            for (int i = 0; i < 4; ++i) {
                influences.add(source.mesh->joints[tie.vertex - source.first][i],
                               source.mesh->joint_weights[tie.vertex - source.first][i] * tie.share);
            }
        }
        influences.append_to(mesh, 0);
        glm::mat4 matrix(0);
        for (int i = 0; i < 4; ++i) {
            const std::size_t joint = mesh.joints.back()[i];
            matrix += pose_.world[model_.skins()[skin].joints.at(joint)] * pose_.inverse_binds[skin][joint] *
                      mesh.joint_weights.back()[i];
        }
        return matrix;
    }

    TriangleSoup soup;
    std::uint32_t main_node = 0;
    std::uint32_t skin = no_index;

private:
    struct Source {
        std::uint32_t node = 0;
        const Mesh* mesh = nullptr;
        std::uint32_t first = 0;  // In the soup.
    };

    /// Of the parts, the first with a surface stands for the body.
    void add_nodes(bool parts) {
        for (std::uint32_t index = 0; index < model_.nodes().size(); ++index) {
            const Node& node = model_.nodes()[index];
            const bool part = !Access::storage(model_).node_rules[index].shown_by.empty();
            if (node.mesh != no_index && node.in_scene && part == parts &&
                !mesh_at(model_, index).targets.empty()) {
                add_node(index);
            }
            if (parts && !soup.triangles.empty()) {
                return;
            }
        }
    }

    void add_node(std::uint32_t node) {
        const Source& source = sources_.emplace_back(
            Source{node, &mesh_at(model_, node), static_cast<std::uint32_t>(soup.positions.size())});
        const Placement placement(model_, pose_, node);
        for (const glm::vec3& position : placement.positions(weights_.of_node(node).weights)) {
            to_scene_.emplace_back(placement.matrix(soup.positions.size() - source.first));
            soup.positions.push_back(position);
        }
        for (const std::uint32_t vertex : triangles_of(*source.mesh)) {
            soup.triangles.push_back(source.first + vertex);
        }
    }

    const Model& model_;
    BindPose pose_;
    EffectiveWeights weights_;
    std::vector<Source> sources_;
    std::vector<glm::mat3> to_scene_;
};

class GarmentFitter {
public:
    GarmentFitter(const Wearer& wearer, const Model& garment, std::uint32_t node, std::span<const float> weights)
        : wearer_(wearer), mesh_(mesh_at(garment, node)) {
        const Placement placement(garment, rest_pose(garment), node);
        const TriangleSoup soup{placement.positions(weights), triangles_of(mesh_)};
        check_is_worn(soup);
        ties_ = bind_to_surface(soup, wearer.soup);
        add_deltas<glm::vec3>(mesh_, &MorphTarget::normals, weights, mesh_.normals);
        mesh_.targets.clear();
        mesh_.weights.clear();
        mesh_.joints.clear();
        mesh_.joint_weights.clear();
        for (std::size_t vertex = 0; vertex < ties_.size(); ++vertex) {
            const glm::mat4 from_scene = glm::inverse(wearer.attach(ties_[vertex], mesh_));
            const glm::mat3 turn(from_scene * placement.matrix(vertex));
            from_scene_.emplace_back(from_scene);
            mesh_.positions[vertex] = from_scene * glm::vec4(soup.positions[vertex], 1);
            if (!mesh_.normals.empty()) {
                mesh_.normals[vertex] =
                    unit_or(glm::transpose(glm::inverse(turn)) * mesh_.normals[vertex], {0, 0, 1}, 1e-12F);
            }
            if (!mesh_.tangents.empty()) {
                mesh_.tangents[vertex] = {unit_or(turn * glm::vec3(mesh_.tangents[vertex]), {1, 0, 0}, 1e-12F),
                                          mesh_.tangents[vertex].w};
            }
        }
        triangles_ = soup.triangles;
        places_ = first_at_each_place(soup.positions);
        rest_normals_ = welded_normals(mesh_.positions, triangles_, places_);
    }

    void add_target(const std::string& name, std::span<const glm::vec3> body_deltas) {
        std::vector<glm::vec3> moves(ties_.size(), glm::vec3(0));
        std::vector<glm::vec3> shape = mesh_.positions;
        for (std::size_t vertex = 0; vertex < moves.size(); ++vertex) {
            for (const Tie& tie : ties_[vertex]) {
                moves[vertex] += body_deltas[tie.vertex] * tie.share;
            }
            moves[vertex] = from_scene_[vertex] * moves[vertex];
            shape[vertex] += moves[vertex];
        }
        if (shape == mesh_.positions) {
            return;
        }
        std::vector<glm::vec3> turns =
            mesh_.normals.empty() ? std::vector<glm::vec3>{} : welded_normals(shape, triangles_, places_);
        for (std::size_t vertex = 0; vertex < turns.size(); ++vertex) {
            turns[vertex] -= rest_normals_[vertex];
            turns[vertex] *= glm::length(turns[vertex]) > 1e-3F ? 1.0F : 0.0F;
        }
        mesh_.targets.push_back(require(target_from_deltas(name, moves, turns)));
        mesh_.weights.push_back(wearer_.default_weight(name));
    }

    /// The garment was modelled with the default weights on, so its base is that shape less them.
    Mesh finish() {
        std::vector<float> undo = mesh_.weights;
        std::transform(undo.begin(), undo.end(), undo.begin(), std::negate<>());
        mesh_.positions = morphed_positions(mesh_, undo);
        add_deltas<glm::vec3>(mesh_, &MorphTarget::normals, undo, mesh_.normals);
        for (glm::vec3& normal : mesh_.normals) {
            normal = unit_or(normal, {0, 0, 1});
        }
        return std::move(mesh_);
    }

private:
    /// Catches a garment in other units, or left at another origin.
    void check_is_worn(const TriangleSoup& garment) const {
        Bounds body;
        for (const glm::vec3& position : wearer_.soup.positions) {
            body.include(position);
        }
        const float margin = glm::distance(body.min, body.max) / 4;
        const auto close =
            std::count_if(garment.positions.begin(), garment.positions.end(), [&](const glm::vec3& position) {
                return glm::distance(position, glm::clamp(position, body.min, body.max)) < margin;
            });
        if (static_cast<std::size_t>(close) * 2 < garment.positions.size()) {
            refuse(ErrorCode::invalid_argument, "mesh ", quote(mesh_.name),
                   " of the garment lies far from the body; give both the same units and origin");
        }
    }

    const Wearer& wearer_;
    Mesh mesh_;
    std::vector<std::vector<Tie>> ties_;
    std::vector<glm::mat3> from_scene_;
    std::vector<std::uint32_t> triangles_;
    std::vector<std::uint32_t> places_;
    std::vector<glm::vec3> rest_normals_;
};

}  // namespace

FittedGarment fit_garment(const Model& body, const Model& garment) {
    const Wearer wearer(body);
    EffectiveWeights weights;
    require(weights.update(garment.default_appearance().shapes()));
    std::vector<GarmentFitter> fitters;
    for (std::uint32_t node = 0; node < garment.nodes().size(); ++node) {
        if (garment.nodes()[node].mesh != no_index && garment.is_visible(garment.default_appearance(), node)) {
            fitters.emplace_back(wearer, garment, node, weights.of_node(node).weights);
        }
    }
    if (fitters.empty()) {
        refuse(ErrorCode::invalid_argument, "the garment has no mesh");
    }
    for (const std::string& target : body.default_appearance().shapes().weights().names()) {
        const std::vector<glm::vec3> deltas = wearer.deltas_of(target);
        if (deltas.empty()) {
            continue;
        }
        for (GarmentFitter& fitter : fitters) {
            fitter.add_target(target, deltas);
        }
    }
    FittedGarment fitted{{}, wearer.skin, wearer.skin == no_index ? wearer.main_node : no_index};
    for (GarmentFitter& fitter : fitters) {
        fitted.meshes.push_back(fitter.finish());
    }
    return fitted;
}

}  // namespace likeness::detail
