#include <likeness/core/motion.hpp>

#include "core/model/model_storage.hpp"
#include "core/motion/human_pose.hpp"
#include "core/pose/placement.hpp"
#include "core/support/access.hpp"
#include "core/support/refusal.hpp"
#include "io/finish/plan.hpp"

#include <iterator>
#include <ranges>

namespace likeness::detail::finishing {
namespace {

/// Joints are kept in this order, each tier whole before the next.
enum class Tier : std::uint8_t { essential, trunk, extremity, face, knuckle, finger, fingertip, other, unused };

Tier tier_of(HumanBone bone) {
    using enum HumanBone;
    if (bone == chest || bone == neck) {
        return Tier::trunk;
    }
    if (bone == jaw) {
        return Tier::face;
    }
    for (const Side which : both_sides) {
        const SideBones side = bones_of(which);
        if (bone == side.shoulder || bone == side.toes || bone == upper_chest) {
            return Tier::extremity;
        }
        if (bone == side.eye) {
            return Tier::face;
        }
        if (bone >= side.finger(0, 0) && bone <= side.finger(finger_count - 1, bones_per_finger - 1)) {
            const std::size_t joint = (index_of(bone) - index_of(side.finger(0, 0))) % bones_per_finger;
            return static_cast<Tier>(static_cast<std::size_t>(Tier::knuckle) + joint);
        }
    }
    return Tier::essential;
}

struct Candidate {
    Tier tier = Tier::unused;
    double pull = 0;  // The weights on it and on all below it.
    std::optional<HumanBone> bone;
    std::uint32_t parent = no_index;  // A foot that the file keeps outside its leg goes back under it.
    std::uint32_t depth = 0;
};

/// By node. `order` is set to the nodes with parents first, as the candidates have them.
std::vector<Candidate> list_candidates(const Plan& plan, const Indices& carriers, Indices& order) {
    const Model& model = plan.model;
    std::vector<Candidate> all(model.nodes().size());
    for (std::size_t node = 0; node < all.size(); ++node) {
        all[node].parent = model.nodes()[node].parent;
    }
    const auto is_above = [&](std::uint32_t upper, std::uint32_t node) {
        while (node != no_index && node != upper) {
            node = all[node].parent;
        }
        return node == upper;
    };
    const HumanRig& rig = rig_of(model);
    for (const HumanBone bone : all_human_bones) {
        if (rig.has(bone)) {
            const RigBone& entry = rig.bones[bone];
            all[entry.node].bone = bone;
            all[entry.node].tier = tier_of(bone);
            if (entry.detached_from && !is_above(entry.node, rig.bones[*entry.detached_from].node)) {
                all[entry.node].parent = rig.bones[*entry.detached_from].node;
            }
        }
    }
    std::vector<Indices> children(all.size());
    for (std::uint32_t node = 0; node < all.size(); ++node) {
        (all[node].parent == no_index ? order : children[all[node].parent]).push_back(node);
    }
    for (std::size_t next = 0; next < order.size(); ++next) {
        for (const std::uint32_t child : children[order[next]]) {
            all[child].depth = all[order[next]].depth + 1;
            order.push_back(child);
        }
    }
    for (std::size_t vertex = 0; vertex < plan.draft.joints.size(); ++vertex) {
        for (int i = 0; i < 4; ++i) {
            all[carriers[plan.draft.joints[vertex][i]]].pull += plan.draft.weights[vertex][i];
        }
    }
    // A joint that pulls on nothing stays only to keep the chain whole, so that the rig's own clips still play.
    std::vector<bool> in_skin(all.size());
    for (const Skin& skin : model.skins()) {
        for (const std::uint32_t joint : skin.joints) {
            in_skin[joint] = true;
        }
    }
    for (const std::uint32_t node : carriers) {
        in_skin[node] = true;
    }
    for (const std::uint32_t node : plan.sockets) {
        all[node].tier = Tier::essential;
    }
    for (const std::uint32_t node : std::views::reverse(order)) {
        Candidate& candidate = all[node];
        if (candidate.tier == Tier::unused && in_skin[node] && candidate.pull > 0) {
            candidate.tier = Tier::other;
        }
        if (candidate.parent != no_index) {
            all[candidate.parent].pull += candidate.pull;
        }
    }
    return all;
}

/// The nodes that stay joints.
Indices within_ceiling(const std::vector<Candidate>& all, const Indices& order, std::uint32_t ceiling) {
    Indices kept = order;
    std::erase_if(kept, [&](std::uint32_t node) { return all[node].tier == Tier::unused; });
    std::ranges::stable_sort(kept, {}, [&](std::uint32_t node) {
        return std::pair(all[node].tier, all[node].bone ? 0 : -all[node].pull);
    });
    if (kept.size() <= ceiling) {
        return kept;
    }
    const auto essential = std::max<std::ptrdiff_t>(
        1, std::ranges::count(kept, Tier::essential, [&](std::uint32_t node) { return all[node].tier; }));
    if (std::cmp_less(ceiling, essential)) {
        refuse(ErrorCode::invalid_argument, "it cannot move with ", ceiling, " joints: the least is ", essential);
    }
    // Half a tier would leave one hand or shoulder stiff and the other not.
    const Tier split = all[kept[ceiling]].tier;
    kept.resize(ceiling);
    if (split != Tier::other) {
        std::erase_if(kept, [&](std::uint32_t node) { return all[node].tier == split; });
    }
    return kept;
}

/// Weights of joints that have become one are summed.
void renumber(glm::u16vec4& joints, glm::vec4& weights, const std::vector<std::uint16_t>& joint_of_carrier) {
    glm::u16vec4 new_joints(0);
    glm::vec4 new_weights(0);
    int count = 0;
    for (int i = 0; i < 4; ++i) {
        if (weights[i] == 0) {
            continue;
        }
        int slot = 0;
        while (slot < count && new_joints[slot] != joint_of_carrier[joints[i]]) {
            ++slot;
        }
        count = std::max(count, slot + 1);
        new_joints[slot] = joint_of_carrier[joints[i]];
        new_weights[slot] += weights[i];
    }
    joints = new_joints;
    weights = new_weights / (new_weights.x + new_weights.y + new_weights.z + new_weights.w);
}

}  // namespace

std::vector<bool> moving_nodes(const Plan& plan) {
    std::vector<bool> moving(plan.model.nodes().size());
    for (const Skin& skin : plan.model.skins()) {
        for (const std::uint32_t joint : skin.joints) {
            moving[joint] = true;
        }
    }
    for (const std::optional<std::uint32_t>& node : plan.model.humanoid().nodes) {
        if (node) {
            moving[*node] = true;
        }
    }
    for (const std::span<const Clip> clips : {plan.model.clips(), std::span<const Clip>(plan.clips)}) {
        for (const Clip& clip : clips) {
            for (const JointTrack& track : clip.joints) {
                moving[track.node] = true;
            }
        }
    }
    return moving;
}

void choose_joints(const Indices& carriers, Plan& plan) {
    if (carriers.empty()) {
        return;
    }
    Indices order;
    const std::vector<Candidate> all = list_candidates(plan, carriers, order);
    std::vector<bool> kept(all.size());
    for (const std::uint32_t node : within_ceiling(all, order, std::min(plan.options.joints, 0xFFFFU))) {
        kept[node] = true;
    }
    Indices joint_of(all.size(), no_index);  // Its own, or else the nearest above it.
    std::uint32_t hips = 0;
    for (const std::uint32_t node : order) {
        const std::uint32_t above = all[node].parent == no_index ? no_index : joint_of[all[node].parent];
        joint_of[node] = kept[node] ? static_cast<std::uint32_t>(plan.joints.size()) : above;
        if (kept[node]) {
            const std::optional<HumanBone> bone = all[node].bone;
            const std::optional<HumanBone> part = bone || above == no_index ? bone : plan.joints[above].part;
            hips = bone == HumanBone::hips ? joint_of[node] : hips;
            plan.joints.push_back({node, above, plan.model.nodes()[node].name, bone, part});
        }
    }
    std::vector<std::uint16_t> joint_of_carrier;
    for (const std::uint32_t node : carriers) {
        joint_of_carrier.push_back(static_cast<std::uint16_t>(joint_of[node] == no_index ? hips : joint_of[node]));
    }
    for (std::size_t vertex = 0; vertex < plan.draft.size(); ++vertex) {
        renumber(plan.draft.joints[vertex], plan.draft.weights[vertex], joint_of_carrier);
    }
    std::ranges::copy_if(carriers, std::back_inserter(plan.dropped_joints),
                         [&](std::uint32_t node) { return !kept[node]; });
    if (const std::size_t lost = plan.dropped_joints.size(); lost > 0) {
        const auto needed =
            std::ranges::count_if(all, [](const Candidate& each) { return each.tier != Tier::unused; });
        plan.warnings.push_back(
            cat("it loses ", lost,
                lost == 1 ? " joint, whose weights go to the one" : " joints, whose weights go to those",
                " above; a ceiling of ", needed, " joints would keep them all"));
    }
}

void warn_of_shrunken_joints(const Indices& carriers, Plan& plan) {
    constexpr float shrunken = 0.02F;
    const auto size_of = [](const auto& scale) {
        return std::max({std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)});
    };
    std::vector<std::string> names;
    for (const Clip& clip : plan.model.clips()) {
        for (const JointTrack& track : clip.joints) {
            const Node& node = plan.model.nodes()[track.node];
            if (track.channel == JointChannel::scale && std::ranges::count(names, node.name) == 0 &&
                size_of(decompose(node.transform).scale) <
                    shrunken * size_of(std::ranges::max(track.values, {}, size_of)) &&
                std::ranges::count(carriers, track.node) > 0) {
                names.push_back(node.name);
            }
        }
    }
    if (!names.empty()) {
        plan.warnings.push_back(
            cat("what is on ", quote_list(names, " and "),
                " has almost no size at rest, and is lost though a clip grows it; let it rest at full size"));
    }
}

void choose_stance(Plan& plan) {
    const Model& model = plan.model;
    const HumanRig& rig = rig_of(model);
    // A model that says how its joints move needs no estimate.
    plan.joint_source = body_of(model).controls().joints.empty() ? JointSource::estimated : JointSource::authored;
    if (plan.options.t_pose) {
        require(within("a T-pose", require_humanoid(model)));
        HumanPose pose{.frames = ByBone<std::optional<glm::quat>>(no_turn)};
        for (const HumanBone bone : {HumanBone::jaw, HumanBone::left_eye, HumanBone::right_eye}) {
            pose.frames[bone].reset();
        }
        HumanClipWriter writer(model);
        writer.add(0, pose);
        plan.t_pose = writer.finish("T-pose");
    }
    if (rig.complete && is_upright(rig.stance)) {
        plan.turn = glm::mat4_cast(glm::inverse(rig.stance));
    } else if (model.faces_backward()) {
        plan.turn = glm::mat4_cast(glm::quat(0, upward));
    }
    if (rig.complete) {
        const glm::vec4 hips = plan.turn * rest_pose(model).world[rig.bones[HumanBone::hips].node][3];
        if (std::hypot(hips.x, hips.z) > rig.leg_length / 2) {
            plan.turn[3] = {-hips.x, 0, -hips.z, 1};
        }
    }
}

void add_nodes(const Plan& plan, const BindPose& pose, ModelData& data) {
    const auto top = static_cast<std::uint32_t>(plan.joints.size());
    HumanoidMap bones;
    Skin skin;
    for (std::uint32_t index = 0; index < top; ++index) {
        const Joint& joint = plan.joints[index];
        data.nodes.push_back({joint.name, joint.parent == no_index ? top : joint.parent, pose.local[index]});
        skin.joints.push_back(index);
        if (joint.bone) {
            bones[*joint.bone] = index;
        }
    }
    NameMap<std::size_t> taken;
    for (const Node& node : data.nodes) {
        taken.emplace(node.name, 1);
    }
    if (top > 0) {
        skin.inverse_binds = pose.inverse_binds[0];
        data.skins.push_back(std::move(skin));
        data.nodes.push_back(
            {claim_unique_name(plan.options.rig == RigNames::unreal ? "root" : "Armature", taken)});
    }
    data.nodes.push_back(
        {.name = claim_unique_name("Character", taken), .mesh = 0, .skin = top > 0 ? 0 : no_index});
    if (bones != HumanoidMap{}) {
        data.humanoid = bones;
    }
}

}  // namespace likeness::detail::finishing
