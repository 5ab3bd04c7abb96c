#include "core/humanoid/detect.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <tuple>
#include <utility>

namespace likeness::detail {

BoneSearch::BoneSearch(const JointTree& joints, std::uint32_t top) : tree(joints), top_(top) {
    constexpr std::ptrdiff_t fewest_deformers = 10;
    const auto deforms = [&](std::uint32_t node) {
        return tree[node].name.deforms && tree[node].name.role != JointRole::none;
    };
    tags_deformers_ = std::ranges::count_if(tree.branch(top), deforms) >= fewest_deformers;
}

bool BoneSearch::may_be_bone(std::uint32_t node) const {
    const JointName& name = tree[node].name;
    const Node& own = tree.model().nodes()[node];
    // A rigid piece often has the name of the joint that carries it.
    const bool is_piece =
        own.mesh != no_index && own.parent != no_index && !tree[node].in_skin &&
        (tree[own.parent].in_skin || (tree[node].children.empty() && tree[own.parent].name.role == name.role &&
                                      tree.model().nodes()[own.parent].mesh == no_index));
    return !name.helper && (name.deforms || !tags_deformers_ || tree[node].carries) && own.skin == no_index &&
           !is_piece;
}

bool BoneSearch::is(std::uint32_t node, Roles roles, std::optional<Side> side) const {
    const JointName& name = tree[node].name;
    return name.side == side && std::ranges::count(roles, name.role) > 0 && may_be_bone(node);
}

bool BoneSearch::is_likelier(std::uint32_t node, std::uint32_t other) const {
    const auto doubts = [&](std::uint32_t index) {
        const JointTree::Joint& joint = tree[index];
        return std::tuple(!joint.in_skin, tree.model().nodes()[index].mesh != no_index, !joint.branch_carries,
                          joint.name.unknown_words, joint.children.empty(), joint.depth);
    };
    return doubts(node) < doubts(other);
}

MaybeJoint BoneSearch::best(Roles roles, std::optional<Side> side,
                            const std::function<bool(std::uint32_t)>& accept) const {
    MaybeJoint found;
    for (const std::uint32_t node : tree.branch(top_)) {
        if (is(node, roles, side) && (!found || is_likelier(node, *found)) && (!accept || accept(node))) {
            found = node;
        }
    }
    return found;
}

MaybeJoint BoneSearch::best_below(std::uint32_t above, Roles roles, std::optional<Side> side) const {
    return best(roles, side, [&](std::uint32_t node) { return node != above && tree.in_branch(node, above); });
}

std::vector<std::uint32_t> BoneSearch::chain_from(std::uint32_t first) const {
    const JointName& name = tree[first].name;
    std::vector<std::uint32_t> chain;
    for (MaybeJoint next = first; next;) {
        chain.push_back(*std::exchange(next, std::nullopt));
        for (std::uint32_t child : tree[chain.back()].children) {
            while (is_pivot(tree.model().nodes()[child]) && tree[child].children.size() == 1) {
                child = tree[child].children[0];
            }
            if (is(child, {name.role}, name.side) && (!next || is_likelier(child, *next))) {
                next = child;
            }
        }
    }
    return chain;
}

float BoneSearch::distance(std::uint32_t first, std::uint32_t second) const {
    return glm::distance(tree.place(first), tree.place(second));
}

}  // namespace likeness::detail
