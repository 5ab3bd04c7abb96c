#include "core/humanoid/detect.hpp"

#include "core/geometry/mesh_math.hpp"
#include "core/model/model_storage.hpp"
#include "core/support/access.hpp"

namespace likeness::detail {
namespace {

std::ptrdiff_t count_bones(const HumanoidMap& map) {
    return std::ranges::count_if(map.nodes, [](const MaybeJoint& node) { return node.has_value(); });
}

/// These take a map with no missing bones.
class BodyShape {
public:
    BodyShape(const JointTree& tree, const HumanoidMap& map) : tree_(tree), map_(map) {}

    /// An animal's joints have the same names, but its back is level.
    [[nodiscard]] bool is_upright() const {
        const glm::vec3 legs =
            middle(&SideBones::upper_leg) -
            (has_both(&SideBones::foot) ? middle(&SideBones::foot) : middle(&SideBones::lower_leg));
        return glm::dot(unit_or(legs, glm::vec3(0), 0), back()) > 0.35F;
    }

    /// Some riggers name the sides as they see them from the front. The feet and knees say where that is.
    [[nodiscard]] bool has_sides_swapped() const {
        const glm::vec3 across = place(HumanBone::left_upper_leg) - place(HumanBone::right_upper_leg);
        const glm::vec3 front = unit_or(glm::cross(across, back()), glm::vec3(0), 0);
        if (!has_both(&SideBones::foot)) {
            return false;
        }
        const glm::vec3 ankles = middle(&SideBones::foot);
        const glm::vec3 pelvis = middle(&SideBones::upper_leg);
        const glm::vec3 soles =
            (tree_[*map_[HumanBone::left_foot]].skin_center + tree_[*map_[HumanBone::right_foot]].skin_center) /
            2.0F;
        const glm::vec3 toes = has_both(&SideBones::toes) ? middle(&SideBones::toes) : soles;
        const glm::vec3 knee_bend = middle(&SideBones::lower_leg) - (pelvis + ankles) / 2.0F;
        const float toes_ahead = glm::dot(toes - ankles, front) / glm::distance(pelvis, ankles);
        const float knees_ahead = glm::dot(knee_bend, front) / glm::distance(pelvis, ankles);
        return toes_ahead + knees_ahead < -0.03F && std::max(toes_ahead, knees_ahead) < 0.02F;
    }

private:
    [[nodiscard]] glm::vec3 place(HumanBone bone) const { return tree_.place(map_[bone].value_or(0)); }

    [[nodiscard]] bool has_both(HumanBone SideBones::*bone) const {
        return map_[bones_of(Side::left).*bone] && map_[bones_of(Side::right).*bone];
    }

    [[nodiscard]] glm::vec3 middle(HumanBone SideBones::*bone) const {
        return (place(bones_of(Side::left).*bone) + place(bones_of(Side::right).*bone)) / 2.0F;
    }

    [[nodiscard]] glm::vec3 back() const {
        return unit_or(middle(&SideBones::upper_arm) - middle(&SideBones::upper_leg), upward, 0);
    }

    const JointTree& tree_;
    const HumanoidMap& map_;
};

/// A node that two bones claim is the first one's.
void drop_repeats(HumanoidMap& map) {
    for (auto bone = map.nodes.begin(); bone != map.nodes.end(); ++bone) {
        if (std::find(map.nodes.begin(), bone, *bone) != bone) {
            bone->reset();
        }
    }
}

HumanoidMap detect_in(const JointTree& tree, std::uint32_t top) {
    const BoneSearch search(tree, top);
    HumanoidMap map;
    for (const Side side : both_sides) {
        detect_arm(search, side, map);
        detect_leg(search, side, map);
        detect_fingers(search, side, map);
    }
    detect_trunk(search, map);
    drop_repeats(map);
    if (!missing_bones(map).empty()) {
        return map;
    }
    const BodyShape shape(tree, map);
    if (!shape.is_upright()) {
        return {};
    }
    if (shape.has_sides_swapped()) {
        const auto right = map.nodes.end() - bones_per_side;
        std::swap_ranges(right - bones_per_side, right, right);
    }
    return map;
}

/// A file may hold several figures, so the largest skin's own branch is tried first.
HumanoidMap detect_humanoid(const Model& model) {
    const JointTree tree(model);
    HumanoidMap map;
    if (const Skin* skin = tree.main_skin()) {
        std::uint32_t top = skin->joints.front();
        for (const std::uint32_t joint : skin->joints) {
            top = tree.fork(top, joint);
        }
        map = detect_in(tree, top);
    }
    if (missing_bones(map).empty()) {
        return map;
    }
    const HumanoidMap of_all = detect_in(tree, no_index);
    return count_bones(of_all) > count_bones(map) ? of_all : map;
}

void apply_named_bones(const ModelStorage& storage, HumanoidMap& map) {
    for (const auto& [bone, node] : storage.named_bones) {
        std::ranges::replace(map.nodes, node, MaybeJoint());
        map[bone] = node;
    }
}

}  // namespace

HumanoidMap find_humanoid(const Model& model) {
    const ModelStorage& storage = Access::storage(model);
    HumanoidMap map;
    apply_named_bones(storage, map);
    if (!missing_bones(map).empty()) {
        map = storage.data.humanoid ? *storage.data.humanoid : detect_humanoid(model);
        apply_named_bones(storage, map);
        drop_repeats(map);
    }
    return map;
}

}  // namespace likeness::detail
