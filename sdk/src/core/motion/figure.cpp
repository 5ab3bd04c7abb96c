#include "core/motion/figure.hpp"

#include <likeness/core/pose.hpp>

#include "core/model/model_storage.hpp"
#include "core/pose/placement.hpp"
#include "core/support/access.hpp"
#include "core/support/errors.hpp"

#include <algorithm>

namespace likeness::detail {
namespace {

/// The skin that each bone carries, with the right side mirrored on to the left's bones.
using SkinByBone = ByBone<std::vector<glm::vec3>>;

HumanBone on_the_left(HumanBone bone) {
    return bone < HumanBone::right_eye ? bone : all_human_bones[index_of(bone) - bones_per_side];
}

std::vector<HumanBone> carrying_bones(const Model& model, const HumanRig& rig) {
    std::vector<HumanBone> bones(model.nodes().size(), HumanBone::jaw);  // Which nothing measures.
    for (const std::uint32_t node : Access::storage(model).parents_first) {
        const auto own = static_cast<std::size_t>(std::ranges::find(rig.map.nodes, node) - rig.map.nodes.begin());
        if (own < human_bone_count) {
            bones[node] = on_the_left(all_human_bones[own]);
        } else if (const std::uint32_t parent = model.nodes()[node].parent; parent != no_index) {
            bones[node] = bones[parent];
        }
    }
    return bones;
}

std::uint32_t heaviest_joint(const Model& model, std::uint32_t index, std::size_t vertex) {
    const Node& node = model.nodes()[index];
    const Mesh& mesh = model.meshes()[node.mesh].geometry();
    std::uint32_t joint = index;
    float heaviest = 0;
    for (int i = 0; i < 4 && node.skin != no_index && !mesh.joints.empty(); ++i) {
        if (mesh.joint_weights[vertex][i] > heaviest) {
            heaviest = mesh.joint_weights[vertex][i];
            joint = model.skins()[node.skin].joints[mesh.joints[vertex][i]];
        }
    }
    return joint;
}

SkinByBone gather_skin(const Model& model, const Appearance& appearance, const EffectiveWeights& weights,
                       const BindPose& pose, const glm::mat4& to_figure) {
    const std::vector<HumanBone> bones = carrying_bones(model, rig_of(model));
    SkinByBone skin;
    for (std::uint32_t node = 0; node < model.nodes().size(); ++node) {
        if (model.nodes()[node].mesh == no_index || !model.is_visible(appearance, node)) {
            continue;
        }
        const std::vector<glm::vec3> placed = Placement(model, pose, node).positions(weights.of_node(node).weights);
        for (std::size_t vertex = 0; vertex < placed.size(); ++vertex) {
            const glm::vec3 point(to_figure * glm::vec4(placed[vertex], 1));
            skin[bones[heaviest_joint(model, node, vertex)]].emplace_back(std::abs(point.x), point.y, point.z);
        }
    }
    return skin;
}

/// The median distance of a bone's skin from a level or upright line through `origin`.
float radius_about(const std::vector<glm::vec3>& skin, const glm::vec3& origin, const glm::vec3& axis,
                   float otherwise) {
    std::vector<float> radii(skin.size());
    std::ranges::transform(skin, radii.begin(),
                           [&](const glm::vec3& point) { return glm::length(glm::cross(point - origin, axis)); });
    if (radii.empty()) {
        return otherwise;
    }
    const auto median = radii.begin() + std::ssize(radii) / 2;
    std::nth_element(radii.begin(), median, radii.end());
    return *median;
}

void measure_feet(const SkinByBone& skin, Figure& figure) {
    const glm::vec3 ankle = figure.places[HumanBone::left_foot];
    Bounds foot;
    for (const HumanBone bone : {HumanBone::left_foot, HumanBone::left_toes}) {
        for (const glm::vec3& point : skin[bone]) {
            foot.include(point - ankle);
        }
    }
    if (!foot.empty()) {
        figure.heel = 0.8F * std::min(foot.min.z, 0.0F);
        figure.toe_tip = std::max(foot.max.z, 0.05F);
        figure.ball = 0.9F * figure.toe_tip;
        figure.foot_half_width = (foot.max.x - foot.min.x) / 2;
    }
    if (figure.has(HumanBone::left_toes)) {
        figure.ball = std::max(figure.places[HumanBone::left_toes].z - ankle.z, 0.05F);
        figure.ball_height = std::max(0.0F, std::min(figure.places[HumanBone::left_toes].y, ankle.y));
    }
    figure.thigh_half_width = radius_about(
        skin[HumanBone::left_upper_leg], figure.places[HumanBone::left_upper_leg], upward, figure.thigh_half_width);
}

/// Swings the straight arm down from the shoulder until it meets the trunk or the thigh.
void measure_arms(const SkinByBone& skin, Figure& figure) {
    using enum HumanBone;
    const glm::vec3 shoulder = figure.places[left_upper_arm];
    const float upper = figure.length(left_upper_arm, left_lower_arm);
    const float wrist = upper + figure.length(left_lower_arm, left_hand);
    figure.hand_length = 0.38F * wrist;
    const float upper_radius = radius_about(skin[left_upper_arm], shoulder, leftward, 0.055F);
    const float lower_radius = radius_about(skin[left_lower_arm], shoulder, leftward, 0.04F);
    const glm::vec3 pelvis = figure.pelvis();
    figure.flank.y = 0.24F * (shoulder.y - pelvis.y);
    std::optional<float> flank;
    float forearm_spread = figure.arm_spread;
    for (const HumanBone bone : {hips, spine, chest, upper_chest, left_upper_leg}) {
        for (const glm::vec3& point : skin[bone]) {
            const glm::vec3 from = point - shoulder;
            const float reach = std::hypot(from.x, from.y);
            if (std::abs(from.z) > 0.35F * wrist) {
                continue;
            }
            if (std::abs(point.y - pelvis.y - figure.flank.y) < 0.3F * figure.flank.y) {
                flank = std::max(flank.value_or(0), point.x);
            }
            // An armpit always presses on the arm, and an upper arm gives a little. Curled fingers need room.
            if (from.y < -0.6F * upper && reach < wrist + figure.hand_length) {
                const bool at_hand = reach > 0.9F * wrist;
                const float radius = at_hand ? std::max(lower_radius, 0.36F * figure.hand_length)
                                             : std::min(0.55F * upper_radius, lower_radius);
                const float needed = glm::degrees(std::atan2(from.x, -from.y) + std::atan2(radius, reach));
                figure.arm_spread = std::max(figure.arm_spread, needed);
                forearm_spread = std::max(forearm_spread, reach > 1.2F * upper ? needed : 0);
            }
        }
    }
    constexpr float widest_spread = 50;
    constexpr float most_tuck = 10;
    figure.arm_spread = std::min(figure.arm_spread, widest_spread);
    figure.forearm_tuck = std::clamp(2 * (figure.arm_spread - forearm_spread), 0.0F, most_tuck);
    figure.flank.x = flank.value_or(figure.flank.x);
}

}  // namespace

Result<Figure> measure_figure(const Model& model, const Appearance& appearance) {
    const Result<Skeleton> skeleton = Skeleton::fit(model, appearance);
    LIKENESS_TRY(skeleton);
    EffectiveWeights weights;
    LIKENESS_TRY(weights.update(appearance.shapes()));
    HumanClipWriter writer(model);
    writer.add(0, {.frames = ByBone<std::optional<glm::quat>>(no_turn)});
    const Clip t_pose = writer.finish("");
    Pose pose(*skeleton);
    LIKENESS_TRY(pose.sample(std::array{ClipSample{&t_pose}}));

    const HumanRig& rig = rig_of(model);
    const glm::quat from_scene = glm::inverse(rig.frame(pose.world(), HumanBone::hips));
    const float scale = 1 / skeleton->leg_length();
    const glm::vec3 origin = rig.pelvis(pose.world()) * glm::vec3(1, 0, 1);
    const glm::mat4 to_figure = compose({from_scene * -origin * scale, from_scene, glm::vec3(scale)});
    Figure figure{.map = rig.map};
    for (const HumanBone bone : all_human_bones) {
        if (rig.has(bone)) {
            figure.places[bone] = to_figure * glm::vec4(rig.place(pose.world(), bone), 1);
        }
    }
    for (const Side which : both_sides) {
        const SideBones side = bones_of(which);
        if (!rig.has(side.hand)) {
            figure.places[side.hand] = 2.0F * figure.places[side.lower_arm] - figure.places[side.upper_arm];
        }
        if (!rig.has(side.foot)) {
            figure.places[side.foot] = 2.0F * figure.places[side.lower_leg] - figure.places[side.upper_leg];
        }
    }
    const SkinByBone skin = gather_skin(model, appearance, weights, posed(*skeleton, pose), to_figure);
    measure_feet(skin, figure);
    measure_arms(skin, figure);
    const glm::vec3 arm = rig.frame(skeleton->bind_pose().world, HumanBone::left_upper_arm) * leftward;
    constexpr float t_pose_shrug = 4;
    constexpr float a_pose_shrug = 5;
    figure.shoulder_drop = a_pose_shrug + t_pose_shrug * std::clamp(1 + 1.5F * arm.y, 0.0F, 1.0F);
    return figure;
}

}  // namespace likeness::detail
