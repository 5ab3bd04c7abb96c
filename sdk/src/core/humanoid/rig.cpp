#include "core/humanoid/rig.hpp"

#include <likeness/core/motion.hpp>

#include "core/model/model_storage.hpp"
#include "core/pose/placement.hpp"
#include "core/support/access.hpp"
#include "core/support/errors.hpp"

#include <algorithm>
#include <ranges>

namespace likeness::detail {
namespace {

void find_axes(const JointTree& tree, bool has_required_bones, HumanRig& rig) {
    std::vector<glm::mat4> bound(rig.rest.size());
    for (std::uint32_t node = 0; node < bound.size(); ++node) {
        bound[node] = tree[node].world;
    }
    const glm::quat stated = tree.model().faces_backward() ? glm::quat(0, upward) : no_turn;
    const ByBone<glm::quat> frames =
        bound_frames(tree, rig.map, has_required_bones ? stance_of(rig.map, bound) : stated);
    for (const HumanBone bone : all_human_bones) {
        const std::optional<std::uint32_t> node = rig.map[bone];
        if (!node) {
            continue;
        }
        RigBone& entry = rig.bones[bone];
        entry.node = *node;
        entry.axes = glm::transpose(unit_axes(bound[*node])) * glm::mat3_cast(frames[bone]);
        if (const auto parent = parent_bone(rig.map, bone);
            parent && !tree.in_branch(*node, rig.bones[*parent].node)) {
            entry.detached_from = parent;
            entry.offset = glm::inverse(frames[*parent]) * (rig.place(bound, bone) - rig.place(bound, *parent));
        }
    }
}

void list_moving_nodes(const JointTree& tree, HumanRig& rig) {
    const Model& model = tree.model();
    std::vector<bool> marked(rig.rest.size());
    for (const RigBone& bone : rig.bones.values) {
        const auto is_above = [&](const RigBone& other) {
            return other.node != no_index && other.node != bone.node && tree.in_branch(bone.node, other.node);
        };
        if (bone.node != no_index && std::ranges::none_of(rig.bones.values, is_above)) {
            rig.carriers.push_back(bone.node);
            marked[bone.node] = true;
        }
    }
    rig.travellers = with_ancestors(model, marked);
    for (const Soles::Influence& influence : rig.soles.influences()) {
        marked[influence.node] = true;
    }
    rig.leg_nodes = with_ancestors(model, marked);
    for (const RigBone& bone : rig.bones.values) {
        if (bone.node != no_index) {
            marked[bone.node] = true;
        }
    }
    rig.body_nodes = with_ancestors(model, marked);
}

HumanRig build_rig(const Model& model) {
    // Add-ons bring no bones, and need not be read.
    const bool has_add_ons = &body_of(model) != &model;
    HumanRig rig = has_add_ons ? rig_of(body_of(model)) : HumanRig{.map = model.humanoid()};
    for (const Node& node : model.nodes().subspan(rig.rest.size())) {
        rig.rest.push_back(decompose(node.transform));
    }
    if (has_add_ons || rig.map == HumanoidMap{}) {
        return rig;
    }
    const JointTree tree(model);
    const bool has_required_bones = missing_bones(rig.map).empty();
    find_axes(tree, has_required_bones, rig);
    if (rig.has(HumanBone::head) && !(rig.has(HumanBone::left_eye) && rig.has(HumanBone::right_eye))) {
        rig.gaze_targets = find_gaze_targets(model);
    }
    const BindPose rest = rest_pose(model);
    const float leg_length = has_required_bones ? rig.leg_length_in(rest.world) : 0;
    if (!std::isnormal(leg_length)) {
        return rig;
    }
    rig.complete = true;
    rig.leg_length = leg_length;
    rig.stance = stance_of(rig.map, rest.world);
    rig.rest_pelvis = rig.pelvis(rest.world);
    rig.soles = find_soles(model, rig, model.default_appearance(), nullptr, rest);
    if (rig.soles.empty()) {
        std::vector<glm::mat4> standing = rest.world;
        level_feet(model, rig, standing);
        rig.soles = guess_soles(rig, standing);
    }
    rig.rest_soles = rig.soles.lowest(rest.world);
    list_moving_nodes(tree, rig);
    return rig;
}

}  // namespace

glm::vec3 HumanRig::place(std::span<const glm::mat4> world, HumanBone bone) const {
    return origin_of(world[bones[bone].node]);
}

glm::quat HumanRig::frame(std::span<const glm::mat4> world, HumanBone bone) const {
    return glm::normalize(glm::quat_cast(unit_axes(world[bones[bone].node]) * bones[bone].axes));
}

glm::quat HumanRig::rotation_for(HumanBone bone, const glm::quat& wanted, const glm::mat4& parent,
                                 const glm::vec3& scale) const {
    glm::mat3 axes = glm::transpose(unit_axes(parent)) * glm::mat3_cast(wanted) * glm::transpose(bones[bone].axes);
    for (int axis = 0; axis < 3; ++axis) {
        axes[axis] *= scale[axis] < 0 ? -1.0F : 1.0F;
    }
    return glm::normalize(glm::quat_cast(axes));
}

glm::vec3 HumanRig::pelvis(std::span<const glm::mat4> world) const {
    return (place(world, HumanBone::left_upper_leg) + place(world, HumanBone::right_upper_leg)) / 2.0F;
}

float HumanRig::leg_length_in(std::span<const glm::mat4> world) const {
    float sum = 0;
    for (const Side which : both_sides) {
        const SideBones side = bones_of(which);
        const glm::vec3 knee = place(world, side.lower_leg);
        const float thigh = glm::distance(place(world, side.upper_leg), knee);
        sum += thigh + (has(side.foot) ? glm::distance(knee, place(world, side.foot)) : thigh);
    }
    return sum / 2;
}

const HumanRig& rig_of(const Model& model) {
    const ModelStorage& storage = Access::storage(model);
    storage.rig_built.run([&] { storage.rig = std::make_shared<const HumanRig>(build_rig(model)); });
    return *storage.rig;
}

std::vector<std::uint32_t> with_ancestors(const Model& model, std::vector<bool> marked) {
    std::vector<std::uint32_t> order = Access::storage(model).parents_first;
    for (const std::uint32_t node : std::views::reverse(order)) {
        if (const std::uint32_t parent = model.nodes()[node].parent; parent != no_index && marked[node]) {
            marked[parent] = true;
        }
    }
    std::erase_if(order, [&](std::uint32_t node) { return !marked[node]; });
    return order;
}

void place_nodes(std::span<const Node> nodes, std::span<const std::uint32_t> which,
                 std::span<const Transform> local, std::span<glm::mat4> world) {
    for (const std::uint32_t node : which) {
        const std::uint32_t parent = nodes[node].parent;
        world[node] = parent == no_index ? compose(local[node]) : chained(world[parent], compose(local[node]));
    }
}

}  // namespace likeness::detail

likeness::Result<void> likeness::require_humanoid(const Model& model) try {
    using namespace detail;
    std::string names;
    for (const HumanBone bone : missing_bones(model.humanoid())) {
        names += cat(names.empty() ? "" : ", ", name_of(bone));
    }
    constexpr std::string_view advice = R"(; name its joints under "humanoid" in NAME.controls.json beside it)";
    if (!names.empty()) {
        return fail(ErrorCode::unsupported, "it has no humanoid skeleton: the missing bones are ", names, advice);
    }
    if (!rig_of(model).complete) {
        return fail(ErrorCode::unsupported, "the joints of its legs are all in one place", advice);
    }
    return {};
} catch (const std::bad_alloc&) {
    return detail::out_of_memory();
}
