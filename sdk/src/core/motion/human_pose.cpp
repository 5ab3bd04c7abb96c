#include "core/motion/human_pose.hpp"

#include "core/model/model_storage.hpp"
#include "core/pose/joint_tracks.hpp"
#include "core/pose/placement.hpp"
#include "core/support/access.hpp"

#include <algorithm>
#include <utility>

namespace likeness::detail {

HumanClipWriter::HumanClipWriter(const Model& model)
    : model_(&model),
      rig_(&rig_of(model)),
      facing_(is_upright(rig_->stance) ? rig_->stance : no_turn),
      home_(is_upright(rig_->stance) ? rig_->rest_pelvis : glm::vec3(0)),
      bone_of_(model.nodes().size()),
      local_(rig_->rest),
      world_(rest_pose(model).world) {
    for (const HumanBone bone : all_human_bones) {
        if (!rig_->has(bone)) {
            continue;
        }
        bone_of_[rig_->bones[bone].node] = bone;
        if (const auto next = next_bone(bone); next && rig_->has(*next) && !rig_->bones[*next].detached_from) {
            const glm::vec3 along = rig_->place(world_, *next) - rig_->place(world_, bone);
            aims_[bone] = shortest_arc(glm::inverse(rig_->frame(world_, bone)) * along, t_pose_direction(bone));
        }
    }
    find_twist_joints(world_);
}

void HumanClipWriter::find_twist_joints(std::span<const glm::mat4> rest) {
    for (const Side which : both_sides) {
        const SideBones side = bones_of(which);
        if (!rig_->has(side.hand) || rig_->bones[side.hand].detached_from) {
            continue;
        }
        const std::uint32_t node = model_->nodes()[rig_->bones[side.hand].node].parent;
        const glm::vec3 elbow = rig_->place(rest, side.lower_arm);
        const float along =
            glm::distance(elbow, origin_of(rest[node])) / glm::distance(elbow, rig_->place(rest, side.hand));
        if (!bone_of_[node] && along > 0.2F) {
            twist_joints_.push_back({node, side, std::min(along, 1.0F)});
        }
    }
}

/// The last bone of either spine is the ribcage, and the bend below it is spread over what bones there are.
void HumanClipWriter::share_out_trunk(HumanPose& pose) const {
    std::vector<glm::quat> given{pose.frames[HumanBone::hips].value_or(no_turn)};
    std::vector<HumanBone> own;
    for (const HumanBone bone : spine_bones) {
        if (const auto frame = std::exchange(pose.frames[bone], std::nullopt)) {
            given.push_back(*frame);
        }
        if (rig_->has(bone)) {
            own.push_back(bone);
        }
    }
    for (std::size_t i = 0; i < own.size(); ++i) {
        const std::size_t steps = (i + 1) * (given.size() - 1);
        const std::size_t below = steps / own.size();
        const float part = static_cast<float>(steps % own.size()) / static_cast<float>(own.size());
        pose.frames[own[i]] = glm::slerp(given[below], given[std::min(below + 1, given.size() - 1)], part);
    }
    if (const auto head = pose.frames[HumanBone::head]; head && !pose.frames[HumanBone::neck]) {
        pose.frames[HumanBone::neck] = glm::slerp(given.back(), *head, 0.5F);
    }
}

void HumanClipWriter::shift(std::uint32_t node, const glm::vec3& step) {
    const std::uint32_t parent = model_->nodes()[node].parent;
    local_[node].translation += parent == no_index ? step : inverse_or_identity(world_[parent]) * step;
}

void HumanClipWriter::turn_joints(const HumanPose& pose) {
    const auto nodes = model_->nodes();
    for (const std::uint32_t node : rig_->body_nodes) {
        const glm::mat4 parent = nodes[node].parent == no_index ? glm::mat4(1) : world_[nodes[node].parent];
        local_[node] = rig_->rest[node];
        if (const auto bone = bone_of_[node]) {
            if (const auto& frame = pose.frames[*bone]) {
                local_[node].rotation =
                    rig_->rotation_for(*bone, facing_ * *frame * aims_[*bone], parent, local_[node].scale);
            }
        }
        for (const TwistJoint& joint : twist_joints_) {
            const auto& forearm = pose.frames[joint.side.lower_arm];
            const auto& hand = pose.frames[joint.side.hand];
            if (joint.node != node || !forearm || !hand) {
                continue;
            }
            const glm::quat wrist = glm::inverse(*forearm) * *hand;
            const float twist = 2 * std::atan2(wrist.w < 0 ? -wrist.x : wrist.x, std::abs(wrist.w));
            const glm::mat3 axes = unit_axes(parent);
            const glm::vec3 axis = glm::transpose(axes) * (facing_ * *forearm * leftward) * glm::determinant(axes);
            local_[node].rotation = glm::angleAxis(twist * joint.share, axis) * local_[node].rotation;
        }
        world_[node] = parent * compose(local_[node]);
    }
}

void HumanClipWriter::add(float time, HumanPose pose) {
    const auto place_all = [&] { place_nodes(model_->nodes(), rig_->body_nodes, local_, world_); };
    share_out_trunk(pose);
    for (const Side which : both_sides) {
        // With no wrist, it is the forearm that turns the palm.
        const SideBones side = bones_of(which);
        auto& forearm = pose.frames[side.lower_arm];
        if (const auto hand = pose.frames[side.hand]; hand && forearm && !rig_->has(side.hand)) {
            forearm = shortest_arc(*hand * leftward, *forearm * leftward) * *hand;
        }
    }
    turn_joints(pose);
    for (const RigBone& bone : rig_->bones.values) {
        if (const auto& holder = bone.detached_from) {
            shift(bone.node, rig_->place(world_, *holder) + rig_->frame(world_, *holder) * bone.offset -
                                 origin_of(world_[bone.node]));
            place_all();
        }
    }
    glm::vec3 step =
        home_ + facing_ * glm::vec3(pose.travel.x, 0, pose.travel.y) * rig_->leg_length - rig_->pelvis(world_);
    step.y = pose.sole_height * rig_->leg_length - rig_->soles.lowest(world_);
    for (const std::uint32_t node : rig_->carriers) {
        shift(node, step);
    }
    if (outputs_.empty()) {
        list_outputs(pose);
    }
    if (planted_since_ && pose.sole_height == 0) {
        hold_to_floor(*planted_since_, time);
    }
    planted_since_ = pose.sole_height == 0 ? std::optional(time) : std::nullopt;
    previous_ = local_;
    for (Output& output : outputs_) {
        const Transform& transform = local_[output.node];
        output.times.push_back(time);
        output.values.push_back(output.channel == JointChannel::rotation ? to_value(transform.rotation)
                                                                         : glm::vec4(transform.translation, 0));
    }
}

void HumanClipWriter::list_outputs(const HumanPose& pose) {
    for (const HumanBone bone : all_human_bones) {
        const RigBone& entry = rig_->bones[bone];
        if (entry.detached_from || std::ranges::count(rig_->carriers, entry.node) > 0) {
            outputs_.push_back({entry.node, JointChannel::translation});
        }
        if (rig_->has(bone) && pose.frames[bone]) {
            outputs_.push_back({entry.node, JointChannel::rotation});
        }
    }
    for (const TwistJoint& joint : twist_joints_) {
        outputs_.push_back({joint.node, JointChannel::rotation});
    }
}

/// Where one foot takes over from the other between two keys, both would be in the air. More keys bring them down.
void HumanClipWriter::hold_to_floor(float start, float end) {
    const std::vector<Transform> next = local_;
    const auto height_at = [&](float share) {
        for (const std::uint32_t node : rig_->leg_nodes) {
            local_[node].translation = glm::mix(previous_[node].translation, next[node].translation, share);
            local_[node].rotation = glm::slerp(previous_[node].rotation, next[node].rotation, share);
        }
        place_nodes(model_->nodes(), rig_->leg_nodes, local_, world_);
        return rig_->soles.lowest(world_);
    };
    constexpr float shortest_gap = 0.01F;
    if (end - start > shortest_gap && std::abs(height_at(0.5F)) > 0.003F * rig_->leg_length) {
        for (const float share : {0.25F, 0.5F, 0.75F}) {
            const float height = height_at(share);
            for (Output& output : outputs_) {
                if (output.channel == JointChannel::translation &&
                    std::ranges::count(rig_->carriers, output.node) > 0) {
                    shift(output.node, -height * upward);
                    output.times.push_back(glm::mix(start, end, share));
                    output.values.emplace_back(local_[output.node].translation, 0);
                }
            }
        }
    }
    local_ = next;
}

Clip HumanClipWriter::finish(std::string name) {
    Clip clip{.name = std::move(name), .skeleton = Access::storage(*model_).skeleton};
    for (Output& output : outputs_) {
        clip.joints.push_back(
            linear_track(output.node, output.channel, std::move(output.times), std::move(output.values)));
    }
    return clip;
}

}  // namespace likeness::detail
