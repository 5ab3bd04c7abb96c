#include "core/wardrobe/joint_match.hpp"

#include "core/humanoid/bones.hpp"
#include "core/model/model_storage.hpp"
#include "core/pose/placement.hpp"
#include "core/pose/transform.hpp"
#include "core/support/access.hpp"

#include <algorithm>

namespace likeness::detail {
namespace {

std::string_view without_prefix(std::string_view name) {
    return name.substr(name.find_last_of(":|") + 1);
}

std::vector<std::uint32_t> match_names(const Wearer& wearer, const Model& add_on) {
    NameMap<std::uint32_t> unprefixed;
    for (const auto& [name, node] : wearer.joints) {
        const auto [entry, fresh] = unprefixed.emplace(without_prefix(name), node);
        entry->second = std::min(entry->second, node);
    }
    std::vector<std::uint32_t> matches(add_on.nodes().size(), no_index);
    std::vector<bool> taken(wearer.body.nodes().size());
    for (const std::uint32_t node : Access::storage(add_on).parents_first) {
        const std::string& name = add_on.nodes()[node].name;
        const auto exact = wearer.joints.find(name);
        const auto loose = unprefixed.find(without_prefix(name));
        if (add_on.nodes()[node].mesh == no_index && loose != unprefixed.end()) {
            matches[node] = exact != wearer.joints.end() ? exact->second : loose->second;
            taken[matches[node]] = true;
        }
    }
    // A few words, such as "root" or "head", are in every convention.
    const auto named = std::ranges::count(taken, true);
    if (!add_on.skins().empty() && 2 * named < std::ssize(add_on.skins()[0].joints) &&
        missing_bones(add_on.humanoid()).empty()) {
        std::vector<std::uint32_t> bones(matches.size(), no_index);
        for (const HumanBone bone : all_human_bones) {
            if (const auto own = add_on.humanoid()[bone]) {
                bones[*own] = wearer.body.humanoid()[bone].value_or(no_index);
            }
        }
        if (std::ranges::count(bones, no_index) < std::ssize(bones) - named) {
            return bones;
        }
    }
    return matches;
}

class JointAligner {
public:
    JointAligner(const Wearer& wearer, const Model& add_on, JointMatch& match)
        : wearer_(wearer), add_on_(add_on), match_(match), rest_(match.world), children_(rest_.size()) {}

    void align() {
        const std::vector<std::uint32_t>& order = Access::storage(add_on_).parents_first;
        std::vector<std::uint32_t> holders(rest_.size(), no_index);  // The nearest matched node above.
        int bones = 0;
        int alike = 0;
        for (const std::uint32_t node : order) {
            if (const std::uint32_t parent = add_on_.nodes()[node].parent; parent != no_index) {
                holders[node] = is_matched(parent) ? parent : holders[parent];
            }
            if (const std::uint32_t holder = holders[node]; holder != no_index && is_matched(node)) {
                children_[holder].push_back(node);
                const float length = glm::distance(on_body(holder), on_body(node));
                ++bones;
                alike += std::abs(glm::distance(own(holder), own(node)) - length) < 0.3F * length ? 1 : 0;
            }
        }
        // Joints that are spaced quite otherwise say nothing about where the meshes belong.
        const bool same_skeleton = bones > 1 && 3 * alike >= 2 * bones;
        std::vector<glm::mat4> shifts(rest_.size(), glm::mat4(1));
        for (const std::uint32_t node : order) {
            const std::uint32_t parent = add_on_.nodes()[node].parent;
            shifts[node] = parent == no_index ? glm::mat4(1) : shifts[parent];
            if (is_matched(node)) {
                const bool is_near = glm::distance(own(node), on_body(node)) < 0.05F * wearer_.size;
                shifts[node] = same_skeleton || is_near
                                   ? shift_of(node, glm::quat_cast(shifts[node]), same_skeleton)
                                   : loose_shift(node);
            }
            match_.world[node] = shifts[node] * rest_[node];
        }
    }

private:
    [[nodiscard]] bool is_matched(std::uint32_t node) const { return match_.body_nodes[node] != no_index; }
    [[nodiscard]] glm::vec3 own(std::uint32_t node) const { return origin_of(rest_[node]); }
    [[nodiscard]] glm::vec3 on_body(std::uint32_t node) const {
        return origin_of(wearer_.pose.world[match_.body_nodes[node]]);
    }

    /// A limb turns to the body's, as from a T-pose to an A-pose. A short bone's direction is mostly noise.
    [[nodiscard]] glm::mat4 shift_of(std::uint32_t node, glm::quat turn, bool may_turn) const {
        std::uint32_t end = node;
        for (const std::uint32_t child : children_[node]) {
            end = glm::distance(own(node), own(child)) > glm::distance(own(node), own(end)) ? child : end;
        }
        if (const glm::vec3 along = on_body(end) - on_body(node);
            may_turn && glm::length(along) > 0.12F * wearer_.size) {
            turn = shortest_arc(turn * (own(end) - own(node)), along) * turn;
        }
        return compose({on_body(node) - turn * own(node), turn});
    }

    /// A lone joint that is far from the body's is a handle for a prop, unless a skin is bound to it where it is.
    [[nodiscard]] glm::mat4 loose_shift(std::uint32_t node) const {
        if (std::ranges::any_of(add_on_.skins(),
                                [&](const Skin& skin) { return std::ranges::count(skin.joints, node) > 0; })) {
            return glm::mat4(1);
        }
        const glm::quat turn = decompose(wearer_.pose.world[match_.body_nodes[node]]).rotation *
                               glm::inverse(decompose(rest_[node]).rotation);
        return compose({on_body(node) - turn * own(node), turn});
    }

    const Wearer& wearer_;
    const Model& add_on_;
    JointMatch& match_;
    std::vector<glm::mat4> rest_;
    std::vector<std::vector<std::uint32_t>> children_;  // The nearest matched nodes below.
};

}  // namespace

JointMatch match_joints(const Wearer& wearer, const Model& add_on) {
    JointMatch match{match_names(wearer, add_on), rest_pose(add_on).world};
    JointAligner(wearer, add_on, match).align();
    return match;
}

}  // namespace likeness::detail
