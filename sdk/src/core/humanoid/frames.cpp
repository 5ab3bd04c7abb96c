#include "core/geometry/mesh_math.hpp"
#include "core/humanoid/rig.hpp"

namespace likeness::detail {
namespace {

/// `frame`, turned about its own `axis` until its `from` leans towards `to`, which is in the scene's space.
glm::quat rolled(const glm::quat& frame, const glm::vec3& axis, const glm::vec3& from, const glm::vec3& to) {
    return frame * glm::angleAxis(angle_about(axis, from, glm::inverse(frame) * to), axis);
}

class FrameFinder {
public:
    FrameFinder(const JointTree& tree, const HumanoidMap& map, const glm::quat& stance)
        : tree_(tree), map_(map), stance_(stance), frames_(stance) {}

    ByBone<glm::quat> find() {
        find_trunk();
        for (const Side side : both_sides) {
            find_arm(bones_of(side));
            find_leg(bones_of(side));
        }
        return frames_;
    }

private:
    [[nodiscard]] std::uint32_t node(HumanBone bone) const { return map_[bone].value_or(no_index); }
    [[nodiscard]] glm::vec3 place(HumanBone bone) const { return tree_.place(node(bone)); }

    [[nodiscard]] bool has(std::initializer_list<HumanBone> bones) const {
        return std::ranges::all_of(bones, [&](HumanBone bone) { return map_[bone].has_value(); });
    }

    [[nodiscard]] glm::vec3 midway(HumanBone left, HumanBone right) const {
        return (place(left) + place(right)) / 2.0F;
    }

    /// `frame`, turned as the line between a pair of bones is.
    [[nodiscard]] glm::quat square_to(const glm::quat& frame, HumanBone left, HumanBone right) const {
        return has({left, right}) ? shortest_arc(frame * leftward, place(left) - place(right)) * frame : frame;
    }

    [[nodiscard]] bool leans(const glm::vec3& rise) const {
        return glm::dot(stance_ * upward, unit_or(rise, stance_ * upward, 1e-12F)) < std::cos(glm::radians(30.0F));
    }

    /// Rigs run the spine through the body in their own ways, so its bones count as upright wherever they point,
    /// unless the whole trunk leans so far that it must be posed.
    void find_trunk() {
        using enum HumanBone;
        glm::quat pelvis = stance_;
        glm::quat ribs = stance_;
        if (has({hips, spine, left_upper_arm, right_upper_arm, left_upper_leg, right_upper_leg})) {
            const glm::vec3 shoulders = midway(left_upper_arm, right_upper_arm);
            if (leans(shoulders - midway(left_upper_leg, right_upper_leg))) {
                pelvis = shortest_arc(stance_ * upward, place(spine) - place(hips)) * stance_;
                ribs = shortest_arc(stance_ * upward, shoulders - place(spine)) * stance_;
                posed_ = true;
            }
        }
        pelvis = frames_[hips] = square_to(pelvis, left_upper_leg, right_upper_leg);
        ribs = square_to(ribs, left_upper_arm, right_upper_arm);
        const auto count = std::ranges::count_if(spine_bones, [&](HumanBone bone) { return has({bone}); });
        float done = 0;
        for (const HumanBone bone : spine_bones) {
            done += has({bone}) ? 1.0F : 0.0F;
            frames_[bone] =
                posed_ ? ribs : glm::slerp(pelvis, ribs, done / std::max(1.0F, static_cast<float>(count)));
        }
        frames_[left_shoulder] = frames_[right_shoulder] = ribs;
        frames_[head] = square_to(posed_ ? ribs : stance_, left_eye, right_eye);
        frames_[jaw] = frames_[left_eye] = frames_[right_eye] = frames_[head];
        frames_[neck] = glm::slerp(ribs, frames_[head], 0.5F);
    }

    /// The mean place of the joints that continue a bone, if any do.
    [[nodiscard]] std::optional<glm::vec3> children_center(HumanBone bone) const {
        glm::vec4 sum(0);
        for (const std::uint32_t child : tree_[node(bone)].children) {
            const JointName& name = tree_[child].name;
            const bool continues = name.helper ? tree_[node(bone)].children.size() == 1 &&
                                                     name.role == tree_[node(bone)].name.role &&
                                                     name.role != JointRole::hand
                                               : name.role != JointRole::none && name.role != JointRole::thumb;
            if (continues && tree_.model().nodes()[child].mesh == no_index) {
                sum += glm::vec4(tree_.place(child), 1);
            }
        }
        return sum.w > 0 ? std::optional(glm::vec3(sum) / sum.w) : std::nullopt;
    }

    /// Most rigs point one axis of every joint along its bone, which tells where the last bone of a chain points.
    [[nodiscard]] std::optional<glm::vec3> along_parents_axis(HumanBone bone, HumanBone parent) const {
        const glm::vec3 along = unit_or(place(bone) - place(parent), glm::vec3(0), 0);
        const glm::vec3 axis = glm::transpose(unit_axes(tree_[node(parent)].world)) * along;
        const glm::vec3 pointing = unit_axes(tree_[node(bone)].world) * axis;
        const float purity = std::max({std::abs(axis.x), std::abs(axis.y), std::abs(axis.z)});
        return purity > 0.995F && glm::dot(pointing, along) > -0.1F ? std::optional(pointing) : std::nullopt;
    }

    /// Zero if nothing tells.
    [[nodiscard]] glm::vec3 direction(HumanBone bone) const {
        if (!map_[bone]) {
            return glm::vec3(0);
        }
        if (const auto next = next_bone(bone); next && map_[*next]) {
            return place(*next) - place(bone);
        }
        const HumanBone parent = parent_bone(map_, bone).value_or(bone);
        const glm::vec3 to_children = children_center(bone).value_or(place(bone)) - place(bone);
        if (glm::length(to_children) > 0.05F * glm::distance(place(bone), place(parent))) {
            return to_children;
        }
        return along_parents_axis(bone, parent).value_or(glm::vec3(0));
    }

    [[nodiscard]] glm::quat pointed(HumanBone bone, const glm::quat& parent) const {
        return shortest_arc(parent * t_pose_direction(bone), direction(bone)) * parent;
    }

    /// A limb that is plainly bent shows its roll: the elbow folds forwards, and the knee backwards.
    void find_halves(HumanBone upper, HumanBone lower, const glm::quat& parent, const glm::vec3& fold) {
        frames_[upper] = pointed(upper, parent);
        const glm::vec3 axis = t_pose_direction(upper);
        const glm::vec3 below = unit_or(direction(lower), frames_[upper] * axis, 0);
        if (glm::dot(frames_[upper] * axis, below) < std::cos(glm::radians(25.0F))) {
            const glm::quat bent = rolled(frames_[upper], axis, fold, below);
            // A bird's knee folds the other way, and that is no half turn.
            if (glm::dot(bent * fold, frames_[upper] * fold) > -0.5F) {
                frames_[upper] = bent;
            }
        }
        frames_[lower] = pointed(lower, frames_[upper]);
    }

    /// From the little finger's knuckle to the index finger's.
    [[nodiscard]] std::optional<glm::vec3> knuckle_line(const SideBones& side) const {
        for (std::size_t last = finger_count - 1; last > 1; --last) {
            if (map_[side.finger(1, 0)] && map_[side.finger(last, 0)]) {
                return place(side.finger(1, 0)) - place(side.finger(last, 0));
            }
        }
        return std::nullopt;
    }

    void find_arm(const SideBones& side) {
        find_halves(side.upper_arm, side.lower_arm, frames_[side.shoulder], forward);
        frames_[side.hand] = pointed(side.hand, frames_[side.lower_arm]);
        // A forearm turns with its palm, so a wrist is never twisted in the pose that it was modelled in.
        if (const auto knuckles = knuckle_line(side)) {
            const glm::vec3 axis = t_pose_direction(side.hand);
            frames_[side.hand] = rolled(frames_[side.hand], axis, forward, *knuckles);
            frames_[side.lower_arm] = pointed(side.lower_arm, frames_[side.hand]);
        }
        for (std::size_t finger = 0; finger < finger_count; ++finger) {
            glm::quat frame = frames_[side.hand];
            for (std::size_t joint = 0; joint < bones_per_finger; ++joint) {
                frame = frames_[side.finger(finger, joint)] = curled(side.finger(finger, joint), frame, finger > 0);
            }
        }
    }

    /// A finger that is curled right round has still only folded, so the fold is taken first.
    [[nodiscard]] glm::quat curled(HumanBone bone, const glm::quat& parent, bool folds) const {
        const float fold =
            folds ? angle_about(forward, t_pose_direction(bone), glm::inverse(parent) * direction(bone)) : 0;
        return pointed(bone, parent * glm::angleAxis(fold, forward));
    }

    /// Feet are flat as they were modelled. Only the way that they point is read, and the leg turns with that.
    void find_leg(const SideBones& side) {
        if (posed_ && leans(-direction(side.lower_leg))) {
            find_halves(side.upper_leg, side.lower_leg, frames_[HumanBone::hips], -forward);
            frames_[side.foot] = frames_[side.toes] = frames_[side.lower_leg];
            return;
        }
        glm::quat foot = stance_;
        if (map_[side.foot]) {
            const glm::vec3 toes = map_[side.toes] ? place(side.toes) - place(side.foot) : direction(side.foot);
            if (const glm::vec3 seen = glm::inverse(stance_) * unit_or(toes, glm::vec3(0), 0); seen.z > 0.3F) {
                foot = rolled(stance_, upward, forward, toes);
            }
        }
        frames_[side.foot] = frames_[side.toes] = foot;
        find_halves(side.upper_leg, side.lower_leg, foot, -forward);
    }

    const JointTree& tree_;
    const HumanoidMap& map_;
    glm::quat stance_;
    ByBone<glm::quat> frames_;
    bool posed_ = false;
};

}  // namespace

glm::quat stance_of(const HumanoidMap& map, std::span<const glm::mat4> world) {
    const auto pair = [&](HumanBone SideBones::*bone, float sign) {
        return origin_of(world[map[bones_of(Side::left).*bone].value_or(0)]) +
               sign * origin_of(world[map[bones_of(Side::right).*bone].value_or(0)]);
    };
    const glm::vec3 rise = pair(&SideBones::upper_arm, 1) - pair(&SideBones::lower_leg, 1);
    const glm::vec3 across = unit_or(pair(&SideBones::upper_leg, -1), leftward, 0) +
                             unit_or(pair(&SideBones::upper_arm, -1), leftward, 0);
    // In doubt it stands and faces as glTF says that it should.
    constexpr float benefit = 1.7F;
    const glm::quat snapped = glm::quat_cast(nearest_right_angles(
        {across * glm::vec3(benefit, 1, 1), rise * glm::vec3(1, benefit, 1), glm::cross(across, rise)}));
    // A body that is turned as a whole faces that way. One with only its hips or shoulders turned is at ease.
    const glm::quat turned = rolled(snapped, upward, leftward, across);
    const auto square = [&](HumanBone SideBones::*bone) {
        return glm::dot(turned * leftward, unit_or(pair(bone, -1), leftward, 0)) > std::cos(glm::radians(1.0F));
    };
    return std::ranges::all_of(std::array{&SideBones::upper_arm, &SideBones::lower_arm, &SideBones::upper_leg,
                                          &SideBones::lower_leg},
                               square)
               ? turned
               : snapped;
}

ByBone<glm::quat> bound_frames(const JointTree& tree, const HumanoidMap& map, const glm::quat& stance) {
    return FrameFinder(tree, map, stance).find();
}

}  // namespace likeness::detail
