#include "core/humanoid/soles.hpp"

#include "core/blend/morph_mesh_data.hpp"
#include "core/geometry/mesh_math.hpp"
#include "core/humanoid/rig.hpp"
#include "core/model/model_storage.hpp"
#include "core/support/access.hpp"

#include <iterator>
#include <numbers>

namespace likeness::detail {
namespace {

using SolePoint = std::array<Soles::Influence, 4>;

/// A foot rolls from heel to toe far more than it tips sideways.
std::vector<glm::vec3> sole_directions() {
    constexpr int rolls = 16;
    std::vector<glm::vec3> directions{leftward, -leftward};
    for (int roll = 0; roll < rolls; ++roll) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(roll) / rolls;
        for (const float tip : {-0.5F, 0.0F, 0.5F}) {
            directions.emplace_back(tip, -std::cos(angle), std::sin(angle));
        }
    }
    return directions;
}

HumanBone foot_or_shin(const HumanRig& rig, const SideBones& side) {
    return rig.has(side.foot) ? side.foot : side.lower_leg;
}

/// Keeps, for each foot and its toes, the vertex that reaches furthest in each direction.
class SoleFinder {
public:
    SoleFinder(const Model& model, const HumanRig& rig, const BindPose& pose)
        : model_(model), pose_(pose), part_of_(model.nodes().size(), no_index) {
        for (const Side which : both_sides) {
            const SideBones side = bones_of(which);
            for (const HumanBone bone : {foot_or_shin(rig, side), side.toes}) {
                if (rig.has(bone)) {
                    part_of_[rig.bones[bone].node] = static_cast<std::uint32_t>(parts_.size());
                    parts_.push_back(
                        {glm::inverse(rig.frame(pose.world, bone)), std::vector<Reach>(directions_.size())});
                }
            }
        }
        for (const std::uint32_t node : Access::storage(model).parents_first) {
            if (const std::uint32_t parent = model.nodes()[node].parent;
                parent != no_index && part_of_[node] == no_index) {
                part_of_[node] = part_of_[parent];
            }
        }
    }

    void add_node(std::uint32_t index, const Appearance& appearance, std::span<const float> weights) {
        const Node& node = model_.nodes()[index];
        const Mesh& mesh = model_.meshes()[node.mesh].geometry();
        const bool skinned = node.skin != no_index && !mesh.joints.empty();
        std::vector<glm::vec3> positions;
        std::vector<bool> covered;
        for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            const std::uint32_t part = skinned ? part_of_vertex(node, mesh, vertex) : part_of_[index];
            if (part == no_index) {
                continue;
            }
            if (positions.empty()) {
                positions = morphed_positions(model_.meshes()[node.mesh], weights);
                covered = covered_vertices(model_, appearance, index);
            }
            if (covered.empty() || !covered[vertex]) {
                const glm::vec4 position(positions[vertex], 1);
                offer(parts_[part],
                      skinned ? skinned_point(node, mesh, vertex, position) : SolePoint{{{index, position}}});
            }
        }
    }

    [[nodiscard]] Soles soles() const {
        Soles soles;
        std::vector<std::size_t> added;
        for (const Part& part : parts_) {
            for (const Reach& reach : part.reaches) {
                if (reach.serial != 0 && std::ranges::count(added, reach.serial) == 0) {
                    added.push_back(reach.serial);
                    soles.add(reach.point);
                }
            }
        }
        return soles;
    }

private:
    struct Reach {
        float distance = std::numeric_limits<float>::lowest();
        std::size_t serial = 0;
        SolePoint point;
    };

    struct Part {
        glm::quat from_scene;
        std::vector<Reach> reaches;  // By direction.
    };

    [[nodiscard]] std::uint32_t part_of_vertex(const Node& node, const Mesh& mesh, std::size_t vertex) const {
        std::uint32_t part = no_index;
        float heaviest = 0.2F;
        for (int i = 0; i < 4; ++i) {
            if (const float weight = mesh.joint_weights[vertex][i]; weight > heaviest) {
                if (const std::uint32_t own = part_of_[model_.skins()[node.skin].joints[mesh.joints[vertex][i]]];
                    own != no_index) {
                    part = own;
                    heaviest = weight;
                }
            }
        }
        return part;
    }

    [[nodiscard]] SolePoint skinned_point(const Node& node, const Mesh& mesh, std::size_t vertex,
                                          const glm::vec4& position) const {
        SolePoint point;
        for (std::size_t i = 0; i < point.size(); ++i) {
            if (const float weight = mesh.joint_weights[vertex][static_cast<int>(i)]; weight != 0) {
                const std::uint16_t joint = mesh.joints[vertex][static_cast<int>(i)];
                point[i] = {model_.skins()[node.skin].joints[joint],
                            pose_.inverse_binds[node.skin][joint] * position * weight};
            }
        }
        return point;
    }

    void offer(Part& part, const SolePoint& point) {
        glm::vec3 placed(0);
        for (const Soles::Influence& influence : point) {
            placed += glm::vec3(pose_.world[influence.node] * influence.point);
        }
        placed = part.from_scene * placed;
        ++offered_;
        for (std::size_t i = 0; i < directions_.size(); ++i) {
            if (const float distance = glm::dot(directions_[i], placed); distance > part.reaches[i].distance) {
                part.reaches[i] = {distance, offered_, point};
            }
        }
    }

    const Model& model_;
    const BindPose& pose_;
    std::vector<glm::vec3> directions_ = sole_directions();
    std::vector<std::uint32_t> part_of_;  // By node.
    std::vector<Part> parts_;
    std::size_t offered_ = 0;
};

}  // namespace

void Soles::add(std::span<const Influence> influences) {
    std::ranges::copy_if(influences, std::back_inserter(influences_),
                         [](const Influence& influence) { return influence.point.w != 0; });
    ends_.push_back(influences_.size());
}

float Soles::lowest(std::span<const glm::mat4> world) const {
    float least = -std::numeric_limits<float>::lowest();
    std::size_t next = 0;
    for (const std::size_t end : ends_) {
        float height = 0;
        for (; next < end; ++next) {
            const glm::mat4& matrix = world[influences_[next].node];
            height +=
                glm::dot(glm::vec4(matrix[0].y, matrix[1].y, matrix[2].y, matrix[3].y), influences_[next].point);
        }
        least = std::min(least, height);
    }
    return least;
}

Soles find_soles(const Model& model, const HumanRig& rig, const Appearance& appearance,
                 const EffectiveWeights* weights, const BindPose& pose) {
    SoleFinder finder(model, rig, pose);
    for (std::uint32_t index = 0; index < model.nodes().size(); ++index) {
        const Node& node = model.nodes()[index];
        if (node.mesh == no_index || !model.is_visible(appearance, index)) {
            continue;
        }
        if (weights != nullptr) {
            finder.add_node(index, appearance, weights->of_node(index).weights);
        } else {
            finder.add_node(index, appearance, file_weights(node, model.meshes()[node.mesh].geometry()));
        }
    }
    return finder.soles();
}

Soles guess_soles(const HumanRig& rig, std::span<const glm::mat4> world) {
    // In leg lengths, as an adult's are.
    constexpr float usual_ankle = 0.09F;
    constexpr float highest_ankle = 0.25F;
    constexpr float heel = -0.06F;
    constexpr float usual_ball = 0.15F;
    constexpr float toe_length = 0.07F;
    const float leg = rig.leg_length;
    const auto ankle_of = [&](const SideBones& side) {
        const glm::vec3 knee = rig.place(world, side.lower_leg);
        return rig.has(side.foot) ? rig.place(world, side.foot)
                                  : knee - rig.frame(world, side.lower_leg) * upward * (leg / 2);
    };
    const float stood = std::min(ankle_of(bones_of(Side::left)).y, ankle_of(bones_of(Side::right)).y) / leg;
    const bool on_floor = (rig.stance * upward).y > 0.9F && stood > -0.01F && stood < highest_ankle;
    Soles soles;
    for (const Side which : both_sides) {
        const SideBones side = bones_of(which);
        const HumanBone foot = foot_or_shin(rig, side);
        const glm::quat frame = rig.frame(world, foot);
        const auto add = [&](HumanBone bone, float ahead) {
            const glm::mat4& carrier = world[rig.bones[bone].node];
            const glm::vec3 point =
                ankle_of(side) + frame * glm::vec3(0, on_floor ? -stood : -usual_ankle, ahead) * leg;
            soles.add(std::array{Soles::Influence{
                rig.bones[bone].node, {inverse_or_identity(carrier) * (point - origin_of(carrier)), 1}}});
        };
        const float ball = rig.has(side.toes)
                               ? glm::dot(rig.place(world, side.toes) - ankle_of(side), frame * forward) / leg
                               : usual_ball;
        add(foot, heel);
        add(foot, ball);
        if (rig.has(side.toes)) {
            add(side.toes, ball + toe_length);
        }
    }
    return soles;
}

}  // namespace likeness::detail
