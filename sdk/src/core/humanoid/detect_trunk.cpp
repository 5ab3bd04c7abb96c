#include "core/humanoid/detect.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace likeness::detail {
namespace {

constexpr std::optional<Side> midline;

class TrunkDetector {
public:
    TrunkDetector(const BoneSearch& search, HumanoidMap& map) : search_(search), tree_(search.tree), map_(map) {}

    void detect() {
        map_[HumanBone::head] =
            search_.best({JointRole::head}, midline, [&](std::uint32_t node) { return is_attached(node); });
        const MaybeJoint top = column_top();
        map_[HumanBone::hips] = find_hips(top);
        if (const MaybeJoint hips = map_[HumanBone::hips]; hips && top) {
            divide_column(*hips, tree_.path(tree_.fork(*hips, *top), *top));
        }
        if (const MaybeJoint head = map_[HumanBone::head]) {
            if (!map_[HumanBone::neck]) {
                map_[HumanBone::neck] = search_.best(
                    {JointRole::neck}, midline, [&](std::uint32_t node) { return tree_.in_branch(*head, node); });
            }
            map_[HumanBone::jaw] = on_head(*head, JointRole::jaw, midline);
            for (const Side side : both_sides) {
                map_[bones_of(side).eye] = on_head(*head, JointRole::eye, side);
            }
        }
    }

private:
    /// A mesh that is called "Head" is no bone, nor is a control that floats beside the skeleton.
    [[nodiscard]] bool is_attached(std::uint32_t head) const {
        const std::uint32_t parent = tree_.parent(head);
        return (tree_[head].in_skin && tree_[head].branch_carries) ||
               (parent != no_index && is_below_trunk(parent));
    }

    [[nodiscard]] bool is_below_trunk(std::uint32_t node) const {
        constexpr int most_steps = 4;
        for (int step = 0; step < most_steps && node != no_index; node = tree_.parent(node)) {
            step += is_pivot(tree_.model().nodes()[node]) ? 0 : 1;
            if (search_.is(node, {JointRole::neck, JointRole::spine, JointRole::hips}, midline) ||
                node == fork_of(&SideBones::upper_arm)) {
                return true;
            }
        }
        return false;
    }

    /// Where the paths to a pair of bones part.
    [[nodiscard]] std::uint32_t fork_of(HumanBone SideBones::*bone) const {
        const MaybeJoint left = map_[bones_of(Side::left).*bone];
        const MaybeJoint right = map_[bones_of(Side::right).*bone];
        return left && right ? tree_.fork(*left, *right) : no_index;
    }

    [[nodiscard]] std::optional<glm::vec3> between(HumanBone SideBones::*bone) const {
        const MaybeJoint left = map_[bones_of(Side::left).*bone];
        const MaybeJoint right = map_[bones_of(Side::right).*bone];
        return left && right ? std::optional((tree_.place(*left) + tree_.place(*right)) / 2.0F) : std::nullopt;
    }

    /// The head if it is on the spine, or else the last joint of the spine and neck.
    [[nodiscard]] MaybeJoint column_top() const {
        const MaybeJoint head = map_[HumanBone::head];
        const MaybeJoint first = search_.best({JointRole::spine}, midline);
        if (head && (!first || is_below_trunk(tree_.parent(*head)))) {
            return head;
        }
        if (!first) {
            return fork_of(&SideBones::upper_arm) == no_index ? std::nullopt
                                                              : MaybeJoint(fork_of(&SideBones::upper_arm));
        }
        const MaybeJoint neck = search_.best_below(*first, {JointRole::neck}, midline);
        return search_.chain_from(neck.value_or(*first)).back();
    }

    [[nodiscard]] MaybeJoint find_hips(MaybeJoint top) const {
        const auto pelvis = between(&SideBones::upper_leg);
        const auto knees = between(&SideBones::lower_leg);
        if (!pelvis || !knees) {
            return search_.best({JointRole::hips}, midline, [&](std::uint32_t node) {
                return tree_[node].in_skin || !tree_[node].children.empty();
            });
        }
        const auto gap = [&](std::uint32_t node) { return glm::distance(tree_.place(node), *pelvis); };
        const auto fits = [&](std::uint32_t node) {
            return node != no_index && search_.may_be_bone(node) &&
                   gap(node) < 0.9F * glm::distance(*pelvis, *knees);
        };
        const std::uint32_t legs = fork_of(&SideBones::upper_leg);
        const std::uint32_t fork = top && legs != no_index ? tree_.fork(legs, *top) : legs;
        if (fork != no_index && search_.is(fork, {JointRole::hips}, midline)) {
            return fork;
        }
        const MaybeJoint named = search_.best({JointRole::hips}, midline, fits);
        // A Biped's legs hang from its first spine joint, below the named pelvis.
        if (named && (!fits(fork) || !tree_[fork].carries || tree_.in_branch(fork, *named))) {
            return named;
        }
        if (fits(fork) && (tree_[fork].name.deforms || !top || !tree_[*top].name.deforms)) {
            return fork;
        }
        // Rigify calls its pelvis the first joint of the spine, and does not hang the legs from it.
        std::vector<std::uint32_t> column = tree_.path(fork, top.value_or(no_index));
        std::erase_if(column, [&](std::uint32_t node) { return !fits(node); });
        return column.empty() ? std::nullopt : MaybeJoint(column.front());
    }

    [[nodiscard]] bool is_above_shoulders(std::uint32_t node, std::uint32_t hips, std::uint32_t top) const {
        if (const std::uint32_t arms = fork_of(&SideBones::upper_arm);
            arms != no_index && arms != hips && tree_.in_branch(arms, hips) && tree_.in_branch(top, arms)) {
            return !tree_.in_branch(arms, node);
        }
        const auto shoulders = between(&SideBones::upper_arm);
        const glm::vec3 rise = shoulders.value_or(glm::vec3(0)) - tree_.place(hips);
        return shoulders && glm::dot(tree_.place(node) - tree_.place(hips), rise) > 0.95F * glm::dot(rise, rise);
    }

    void divide_column(std::uint32_t hips, const std::vector<std::uint32_t>& column) {
        std::vector<std::uint32_t> spine;
        std::vector<std::uint32_t> neck;
        for (const std::uint32_t node : column) {
            const JointRole role = tree_[node].name.role;
            if (!search_.may_be_bone(node) || role == JointRole::hips || role == JointRole::head) {
                continue;
            }
            const bool in_neck =
                !neck.empty() || role == JointRole::neck || is_above_shoulders(node, hips, column.back());
            (in_neck ? neck : spine).push_back(node);
        }
        const auto unnamed = [&](std::uint32_t node) { return tree_[node].name.role == JointRole::none; };
        for (std::vector<std::uint32_t>* joints : {&spine, &neck}) {
            if (!std::ranges::all_of(*joints, unnamed)) {
                std::erase_if(*joints, unnamed);
            }
        }
        if (!map_[HumanBone::head] && neck.size() > 1) {
            map_[HumanBone::head] = neck.back();
        }
        if (!neck.empty()) {
            const auto named =
                std::ranges::find(neck, JointRole::neck, [&](std::uint32_t node) { return tree_[node].name.role; });
            map_[HumanBone::neck] = named == neck.end() ? neck.front() : *named;
        }
        if (spine.size() > spine_bones.size()) {
            spine = {spine.front(), spine[spine.size() / 2], spine.back()};
        }
        for (std::size_t i = 0; i < spine.size(); ++i) {
            map_[spine_bones[i]] = spine[i];
        }
    }

    /// Any other word makes it a lid, a brow or the like, and a mesh is no joint.
    [[nodiscard]] MaybeJoint on_head(std::uint32_t head, JointRole role, std::optional<Side> side) const {
        return search_.best({role}, side, [&](std::uint32_t node) {
            return tree_.in_branch(node, head) &&
                   tree_[node].name.unknown_words <= tree_[head].name.unknown_words &&
                   tree_.model().nodes()[node].mesh == no_index;
        });
    }

    const BoneSearch& search_;
    const JointTree& tree_;
    HumanoidMap& map_;
};

}  // namespace

void detect_trunk(const BoneSearch& search, HumanoidMap& map) {
    TrunkDetector(search, map).detect();
}

}  // namespace likeness::detail
