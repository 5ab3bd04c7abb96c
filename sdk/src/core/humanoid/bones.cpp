#include "core/humanoid/bones.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace likeness {
using namespace detail;

namespace {

constexpr std::array<std::string_view, human_bone_count> vrm_bone_names{"hips",
                                                                        "spine",
                                                                        "chest",
                                                                        "upperChest",
                                                                        "neck",
                                                                        "head",
                                                                        "jaw",
                                                                        "leftEye",
                                                                        "leftShoulder",
                                                                        "leftUpperArm",
                                                                        "leftLowerArm",
                                                                        "leftHand",
                                                                        "leftUpperLeg",
                                                                        "leftLowerLeg",
                                                                        "leftFoot",
                                                                        "leftToes",
                                                                        "leftThumbMetacarpal",
                                                                        "leftThumbProximal",
                                                                        "leftThumbDistal",
                                                                        "leftIndexProximal",
                                                                        "leftIndexIntermediate",
                                                                        "leftIndexDistal",
                                                                        "leftMiddleProximal",
                                                                        "leftMiddleIntermediate",
                                                                        "leftMiddleDistal",
                                                                        "leftRingProximal",
                                                                        "leftRingIntermediate",
                                                                        "leftRingDistal",
                                                                        "leftLittleProximal",
                                                                        "leftLittleIntermediate",
                                                                        "leftLittleDistal",
                                                                        "rightEye",
                                                                        "rightShoulder",
                                                                        "rightUpperArm",
                                                                        "rightLowerArm",
                                                                        "rightHand",
                                                                        "rightUpperLeg",
                                                                        "rightLowerLeg",
                                                                        "rightFoot",
                                                                        "rightToes",
                                                                        "rightThumbMetacarpal",
                                                                        "rightThumbProximal",
                                                                        "rightThumbDistal",
                                                                        "rightIndexProximal",
                                                                        "rightIndexIntermediate",
                                                                        "rightIndexDistal",
                                                                        "rightMiddleProximal",
                                                                        "rightMiddleIntermediate",
                                                                        "rightMiddleDistal",
                                                                        "rightRingProximal",
                                                                        "rightRingIntermediate",
                                                                        "rightRingDistal",
                                                                        "rightLittleProximal",
                                                                        "rightLittleIntermediate",
                                                                        "rightLittleDistal"};

SideBones side_with(HumanBone bone) {
    return bones_of(bone < HumanBone::right_eye ? Side::left : Side::right);
}

/// From 0 at the hand; nothing for a bone of no finger.
std::optional<std::size_t> place_in_finger(HumanBone bone) {
    const HumanBone first = side_with(bone).finger(0, 0);
    return bone < first ? std::nullopt : std::optional((index_of(bone) - index_of(first)) % bones_per_finger);
}

HumanBone direct_parent(HumanBone bone) {
    const SideBones side = side_with(bone);
    if (bone == side.eye) {
        return HumanBone::head;
    }
    if (bone == side.shoulder) {
        return HumanBone::upper_chest;
    }
    if (bone == side.upper_leg) {
        return HumanBone::hips;
    }
    return place_in_finger(bone) == 0U ? side.hand : all_human_bones[index_of(bone) - 1];
}

}  // namespace

std::string_view name_of(HumanBone bone) {
    return index_of(bone) < human_bone_count ? vrm_bone_names[index_of(bone)] : "";
}

std::optional<HumanBone> find_human_bone(std::string_view name) {
    const auto place = static_cast<std::size_t>(std::ranges::find(vrm_bone_names, name) - vrm_bone_names.begin());
    return place < human_bone_count ? std::optional(all_human_bones[place]) : std::nullopt;
}

std::vector<std::string> detail::human_bone_names() {
    return {vrm_bone_names.begin(), vrm_bone_names.end()};
}

std::optional<HumanBone> detail::parent_bone(const HumanoidMap& map, HumanBone bone) {
    while (bone != HumanBone::hips) {
        bone = direct_parent(bone);
        if (map[bone]) {
            return bone;
        }
    }
    return std::nullopt;
}

std::optional<HumanBone> detail::next_bone(HumanBone bone) {
    const SideBones side = side_with(bone);
    if (bone == side.hand) {
        return side.finger(2, 0);
    }
    const bool in_limb =
        bone == side.upper_arm || bone == side.lower_arm || bone == side.upper_leg || bone == side.lower_leg;
    if (in_limb || place_in_finger(bone).value_or(bones_per_finger) < bones_per_finger - 1) {
        return all_human_bones[index_of(bone) + 1];
    }
    return std::nullopt;
}

glm::vec3 detail::t_pose_direction(HumanBone bone) {
    const SideBones side = side_with(bone);
    if (bone == side.upper_leg || bone == side.lower_leg) {
        return -upward;
    }
    if (bone == side.foot || bone == side.toes) {
        return forward;
    }
    const bool in_thumb = bone >= side.finger(0, 0) && bone < side.finger(1, 0);
    return in_thumb ? glm::normalize(side.sign * leftward + forward) : side.sign * leftward;
}

std::vector<HumanBone> detail::missing_bones(const HumanoidMap& map) {
    std::vector<HumanBone> bones{HumanBone::hips};
    for (const Side which : both_sides) {
        const SideBones side = bones_of(which);
        bones.insert(bones.end(), {side.upper_arm, side.lower_arm, side.upper_leg, side.lower_leg});
    }
    std::erase_if(bones, [&](HumanBone bone) { return map[bone].has_value(); });
    return bones;
}

}  // namespace likeness
