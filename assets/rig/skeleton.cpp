#include "body/body.hpp"
#include "core/geometry/influences.hpp"
#include "head/head.hpp"
#include "rig/rig.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace likeness::character {
namespace {

/// The left side's joints follow the trunk's, and the right side's follow those.
enum Joint : std::uint8_t {
    hips,
    spine,
    chest,
    neck,
    head,
    collar,
    upper_arm,
    lower_arm,
    hand,
    upper_leg,
    lower_leg,
    foot,
    toes,
    joint_count
};

struct JointRecipe {
    const char* name;  // As VRM and Unity's humanoid name them.
    Joint parent;
    Vec position;
};

constexpr std::uint32_t side_joints = joint_count - collar;

std::array<JointRecipe, joint_count> joint_recipes() {
    return {{{"hips", joint_count, {0, 90, 0}},
             {"spine", hips, {0, 103, -1}},
             {"chest", spine, {0, 118, -1}},
             {"neck", chest, {0, 140, -1.5}},
             {"head", neck, {0, 149, -0.5}},
             {"Shoulder", chest, {3, 136, -1}},
             {"UpperArm", collar, shoulder},
             {"LowerArm", upper_arm, elbow},
             {"Hand", lower_arm, wrist},
             {"UpperLeg", hips, leg_centre(86)},
             {"LowerLeg", upper_leg, leg_centre(47)},
             {"Foot", lower_leg, leg_centre(9)},
             {"Toes", foot, {12.4, 2.5, 10}}}};
}

std::uint32_t on_side(std::uint32_t joint, bool right) {
    return right && joint >= collar ? joint + side_joints : joint;
}

/// Shares `weight` along a chain. `passed[i]` is how far the point is past the joint that starts link i + 1.
void add_chain(detail::Influences& influences, std::initializer_list<Joint> chain,
               std::initializer_list<double> passed, double weight, bool right) {
    for (std::size_t i = 0; i < chain.size(); ++i) {
        const double onward = i < passed.size() ? passed.begin()[i] : 0;
        influences.add(on_side(chain.begin()[i], right), static_cast<float>(weight * (1 - onward)));
        weight *= onward;
    }
}

}  // namespace

void add_skeleton(ModelData& model, std::span<const TargetRecipe> targets) {
    const auto recipes = joint_recipes();
    Skin& skin = model.skins.emplace_back();
    std::vector<Vec> positions;
    for (std::uint32_t index = 0; index < joint_count + side_joints; ++index) {
        const bool right = index >= joint_count;
        const JointRecipe& recipe = recipes[right ? index - side_joints : index];
        const std::string side = right ? "right" : "left";
        const std::uint32_t parent = index == hips ? no_index : on_side(recipe.parent, right);
        positions.push_back(right ? mirrored(recipe.position) : recipe.position);
        const Vec from_parent = positions[index] - (index == hips ? Vec(0) : positions[parent]);
        model.nodes.push_back({index < collar ? recipe.name : side + recipe.name, parent,
                               glm::translate(glm::mat4(1), glm::vec3(from_parent / 100.0))});
        skin.joints.push_back(index);
        skin.inverse_binds.push_back(glm::translate(glm::mat4(1), glm::vec3(positions[index] / -100.0)));
    }
    for (const auto& [name, traits] : targets) {
        TargetJoints moved{name};
        for (std::size_t index = 0; index < positions.size(); ++index) {
            const Vec offset = index == head
                                   ? carry_head(traits) + Vec(0, traits[Trait::neck_length] * head_unit, 0)
                                   : warp_body(positions[index], traits) - positions[index];
            if (const glm::vec3 metres(glm::round(offset * 100.0) / 1e4); metres != glm::vec3(0)) {
                moved.offsets.push_back({model.nodes[index].name, metres + 0.0F});
            }
        }
        if (!moved.offsets.empty()) {
            model.controls.joints.push_back(std::move(moved));
        }
    }
}

void weigh_body_vertex(Mesh& mesh, Vec point) {
    const auto below = [&](double height, double softness) {
        return ramp(height + softness, height - softness, point.y);
    };
    const double arm = arm_share(point);
    const double leg = (1 - arm) * below(84, 9);
    const double on_right = ramp(1.2, -1.2, point.x);
    detail::Influences influences;
    add_chain(influences, {hips, spine, chest, collar},
              {1 - below(101, 7), 1 - below(116, 8), ramp(4, 12, std::abs(point.x)) * (1 - below(130, 5))},
              1 - arm - leg, point.x < 0);
    add_chain(influences, {upper_arm, lower_arm, hand}, {below(elbow.y, 4), below(wrist.y, 2.5)}, arm, point.x < 0);
    for (const bool right : {false, true}) {
        add_chain(influences, {upper_leg, lower_leg, foot, toes},
                  {below(47, 5), below(11, 3), ramp(7, 13, point.z)}, leg * (right ? on_right : 1 - on_right),
                  right);
    }
    influences.append_to(mesh, hips);
}

void weigh_head_vertex(Mesh& mesh, double neck_amount) {
    detail::Influences influences;
    add_chain(influences, {head, neck, chest}, {ramp(0, 0.6, neck_amount), ramp(0.6, 1, neck_amount)}, 1, false);
    influences.append_to(mesh, head);
}

}  // namespace likeness::character
