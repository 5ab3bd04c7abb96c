#pragma once

#include <likeness/core/humanoid.hpp>

#include <glm/vec3.hpp>

#include <span>
#include <string>
#include <vector>

// How the human bones hang together, on every rig.
namespace likeness::detail {

enum class Side : std::uint8_t { left, right };
inline constexpr std::array both_sides{Side::left, Side::right};

inline constexpr std::size_t bones_per_side = 24;
inline constexpr std::size_t finger_count = 5;  // The thumb first.
inline constexpr std::size_t bones_per_finger = 3;

// In a T-pose facing +Z, which is the space of every bone's frame.
inline constexpr glm::vec3 leftward(1, 0, 0);
inline constexpr glm::vec3 upward(0, 1, 0);
inline constexpr glm::vec3 forward(0, 0, 1);

[[nodiscard]] constexpr std::size_t index_of(HumanBone bone) {
    return static_cast<std::size_t>(bone);
}

/// Parents come first.
inline constexpr auto all_human_bones = [] {
    std::array<HumanBone, human_bone_count> bones{};
    for (std::size_t i = 0; i < bones.size(); ++i) {
        bones[i] = static_cast<HumanBone>(i);
    }
    return bones;
}();

inline constexpr std::array spine_bones{HumanBone::spine, HumanBone::chest, HumanBone::upper_chest};

/// One value for each bone.
template <class Value>
struct ByBone {
    std::array<Value, human_bone_count> values{};

    ByBone() = default;
    explicit ByBone(const Value& all) { values.fill(all); }
    [[nodiscard]] Value& operator[](HumanBone bone) { return values[index_of(bone)]; }
    [[nodiscard]] const Value& operator[](HumanBone bone) const { return values[index_of(bone)]; }
};

/// The bones of one side.
struct SideBones {
    HumanBone eye, shoulder, upper_arm, lower_arm, hand, upper_leg, lower_leg, foot, toes;
    float sign;  // Of x, outwards.

    [[nodiscard]] constexpr HumanBone finger(std::size_t which, std::size_t joint) const {
        return static_cast<HumanBone>(index_of(toes) + 1 + which * bones_per_finger + joint);
    }
};

[[nodiscard]] constexpr SideBones bones_of(Side side) {
    using enum HumanBone;
    if (side == Side::left) {
        return {left_eye,       left_shoulder,  left_upper_arm, left_lower_arm, left_hand,
                left_upper_leg, left_lower_leg, left_foot,      left_toes,      1};
    }
    return {right_eye,       right_shoulder,  right_upper_arm, right_lower_arm, right_hand,
            right_upper_leg, right_lower_leg, right_foot,      right_toes,      -1};
}

[[nodiscard]] std::vector<std::string> human_bone_names();

/// The nearest bone above it that the map has; nothing for the hips.
[[nodiscard]] std::optional<HumanBone> parent_bone(const HumanoidMap& map, HumanBone bone);
/// The bone at which a bone of an arm, leg or finger points.
[[nodiscard]] std::optional<HumanBone> next_bone(HumanBone bone);
/// Where such a bone points in the T-pose, at unit length.
[[nodiscard]] glm::vec3 t_pose_direction(HumanBone bone);

/// Of the hips and both halves of each limb, without which nothing can be retargeted.
[[nodiscard]] std::vector<HumanBone> missing_bones(const HumanoidMap& map);

}  // namespace likeness::detail
