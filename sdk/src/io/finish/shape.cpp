#include <likeness/core/pose.hpp>

#include "core/geometry/mesh_math.hpp"
#include "core/humanoid/rig.hpp"
#include "core/pose/placement.hpp"
#include "core/support/refusal.hpp"
#include "io/finish/plan.hpp"

#include <numeric>

namespace likeness::detail::finishing {
namespace {

const Mesh& mesh_of(const Plan& plan, const Piece& piece) {
    return piece.shrunk ? *piece.shrunk : plan.model.meshes()[plan.model.nodes()[piece.node].mesh].source();
}

/// Carries a vertex into the finished character's space.
struct Carry {
    Carry() = default;
    explicit Carry(const glm::mat4& matrix) : linear(matrix), shift(matrix[3]) {
        // Cofactors are the inverse transpose but for a factor, so they keep normals right under uneven scale.
        normal = {glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                  glm::cross(linear[0], linear[1])};
        const float volume = glm::dot(linear[0], normal[0]);
        normal *= std::copysign(1.0F, volume) / std::max(glm::length(normal[0]), 1e-30F);
    }

    glm::mat3 linear{1};
    glm::vec3 shift{0};
    glm::mat3 normal{1};
};

bool are_alike(std::span<const glm::mat4> matrices) {
    const float scale = glm::length(glm::vec3(matrices[0][0]));
    return std::ranges::all_of(matrices, [&](const glm::mat4& matrix) {
        const glm::mat4 apart = matrix - matrices[0];
        return glm::length(apart[0]) + glm::length(apart[1]) + glm::length(apart[2]) < 1e-5F * scale &&
               glm::length(apart[3]) < 1e-5F;
    });
}

/// One piece of one look.
class PieceShaper {
public:
    PieceShaper(const Plan& plan, const Piece& piece, const BindPose& pose, std::span<const float> weights)
        : piece_(&piece), mesh_(&mesh_of(plan, piece)), weights_(weights) {
        const Placement placement(plan.model, pose, piece.node);
        std::vector<glm::mat4> joints(placement.joint_matrices().begin(), placement.joint_matrices().end());
        for (glm::mat4& joint : joints) {
            joint = plan.turn * joint;
        }
        const glm::mat4 rigid = plan.turn * pose.world[piece.node];
        // Most models rest as they are bound, and then one matrix serves every vertex.
        if (joints.empty() || (are_alike(joints) && !has_unweighted_vertex())) {
            carries_.emplace_back(joints.empty() ? rigid : joints[0]);
            return;
        }
        carries_.reserve(piece.vertices.size());
        for (const std::uint32_t vertex : piece.vertices) {
            carries_.emplace_back(skinning_matrix(*mesh_, vertex, joints, rigid));
        }
    }

    /// Normals are left at the length that the targets give them.
    void write_rest(FinishedShape& shape) const {
        const std::vector<glm::vec3> positions = morphed_positions(*mesh_, weights_);
        std::vector<glm::vec3> normals = mesh_->normals;
        normals.resize(positions.size(), glm::vec3(0));
        add_deltas<glm::vec3>(*mesh_, &MorphTarget::normals, weights_, normals);
        for (std::size_t i = 0; i < piece_->vertices.size(); ++i) {
            const Carry& carry = carry_of(i);
            shape.positions[piece_->first + i] = carry.linear * positions[piece_->vertices[i]] + carry.shift;
            shape.normals[piece_->first + i] = carry.normal * normals[piece_->vertices[i]];
        }
    }

    /// Appends what changes at other weights. `normal_scales` are what made each rest normal unit length.
    void append_change(std::span<const float> weights, std::span<const float> normal_scales, MorphTarget& target) {
        if (std::ranges::equal(weights, weights_)) {
            return;
        }
        changes_.resize(weights.size());
        std::ranges::transform(weights, weights_, changes_.begin(), std::minus<>());
        moves_.assign(mesh_->positions.size(), glm::vec3(0));
        turns_.assign(mesh_->positions.size(), glm::vec3(0));
        add_deltas<glm::vec3>(*mesh_, &MorphTarget::positions, changes_, moves_);
        add_deltas<glm::vec3>(*mesh_, &MorphTarget::normals, changes_, turns_);
        for (std::size_t i = 0; i < piece_->vertices.size(); ++i) {
            const std::uint32_t vertex = piece_->vertices[i];
            if (moves_[vertex] == glm::vec3(0) && turns_[vertex] == glm::vec3(0)) {
                continue;
            }
            const glm::vec3 move = carry_of(i).linear * moves_[vertex];
            glm::vec3 turn = carry_of(i).normal * turns_[vertex] * normal_scales[piece_->first + i];
            // No one sees a thirtieth of a millimetre, or a degree, and a face has many such changes.
            constexpr float least_move = 3e-5F;
            constexpr float least_turn = 0.017F;
            turn = glm::dot(turn, turn) > least_turn * least_turn ? turn : glm::vec3(0);
            if (glm::dot(move, move) > least_move * least_move || turn != glm::vec3(0)) {
                target.vertices.push_back(piece_->first + static_cast<std::uint32_t>(i));
                target.positions.push_back(move);
                target.normals.push_back(turn);
            }
        }
    }

    [[nodiscard]] std::uint32_t node() const { return piece_->node; }

private:
    [[nodiscard]] bool has_unweighted_vertex() const {
        return std::ranges::find(mesh_->joint_weights, glm::vec4(0)) != mesh_->joint_weights.end();
    }
    [[nodiscard]] const Carry& carry_of(std::size_t i) const { return carries_[carries_.size() > 1 ? i : 0]; }

    const Piece* piece_;
    const Mesh* mesh_;
    std::span<const float> weights_;
    std::vector<Carry> carries_;
    std::vector<float> changes_;
    std::vector<glm::vec3> moves_;
    std::vector<glm::vec3> turns_;
};

BindPose pose_to_fold(const Plan& plan, const Appearance& appearance, const EffectiveWeights& weights) {
    if (!plan.t_pose) {
        return fit_bind_pose(plan.model, weights, plan.joint_source);
    }
    const Skeleton skeleton = require(Skeleton::fit(plan.model, appearance, {plan.joint_source, false}));
    Pose pose(skeleton);
    const ClipSample sample{&*plan.t_pose};
    require(pose.sample({&sample, 1}));
    return posed(skeleton, pose);
}

/// Also applies the draft's fixes. Returns how far it was raised.
float stand_on_floor(const Plan& plan, std::vector<glm::vec3>& positions) {
    const auto height = [&](std::uint32_t vertex) { return positions[vertex].y; };
    const float rise = plan.soles.empty() ? 0 : plan.sole_height - height(std::ranges::min(plan.soles, {}, height));
    for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
        positions[vertex].y += rise;
        if (!plan.draft.position_fixes.empty()) {
            positions[vertex] += plan.draft.position_fixes[vertex];
        }
    }
    for (const std::uint32_t vertex : plan.soles) {
        positions[vertex].y = std::max(positions[vertex].y, 0.0F);
    }
    return rise;
}

/// Makes the normals unit length, and returns the factor that did so for each.
std::vector<float> settle_normals(const Draft& draft, FinishedShape& shape) {
    std::vector<glm::vec3> from_faces;
    std::vector<float> scales(draft.size());
    for (std::size_t vertex = 0; vertex < draft.size(); ++vertex) {
        glm::vec3& normal = shape.normals[vertex];
        const float length = glm::length(normal);
        if (draft.origins[vertex].has_normal && length > 1e-4F) {
            scales[vertex] = 1 / length;
            normal *= scales[vertex];
            if (!draft.normal_fixes.empty()) {
                normal = unit_or(normal + draft.normal_fixes[vertex], normal);
            }
            continue;
        }
        if (from_faces.empty()) {
            from_faces = smooth_normals(shape.positions, draft.triangles);
        }
        normal = from_faces[vertex];
    }
    shape.tangents = draft.tangents;
    for (std::size_t vertex = 0; vertex < shape.tangents.size(); ++vertex) {
        const glm::vec3& normal = shape.normals[vertex];
        glm::vec4& tangent = shape.tangents[vertex];
        tangent = {unit_axes({normal, tangent, glm::vec3(0)})[1], tangent.w};
    }
    return scales;
}

/// Joints keep their axes and lose their scale, which engines handle badly.
BindPose finished_skeleton(const Plan& plan, const Shaped& shaped) {
    BindPose pose;
    std::vector<glm::mat4> inverse_binds;
    for (const Joint& joint : plan.joints) {
        Transform placed = decompose(shaped.from_source * shaped.source_world[joint.node]);
        placed.scale = glm::vec3(1);
        pose.world.push_back(compose(placed));
        inverse_binds.push_back(invert(pose.world.back()));
        pose.local.push_back(joint.parent == no_index ? pose.world.back()
                                                      : inverse_binds[joint.parent] * pose.world.back());
    }
    const std::size_t nodes = plan.joints.empty() ? 1 : plan.joints.size() + 2;
    pose.local.resize(nodes, glm::mat4(1));
    pose.world.resize(nodes, glm::mat4(1));
    if (!plan.joints.empty()) {
        pose.inverse_binds.push_back(std::move(inverse_binds));
    }
    return pose;
}

template <class Value>
std::vector<Value> picked(const std::vector<Value>& values, const Indices& places) {
    std::vector<Value> result(values.empty() ? 0 : places.size());
    for (std::size_t i = 0; i < result.size(); ++i) {
        result[i] = values[places[i]];
    }
    return result;
}

}  // namespace

void list_pieces(Plan& plan) {
    const Draft& draft = plan.draft;
    plan.pieces.clear();
    for (std::uint32_t vertex = 0; vertex < draft.size(); ++vertex) {
        if (plan.pieces.empty() || plan.pieces.back().node != draft.origins[vertex].node) {
            plan.pieces.push_back({draft.origins[vertex].node, vertex});
        }
        plan.pieces.back().vertices.push_back(draft.origins[vertex].vertex);
    }
    plan.soles.clear();
    if (!rig_of(plan.model).complete) {
        return;
    }
    std::vector<bool> below_knee;
    below_knee.reserve(plan.joints.size());
    for (const Joint& joint : plan.joints) {
        below_knee.push_back(std::ranges::any_of(both_sides, [&](Side which) {
            const SideBones side = bones_of(which);
            return joint.part == side.lower_leg || joint.part == side.foot || joint.part == side.toes;
        }));
    }
    for (std::uint32_t vertex = 0; vertex < draft.size(); ++vertex) {
        float share = 0;
        for (int i = 0; i < 4; ++i) {
            share += below_knee[draft.joints[vertex][i]] ? draft.weights[vertex][i] : 0;
        }
        if (share > 0.5F) {
            plan.soles.push_back(vertex);
        }
    }
}

void shrink_pieces(Plan& plan) {
    for (Piece& piece : plan.pieces) {
        const Mesh& mesh = mesh_of(plan, piece);
        Indices used = piece.vertices;
        std::ranges::sort(used);
        used.erase(std::unique(used.begin(), used.end()), used.end());
        Indices places(mesh.positions.size(), no_index);
        for (std::uint32_t place = 0; place < used.size(); ++place) {
            places[used[place]] = place;
        }
        Mesh shrunk{.positions = picked(mesh.positions, used),
                    .normals = picked(mesh.normals, used),
                    .joints = picked(mesh.joints, used),
                    .joint_weights = picked(mesh.joint_weights, used)};
        Indices entries;
        for (const MorphTarget& target : mesh.targets) {
            entries.clear();
            for (std::uint32_t entry = 0; entry < target.vertices.size(); ++entry) {
                if (places[target.vertices[entry]] != no_index) {
                    entries.push_back(entry);
                }
            }
            shrunk.targets.push_back({.vertices = picked(places, picked(target.vertices, entries)),
                                      .positions = picked(target.positions, entries),
                                      .normals = picked(target.normals, entries)});
        }
        piece.vertices = picked(places, piece.vertices);
        piece.shrunk = std::make_shared<const Mesh>(std::move(shrunk));
    }
}

Shaped shape_of(const Plan& plan, const Appearance& appearance) {
    const Draft& draft = plan.draft;
    EffectiveWeights weights;
    require(weights.update(appearance.shapes()));
    BindPose pose = pose_to_fold(plan, appearance, weights);
    Shaped shaped{.from_source = plan.turn};
    FinishedShape& shape = shaped.shape;
    shape.positions.resize(draft.size());
    shape.normals.resize(draft.size());
    std::vector<PieceShaper> shapers;
    for (const Piece& piece : plan.pieces) {
        shapers.emplace_back(plan, piece, pose, weights.of_node(piece.node).weights).write_rest(shape);
    }
    shaped.from_source[3].y = stand_on_floor(plan, shape.positions);
    if (!all_moderate<glm::vec3>(shape.positions) || !all_moderate<glm::vec3>(shape.normals)) {
        refuse(ErrorCode::invalid_argument, "the look's weights make the shape far too large");
    }
    const std::vector<float> normal_scales = settle_normals(draft, shape);

    MorphShapes moved;
    EffectiveWeights moved_weights;
    MorphTarget target;  // It grows once, and each copy is of just the right size.
    for (const LiveControl& control : plan.live) {
        moved = appearance.shapes();
        set_live(moved, control);
        require(moved_weights.update(moved));
        target.name = control.name;
        target.vertices.clear();
        target.positions.clear();
        target.normals.clear();
        for (PieceShaper& shaper : shapers) {
            shaper.append_change(moved_weights.of_node(shaper.node()).weights, normal_scales, target);
        }
        shape.targets.push_back(target);
    }
    shaped.source_world = std::move(pose.world);
    shape.bind_pose = finished_skeleton(plan, shaped);
    return shaped;
}

}  // namespace likeness::detail::finishing
