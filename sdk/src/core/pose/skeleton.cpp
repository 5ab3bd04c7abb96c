#include <likeness/core/skeleton.hpp>

#include "core/geometry/mesh_math.hpp"
#include "core/model/model_storage.hpp"
#include "core/pose/placement.hpp"
#include "core/pose/transform.hpp"
#include "core/support/access.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace likeness {
using namespace detail;

namespace {

/// By node, in the scene's space. A node with no offset of its own follows its parent.
using Offsets = std::vector<std::optional<glm::vec3>>;

void add_authored(const Model& model, const EffectiveWeights& weights, Offsets& offsets) {
    const MorphWeights& defaults = model.default_appearance().shapes().weights();
    for (const TargetJoints& joints : model.controls().joints) {
        const TargetBinding first = defaults.bindings(joints.target).front();
        const Node& node = model.nodes()[static_cast<std::size_t>(first.node)];
        const auto& fitted_at =
            node.weights.empty() ? Access::draft(model.meshes()[node.mesh]).weights : node.weights;
        const auto current = weights.of_node(first.node).weights;
        const float fitted = first.index < fitted_at.size() ? fitted_at[first.index] : 0;
        const float change = first.index < current.size() ? current[first.index] - fitted : 0;
        for (const JointMove& move : Access::storage(model).joint_moves.find(joints.target)->second) {
            offsets[move.node] = offsets[move.node].value_or(glm::vec3(0)) + move.offset * change;
        }
    }
}

/// Averages the motion of the skin that each joint carries, favouring what lies nearest the joint. The ring
/// of skin round a limb then decides, and its swelling cancels out.
class JointEstimator {
public:
    JointEstimator(const Model& model, const BindPose& rest)
        : model_(model), rest_(rest), sums_(model.nodes().size()) {}

    void add_node(std::uint32_t index, std::span<const float> weights) {
        const Node& node = model_.nodes()[index];
        const Mesh& mesh = model_.meshes()[node.mesh].geometry();
        const std::vector<float> fitted = file_weights(node, mesh);
        std::vector<float> shaped = fitted;
        for (std::size_t i = 0; i < std::min(shaped.size(), weights.size()); ++i) {
            shaped[i] = Access::storage(model_).joint_moves.contains(mesh.targets[i].name) ? fitted[i] : weights[i];
        }
        const Placement placement(model_, rest_, index);
        const std::vector<glm::vec3> before = placement.positions(fitted);
        const std::vector<glm::vec3> after = placement.positions(shaped);
        const auto& joints = model_.skins()[node.skin].joints;
        std::vector<std::vector<std::uint32_t>> children(sums_.size());
        for (const std::uint32_t joint : joints) {
            if (const std::uint32_t parent = model_.nodes()[joint].parent; parent != no_index) {
                children[parent].push_back(joint);
            }
        }
        for (std::size_t vertex = 0; vertex < mesh.joints.size(); ++vertex) {
            for (int i = 0; i < 4; ++i) {
                const float share = mesh.joint_weights[vertex][i];
                if (share <= 0) {
                    continue;
                }
                const std::uint32_t joint = joints[mesh.joints[vertex][i]];
                add_sample(joint, before[vertex], after[vertex], share);
                for (const std::uint32_t child : children[joint]) {
                    add_sample(child, before[vertex], after[vertex], share);
                }
            }
        }
    }

    void add_to(Offsets& offsets) const {
        for (std::size_t node = 0; node < sums_.size(); ++node) {
            if (const auto offset = sums_[node].offset()) {
                offsets[node] = offsets[node].value_or(glm::vec3(0)) + *offset;
            }
        }
    }

private:
    /// A weighted fit of motion as an affine function of place, read off at the joint. A plain mean would be
    /// biased wherever the skin lies to one side, as it does of the spine.
    struct Fit {
        glm::dmat4 places{0};
        glm::dmat3x4 motions{0};

        [[nodiscard]] std::optional<glm::vec3> offset() const {
            const double total = places[3][3];
            if (!(total > 0)) {
                return std::nullopt;
            }
            // A little ridge keeps the slope sane across skin that is nearly flat.
            glm::dmat4 damped = places / total;
            const double ridge = 1e-3 * (damped[0][0] + damped[1][1] + damped[2][2]) + 1e-18;
            for (int axis = 0; axis < 3; ++axis) {
                damped[axis][axis] += ridge;
            }
            const glm::vec3 result(glm::inverse(damped)[3] * motions / total);
            return all_moderate<glm::vec3>({&result, 1}) ? std::optional(result) : std::nullopt;
        }
    };

    void add_sample(std::uint32_t joint, const glm::vec3& before, const glm::vec3& after, float share) {
        const glm::dvec3 place(before - glm::vec3(rest_.world[joint][3]));
        const double squared = glm::dot(place, place) + 1e-6;
        const glm::dvec4 weighted = glm::dvec4(place, 1) * (share / (squared * squared));
        sums_[joint].places += glm::outerProduct(weighted, glm::dvec4(place, 1));
        sums_[joint].motions += glm::outerProduct(weighted, glm::dvec3(after - before));
    }

    const Model& model_;
    const BindPose& rest_;
    std::vector<Fit> sums_;
};

/// Moves joints by offsets that describe the skin at rest. Where the rest pose is not the pose that the mesh
/// was bound in, a joint's offset from its parent has to turn with that parent.
void move_joints(const Model& model, const Offsets& offsets, BindPose& pose) {
    const auto nodes = model.nodes();
    std::vector<glm::mat3> skinning(nodes.size(), glm::mat3(1));  // Bind space to the scene's.
    std::vector<const Skin*> skin_of(nodes.size());
    const std::vector<glm::mat4> rest = pose.world;
    for (const Skin& skin : model.skins()) {
        for (std::size_t i = 0; i < skin.joints.size(); ++i) {
            if (skin_of[skin.joints[i]] == nullptr) {
                skinning[skin.joints[i]] = rest[skin.joints[i]] * skin.inverse_binds[i];
                skin_of[skin.joints[i]] = &skin;
            }
        }
    }
    std::vector<glm::vec3> moves(nodes.size(), glm::vec3(0));
    for (const std::uint32_t node : Access::storage(model).parents_first) {
        const std::uint32_t parent = nodes[node].parent;
        const bool root = parent == no_index;
        const glm::mat3 turn = !root && skin_of[node] != nullptr && skin_of[parent] == skin_of[node]
                                   ? skinning[parent] * inverse_or_identity(skinning[node])
                                   : glm::mat3(1);
        const glm::vec3 inherited = root ? glm::vec3(0) : moves[parent];
        moves[node] = offsets[node].value_or(inverse_or_identity(turn) * inherited);
        if (offsets[node]) {
            const glm::mat3 to_parent = root ? glm::mat3(1) : inverse_or_identity(rest[parent]);
            pose.local[node][3] += glm::vec4(to_parent * (turn * moves[node] - inherited), 0);
        }
        pose.world[node] = root ? pose.local[node] : pose.world[parent] * pose.local[node];
    }
    for (std::size_t skin = 0; skin < model.skins().size(); ++skin) {
        const auto& joints = model.skins()[skin].joints;
        for (std::size_t i = 0; i < joints.size(); ++i) {
            pose.inverse_binds[skin][i][3] -= glm::vec4(inverse_or_identity(rest[joints[i]]) * moves[joints[i]], 0);
        }
    }
}

}  // namespace

BindPose fit_bind_pose(const Model& model, const EffectiveWeights& weights, JointSource source) {
    BindPose pose = rest_pose(model);
    Offsets offsets(model.nodes().size());
    add_authored(model, weights, offsets);
    // An authored table places every joint of the body: one that it leaves out stays where it is.
    const Model& body = body_of(model);
    if (!body.controls().joints.empty()) {
        for (const Skin& skin : body.skins()) {
            for (const std::uint32_t joint : skin.joints) {
                offsets[joint] = offsets[joint].value_or(glm::vec3(0));
            }
        }
    }
    if (source == JointSource::estimated) {
        JointEstimator estimator(model, pose);
        for (std::uint32_t index = 0; index < body.nodes().size(); ++index) {
            const Node& node = model.nodes()[index];
            if (node.mesh != no_index && node.skin != no_index && !weights.of_node(index).weights.empty()) {
                estimator.add_node(index, weights.of_node(index).weights);
            }
        }
        estimator.add_to(offsets);
    }
    move_joints(model, offsets, pose);
    return pose;
}

}  // namespace likeness
