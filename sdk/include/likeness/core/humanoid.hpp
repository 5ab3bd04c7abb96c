#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace likeness {

/// The bones of VRM 1.0. Left and right are the character's own.
enum class HumanBone : std::uint8_t {
    hips,
    spine,
    chest,
    upper_chest,
    neck,
    head,
    jaw,
    left_eye,
    left_shoulder,
    left_upper_arm,
    left_lower_arm,
    left_hand,
    left_upper_leg,
    left_lower_leg,
    left_foot,
    left_toes,
    left_thumb_metacarpal,
    left_thumb_proximal,
    left_thumb_distal,
    left_index_proximal,
    left_index_intermediate,
    left_index_distal,
    left_middle_proximal,
    left_middle_intermediate,
    left_middle_distal,
    left_ring_proximal,
    left_ring_intermediate,
    left_ring_distal,
    left_little_proximal,
    left_little_intermediate,
    left_little_distal,
    right_eye,
    right_shoulder,
    right_upper_arm,
    right_lower_arm,
    right_hand,
    right_upper_leg,
    right_lower_leg,
    right_foot,
    right_toes,
    right_thumb_metacarpal,
    right_thumb_proximal,
    right_thumb_distal,
    right_index_proximal,
    right_index_intermediate,
    right_index_distal,
    right_middle_proximal,
    right_middle_intermediate,
    right_middle_distal,
    right_ring_proximal,
    right_ring_intermediate,
    right_ring_distal,
    right_little_proximal,
    right_little_intermediate,
    right_little_distal,
};

inline constexpr std::size_t human_bone_count = 55;

/// As VRM spells it, such as "leftUpperArm". The text is static.
[[nodiscard]] std::string_view name_of(HumanBone bone);
[[nodiscard]] std::optional<HumanBone> find_human_bone(std::string_view name);

/// Which node is which bone. Plain data.
struct HumanoidMap {
    std::array<std::optional<std::uint32_t>, human_bone_count> nodes;

    [[nodiscard]] std::optional<std::uint32_t>& operator[](HumanBone bone) {
        return nodes[static_cast<std::size_t>(bone)];
    }
    [[nodiscard]] std::optional<std::uint32_t> operator[](HumanBone bone) const {
        return nodes[static_cast<std::size_t>(bone)];
    }
    bool operator==(const HumanoidMap&) const = default;
};

}  // namespace likeness
