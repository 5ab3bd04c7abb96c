#include "core/humanoid/detect.hpp"

#include <algorithm>

namespace likeness::detail {
namespace {

/// The roles in which an arm and a leg differ.
struct LimbRoles {
    JointRole girdle;  // "shoulder" or "hip" is the upper half only if nothing else is.
    JointRole either_half;
    JointRole upper;
    std::array<JointRole, 2> lower;
    std::array<JointRole, 2> end;
};

struct Limb {
    MaybeJoint upper;
    MaybeJoint lower;
    MaybeJoint end;
};

/// Of joints that are only numbered, the halves of a limb are the longest two bones in a row.
Limb numbered_limb(const BoneSearch& search, std::uint32_t first, const LimbRoles& roles, Side side) {
    std::vector<std::uint32_t> chain = search.chain_from(first);
    if (const MaybeJoint end = search.best_below(chain.back(), {roles.end[0], roles.end[1]}, side)) {
        chain.push_back(*end);
    } else if (chain.size() == 2) {
        return {chain[0], chain[1]};
    }
    Limb limb;
    float longest = 0;
    for (std::size_t i = 0; i + 2 < chain.size(); ++i) {
        const float shorter =
            std::min(search.distance(chain[i], chain[i + 1]), search.distance(chain[i + 1], chain[i + 2]));
        if (shorter > longest) {
            longest = shorter;
            limb = {chain[i], chain[i + 1], chain[i + 2]};
        }
    }
    return limb;
}

MaybeJoint upper_half(const BoneSearch& search, std::uint32_t lower, const LimbRoles& roles, Side side) {
    const JointTree& tree = search.tree;
    const auto above = [&](std::uint32_t node) { return node != lower && tree.in_branch(lower, node); };
    for (const JointRole role : {roles.upper, roles.either_half}) {
        if (const MaybeJoint named = search.best({role}, side, above)) {
            return named;
        }
    }
    for (std::uint32_t node = tree.parent(lower); node != no_index; node = tree.parent(node)) {
        if (search.is(node, {roles.girdle}, side)) {
            return node;
        }
    }
    return search.best({roles.upper}, side, [&](std::uint32_t node) { return !tree.in_branch(node, lower); });
}

/// A hand or foot outside the limb's chain is its IK target too, so it must carry skin and be within reach.
MaybeJoint limb_end(const BoneSearch& search, std::uint32_t upper, std::uint32_t lower, const LimbRoles& roles,
                    Side side) {
    if (const MaybeJoint end = search.best_below(lower, {roles.end[0], roles.end[1]}, side)) {
        return end;
    }
    const JointTree& tree = search.tree;
    return search.best({roles.end[0], roles.end[1]}, side, [&](std::uint32_t node) {
        const float reach = search.distance(lower, node) / search.distance(upper, lower);
        return tree[node].branch_carries == tree[lower].branch_carries && reach > 0.4F && reach < 2.5F &&
               !tree.in_branch(lower, node);
    });
}

Limb find_limb(const BoneSearch& search, const LimbRoles& roles, Side side) {
    Limb limb;
    limb.lower = search.best({roles.lower[0], roles.lower[1]}, side);
    if (const MaybeJoint upper = search.best({roles.upper}, side)) {
        // Mixamo's "Leg" is the shin. A named half outside the chain is a kneecap, or the like.
        const MaybeJoint below =
            search.best_below(*upper, {roles.lower[0], roles.lower[1], roles.either_half}, side);
        limb.lower = below ? below : limb.lower;
    }
    if (limb.lower) {
        limb.upper = upper_half(search, *limb.lower, roles, side);
    } else if (const MaybeJoint first = search.best({roles.either_half}, side)) {
        limb = numbered_limb(search, *first, roles, side);
    }
    if (!limb.upper || !limb.lower || !(search.distance(*limb.upper, *limb.lower) > 0)) {
        return {};
    }
    limb.end = limb.end ? limb.end : limb_end(search, *limb.upper, *limb.lower, roles, side);
    return limb;
}

/// Where there is a wrist and then a hand, the hand is the bone, unless the rig names joints and not bones.
std::uint32_t hand_after(const BoneSearch& search, std::uint32_t lower, std::uint32_t wrist, Side side) {
    const JointTree& tree = search.tree;
    if (tree[wrist].name.role != JointRole::wrist || tree[lower].name.role == JointRole::elbow) {
        return wrist;
    }
    const MaybeJoint hand = search.best_below(wrist, {JointRole::hand}, side);
    const MaybeJoint thumb = search.best_below(wrist, {JointRole::thumb}, side);
    return hand && (!thumb || tree.in_branch(*thumb, *hand)) ? *hand : wrist;
}

MaybeJoint shoulder_above(const BoneSearch& search, std::uint32_t upper, std::uint32_t lower, Side side) {
    const JointTree& tree = search.tree;
    const MaybeJoint above = search.best({JointRole::shoulder, JointRole::arm}, side, [&](std::uint32_t node) {
        return node != upper && tree.in_branch(upper, node);
    });
    if (above) {
        return above;
    }
    return search.best({JointRole::shoulder}, side, [&](std::uint32_t node) {
        return tree[node].name.deforms && !tree.in_branch(node, upper) &&
               search.distance(node, upper) < search.distance(upper, lower);
    });
}

/// Nothing where each toe has a joint and none moves them all.
MaybeJoint toes_below(const BoneSearch& search, std::uint32_t foot, Side side) {
    const JointTree& tree = search.tree;
    const MaybeJoint toes = search.best_below(foot, {JointRole::toes}, side);
    if (!toes) {
        // After an "ankle" or a numbered joint, the next joint of the foot is its ball.
        const std::vector<std::uint32_t> chain = search.chain_from(foot);
        return chain.size() > 1 && search.distance(foot, chain[1]) > 0 && tree[chain[1]].name.unknown_words == 0
                   ? MaybeJoint(chain[1])
                   : std::nullopt;
    }
    const auto is_toe = [&](std::uint32_t node) { return search.is(node, {JointRole::toes}, side); };
    return std::ranges::count_if(tree[tree.parent(*toes)].children, is_toe) < 3 ? toes : std::nullopt;
}

}  // namespace

void detect_arm(const BoneSearch& search, Side side, HumanoidMap& map) {
    using enum JointRole;
    const Limb limb = find_limb(search, {shoulder, arm, upper_arm, {lower_arm, elbow}, {hand, wrist}}, side);
    const SideBones bones = bones_of(side);
    if (!limb.upper || !limb.lower) {
        // A figure may have hands and no arms.
        map[bones.hand] = search.best({hand, wrist}, side, [&](std::uint32_t node) {
            return search.tree[node].in_skin && search.tree[node].branch_carries;
        });
        return;
    }
    map[bones.shoulder] = shoulder_above(search, *limb.upper, *limb.lower, side);
    map[bones.upper_arm] = limb.upper;
    map[bones.lower_arm] = limb.lower;
    if (limb.end) {
        map[bones.hand] = hand_after(search, *limb.lower, *limb.end, side);
    }
}

void detect_leg(const BoneSearch& search, Side side, HumanoidMap& map) {
    using enum JointRole;
    const Limb limb = find_limb(search, {hips, leg, upper_leg, {lower_leg, lower_leg}, {foot, foot}}, side);
    const SideBones bones = bones_of(side);
    map[bones.upper_leg] = limb.upper;
    map[bones.lower_leg] = limb.lower;
    map[bones.foot] = limb.end;
    if (limb.end) {
        map[bones.toes] = toes_below(search, *limb.end, side);
    }
}

}  // namespace likeness::detail
