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
    eye,
    first_finger,
    joint_count = first_finger + 15
};

constexpr std::uint32_t side_joints = joint_count - collar;

struct JointRecipe {
    std::string name;  // As VRM and Unity's humanoid name them.
    std::uint32_t parent = no_index;
    Vec position{0};  // An eye's is in head units.
};

std::uint32_t on_side(std::uint32_t joint, bool right) {
    return right && joint >= collar ? joint + side_joints : joint;
}

std::vector<JointRecipe> joint_recipes() {
    std::vector<JointRecipe> joints{{"hips", no_index, {0, hip_height, 0}},
                                    {"spine", hips, {0, 103, -1}},
                                    {"chest", spine, {0, 118, -1}},
                                    {"neck", chest, {0, 140, -1.5}},
                                    {"head", neck, {0, 149, -0.5}},
                                    {"Shoulder", chest, {3, 136, -1}},
                                    {"UpperArm", collar, shoulder},
                                    {"LowerArm", upper_arm, elbow},
                                    {"Hand", lower_arm, wrist},
                                    {"UpperLeg", hips, leg_centre(86)},
                                    {"LowerLeg", upper_leg, leg_centre(knee_height)},
                                    {"Foot", lower_leg, leg_centre(ankle_height)},
                                    {"Toes", foot, {12.4, 2.5, 10}},
                                    {"Eye", head, eye_centre}};
    constexpr std::array digits{"Thumb", "Index", "Middle", "Ring", "Little"};
    constexpr std::array bones{"Metacarpal", "Proximal", "Intermediate", "Distal"};
    for (std::size_t digit = 0; digit < digits.size(); ++digit) {
        for (std::size_t bone = 0; bone < 3; ++bone) {
            joints.push_back({std::string(digits[digit]) + bones[digit == 0 && bone < 2 ? bone : bone + 1],
                              bone == 0 ? std::uint32_t{hand} : static_cast<std::uint32_t>(joints.size() - 1),
                              fingers()[digit][bone]});
        }
    }
    for (std::uint32_t index = collar; index < joint_count; ++index) {
        const JointRecipe left = joints[index];
        joints[index].name = "left" + left.name;
        joints.push_back({"right" + left.name, on_side(left.parent, true), mirrored(left.position)});
    }
    return joints;
}

Vec place_of(std::uint32_t joint, const JointRecipe& recipe, const Traits& traits) {
    if (joint == eye || joint == on_side(eye, true)) {
        return place_on_head({recipe.position}, Layer::inner, traits);
    }
    return joint == head
               ? carry_head(recipe.position + Vec(0, traits[Trait::neck_length] * head_unit, 0), 0, traits)
               : warp_body(recipe.position, traits);
}

/// Shares `weight` along a chain. `passed[i]` is how far the point is past the joint that starts link i + 1.
void add_chain(detail::Influences& influences, std::initializer_list<std::uint32_t> chain,
               std::initializer_list<double> passed, double weight, bool right) {
    for (std::size_t i = 0; i < chain.size(); ++i) {
        const double onward = i < passed.size() ? passed.begin()[i] : 0;
        influences.add(on_side(chain.begin()[i], right), static_cast<float>(weight * (1 - onward)));
        weight *= onward;
    }
}

/// Each finger takes the points that are nearest to it, and shares the webs with the next.
void add_hand(detail::Influences& influences, Vec point, double weight, bool right) {
    std::array<double, 5> pulls{};
    double total = 0;
    for (std::size_t digit = 0; digit < pulls.size(); ++digit) {
        const Finger& finger = fingers()[digit];
        double distance = 99;
        for (std::size_t bone = 0; bone < 3; ++bone) {
            distance = std::min(distance, capsule(point, finger[bone], finger[bone + 1], 0, 0));
        }
        total += pulls[digit] = std::pow(distance + 0.05, -10);
    }
    for (std::uint32_t digit = 0; digit < pulls.size(); ++digit) {
        const Finger& finger = fingers()[digit];
        const auto past = [&](std::size_t bone, double softness) {
            return ramp(-softness, softness,
                        glm::dot(point - finger[bone], glm::normalize(finger[bone + 1] - finger[bone])));
        };
        const std::uint32_t first = first_finger + 3 * digit;
        const double at_root =
            digit == 0 ? ramp(3, 1.4, capsule(point, finger[0], finger[3], 0, 0) - 0.6 * past(1, 1)) * past(0, 2)
                       : past(0, 1.1);
        add_chain(influences, {hand, first, first + 1, first + 2}, {at_root, past(1, 0.6), past(2, 0.45)},
                  weight * pulls[digit] / total, right);
    }
}

}  // namespace

void add_skeleton(ModelData& model) {
    Skin& skin = model.skins.emplace_back();
    std::vector<Vec> positions;
    for (const JointRecipe& recipe : joint_recipes()) {
        const auto index = static_cast<std::uint32_t>(positions.size());
        positions.push_back(place_of(index, recipe, {}) / 100.0);
        const Vec from_parent = positions[index] - (index == hips ? Vec(0) : positions[recipe.parent]);
        model.nodes.push_back({recipe.name, recipe.parent, glm::translate(glm::mat4(1), glm::vec3(from_parent))});
        skin.joints.push_back(index);
        skin.inverse_binds.push_back(glm::translate(glm::mat4(1), glm::vec3(-positions[index])));
    }
}

std::vector<TargetJoints> joint_motions(std::span<const TargetRecipe> targets) {
    const std::vector<JointRecipe> recipes = joint_recipes();
    std::vector<TargetJoints> motions;
    for (const TargetRecipe& target : targets) {
        TargetJoints moved{target.name};
        for (std::uint32_t index = 0; index < recipes.size(); ++index) {
            const Vec offset = place_of(index, recipes[index], target.traits) - place_of(index, recipes[index], {});
            if (const glm::vec3 metres(glm::round(offset * 100.0) / 1e4);
                metres != glm::vec3(0) && target.side * recipes[index].position.x >= 0) {
                moved.offsets.push_back({recipes[index].name, metres + 0.0F});
            }
        }
        if (!moved.offsets.empty()) {
            motions.push_back(std::move(moved));
        }
    }
    return motions;
}

void weigh_body_vertex(Mesh& mesh, const Vertex& vertex) {
    const Vec point = vertex.position;
    const bool right = point.x < 0;
    const auto below = [&](double height, double softness) {
        return ramp(height + softness, height - softness, point.y);
    };
    const double arm = arm_share(vertex.anchor.value_or(point)) * (1 - vertex.drape);
    // A joint keeps its volume if the inside of its bend folds sharply, while the outside is drawn round it.
    const double leg = (1 - arm) * below(mix(83, 86, ramp(-6, 6, point.z)), mix(11, 6, ramp(-6, 6, point.z)));
    const double past_knee =
        below(knee_height - 0.15 * (point.z - 1), mix(2.6, 4.5, ramp(-4, 4, point.z)) + 14 * vertex.drape);
    const double past_elbow =
        below(elbow.y + 0.25 * (std::abs(point.x) - elbow.x), mix(3.4, 2.2, ramp(-3, 3, point.z - elbow.z)));
    const double parting = mix(1.2, 11, vertex.drape);
    const double on_right = ramp(parting, -parting, point.x);
    detail::Influences influences;
    add_chain(influences, {hips, spine, chest, collar},
              {1 - below(101, 7), 1 - below(116, 8), ramp(4, 12, std::abs(point.x)) * (1 - below(130, 5))},
              1 - arm - leg, right);
    const double past_wrist = below(wrist.y, 2.5);
    add_chain(influences, {upper_arm, lower_arm}, {past_elbow}, arm * (1 - past_wrist), right);
    if (arm * past_wrist > 0) {
        add_hand(influences, on_left(point), arm * past_wrist, right);
    }
    for (const bool side : {false, true}) {
        add_chain(influences, {upper_leg, lower_leg, foot, toes},
                  {past_knee, below(11, 3) * (1 - vertex.drape), ramp(7, 13, point.z)},
                  leg * (side ? on_right : 1 - on_right), side);
    }
    influences.append_to(mesh, hips);
}

void weigh_head_vertex(Mesh& mesh, double neck_amount) {
    detail::Influences influences;
    add_chain(influences, {head, neck, chest}, {ramp(0, 0.6, neck_amount), ramp(0.6, 1, neck_amount)}, 1, false);
    influences.append_to(mesh, head);
}

void weigh_eye_vertex(Mesh& mesh, bool right) {
    detail::Influences().append_to(mesh, on_side(eye, right));
}

}  // namespace likeness::character
