#include "core/humanoid/detect.hpp"

#include <algorithm>

namespace likeness::detail {
namespace {

using FingerChain = std::vector<std::uint32_t>;
using FingerChains = std::array<FingerChain, finger_count>;

/// Fingers that are only numbered or lettered count from the thumb's side.
void add_numbered_fingers(const BoneSearch& search, std::uint32_t hand, Side side, FingerChains& fingers) {
    const JointTree& tree = search.tree;
    const auto is_finger = [&](std::uint32_t node) { return search.is(node, {JointRole::finger}, side); };
    std::vector<std::uint32_t> roots;
    for (const std::uint32_t node : tree.branch(hand).subspan(1)) {
        if (is_finger(node) && !is_finger(tree.parent(node))) {
            roots.push_back(node);
        }
    }
    if (roots.empty() || roots.size() > finger_count) {
        return;
    }
    std::ranges::stable_sort(
        roots, {}, [&](std::uint32_t node) -> const std::string& { return tree.model().nodes()[node].name; });
    const bool starts_near_wrist =
        roots.size() > 1 && search.distance(hand, roots[0]) < 0.75F * search.distance(hand, roots[1]);
    std::size_t finger = fingers[0].empty() && (roots.size() == finger_count || starts_near_wrist) ? 0 : 1;
    for (const std::uint32_t root : roots) {
        if (finger < finger_count) {
            fingers[finger++] = search.chain_from(root);
        }
    }
}

}  // namespace

void detect_fingers(const BoneSearch& search, Side side, HumanoidMap& map) {
    const SideBones bones = bones_of(side);
    const MaybeJoint hand = map[bones.hand] ? map[bones.hand] : map[bones.lower_arm];
    if (!hand) {
        return;
    }
    constexpr std::array roles{JointRole::thumb, JointRole::index, JointRole::middle, JointRole::ring,
                               JointRole::little};
    FingerChains fingers;
    for (std::size_t which = 0; which < finger_count; ++which) {
        if (const MaybeJoint root = search.best_below(*hand, {roles[which]}, side)) {
            fingers[which] = search.chain_from(*root);
        }
    }
    if (std::all_of(fingers.begin() + 1, fingers.end(), [](const FingerChain& chain) { return chain.empty(); })) {
        add_numbered_fingers(search, *hand, side, fingers);
    }
    if (FingerChain& thumb = fingers[0]; thumb.size() == 2 &&
                                         search.is(search.tree.parent(thumb[0]), {JointRole::metacarpal}, side) &&
                                         search.tree[search.tree.parent(thumb[0])].children.size() == 1) {
        thumb.insert(thumb.begin(), search.tree.parent(thumb[0]));
    }
    for (std::size_t which = 0; which < finger_count; ++which) {
        std::span<const std::uint32_t> chain = fingers[which];
        // Of four joints, either the last is a tip, or the first is in the palm and longer than its way there.
        if (which > 0 && chain.size() > bones_per_finger &&
            search.distance(chain[0], chain[1]) > search.distance(*hand, chain[0])) {
            chain = chain.subspan(1);
        }
        const std::size_t first = which == 0 && chain.size() < bones_per_finger ? 1 : 0;
        for (std::size_t joint = 0; joint < std::min(chain.size(), bones_per_finger); ++joint) {
            map[bones.finger(which, first + joint)] = chain[joint];
        }
    }
}

}  // namespace likeness::detail
