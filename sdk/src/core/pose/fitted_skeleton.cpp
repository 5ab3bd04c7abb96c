#include "core/pose/fitted_skeleton.hpp"

#include "core/model/model_storage.hpp"
#include "core/pose/joint_tracks.hpp"
#include "core/support/errors.hpp"

#include <algorithm>

namespace likeness {
using namespace detail;

FittedSkeleton detail::fit_skeleton(const Model& model, const Appearance& appearance,
                                    const EffectiveWeights& weights, const SkeletonOptions& options) {
    const HumanRig& rig = rig_of(model);
    FittedSkeleton skeleton{model, &rig, fit_bind_pose(model, weights, options.joints), rig.rest};
    for (std::size_t node = 0; node < skeleton.local.size(); ++node) {
        skeleton.local[node].translation = origin_of(skeleton.bind.local[node]);
    }
    if (rig.complete) {
        skeleton.leg_length = rig.leg_length_in(skeleton.bind.world);
        if (options.grounded) {
            skeleton.soles = find_soles(model, rig, appearance, &weights, skeleton.bind);
        }
    }
    return skeleton;
}

Skeleton::Skeleton(std::shared_ptr<const FittedSkeleton> data) : data_(std::move(data)) {}

Result<Skeleton> Skeleton::fit(const Model& model, const Appearance& appearance,
                               const SkeletonOptions& options) try {
    LIKENESS_TRY(check_appearance(model, appearance));
    EffectiveWeights weights;
    LIKENESS_TRY(weights.update(appearance.shapes()));
    return Skeleton(std::make_shared<const FittedSkeleton>(fit_skeleton(model, appearance, weights, options)));
} catch (const std::bad_alloc&) {
    return out_of_memory();
}

const BindPose& Skeleton::bind_pose() const {
    return data_->bind;
}

float Skeleton::leg_length() const {
    return data_->leg_length;
}

PoseFitter::PoseFitter(const FittedSkeleton& skeleton)
    : skeleton_(&skeleton),
      in_legs_(skeleton.local.size()),
      one_clip_(skeleton.local.size()),
      world_(skeleton.local.size()) {
    std::vector<bool> marked(world_.size());
    for (const std::uint32_t node : skeleton.rig->leg_nodes) {
        marked[node] = true;
    }
    for (const Soles::Influence& influence : skeleton.soles.influences()) {
        marked[influence.node] = true;
    }
    leg_nodes_ = with_ancestors(skeleton.model, std::move(marked));
    for (const std::uint32_t node : leg_nodes_) {
        in_legs_[node] = true;
    }
    const HumanRig& rig = *skeleton.rig;
    const auto is_near = [&](const auto& one, const auto& other) {
        return glm::distance(one, other) <= 1e-6F * rig.leg_length;
    };
    is_models_own_ =
        std::ranges::equal(skeleton.local, rig.rest, is_near, &Transform::translation, &Transform::translation) &&
        std::ranges::equal(skeleton.soles.influences(), rig.soles.influences(),
                           [&](const auto& one, const auto& other) {
                               return one.node == other.node && is_near(one.point, other.point);
                           });
}

float PoseFitter::own_height(std::span<const Transform> local) {
    place_nodes(skeleton_->model.nodes(), leg_nodes_, local, world_);
    return skeleton_->rig->soles.lowest(world_);
}

/// Halfway between standing and crouching, the hips are too low for the knees. So heights are mixed, not measured.
float PoseFitter::mixed_height(std::span<const ClipSample> clips, float growth) {
    float sum = 0;
    float total = 0;
    for (const ClipSample& sample : clips) {
        if (sample.weight == 0 || sample.clip->joints.empty()) {
            continue;
        }
        for (const std::uint32_t node : leg_nodes_) {
            one_clip_[node] = skeleton_->rig->rest[node];
        }
        for (const JointTrack& track : sample.clip->joints) {
            if (in_legs_[track.node]) {
                apply_track(track, sample.time, one_clip_[track.node]);
            }
        }
        sum += sample.weight * growth * own_height(one_clip_);
        total += sample.weight;
    }
    return total >= 1 ? sum / total : sum + (1 - total) * skeleton_->soles.lowest(skeleton_->bind.world);
}

// A larger person does all that the model's own shape does, at a larger scale: strides, jumps and the soles'
// height.
void PoseFitter::fit(std::span<Transform> local, std::span<const ClipSample> clips) {
    if (is_models_own_ && clips.empty()) {
        return;
    }
    const HumanRig& rig = *skeleton_->rig;
    const auto nodes = skeleton_->model.nodes();
    const bool grounded = !skeleton_->soles.empty();
    float wanted_height = 0;
    if (grounded) {
        const float growth = skeleton_->leg_length / rig.leg_length;
        wanted_height = clips.empty() ? growth * own_height(local) : mixed_height(clips, growth);
        for (const std::uint32_t node : rig.travellers) {
            local[node].translation += (growth - 1) * (local[node].translation - rig.rest[node].translation);
        }
    }
    for (std::size_t node = 0; node < local.size(); ++node) {
        local[node].translation += skeleton_->local[node].translation - rig.rest[node].translation;
    }
    if (grounded) {
        place_nodes(nodes, leg_nodes_, local, world_);
        const glm::vec3 lift = upward * (wanted_height - skeleton_->soles.lowest(world_));
        for (const std::uint32_t node : rig.carriers) {
            const std::uint32_t parent = nodes[node].parent;
            local[node].translation += parent == no_index ? lift : inverse_or_identity(world_[parent]) * lift;
        }
    }
}

Result<std::vector<JointTrack>> detail::fitted_travel(const FittedSkeleton& skeleton, const Clip& clip) {
    const HumanRig& rig = *skeleton.rig;
    std::vector<bool> in_legs(rig.rest.size());
    for (const std::uint32_t node : rig.leg_nodes) {
        in_legs[node] = true;
    }
    std::vector<JointTrack> tracks;
    if (skeleton.soles.empty() || clip.joints.empty()) {
        return tracks;
    }
    const auto times = resampling_times(clip, in_legs);
    LIKENESS_TRY(times);
    PoseFitter fitter(skeleton);
    std::vector<Transform> played = rig.rest;
    std::vector<std::vector<glm::vec4>> values(rig.travellers.size());
    std::vector<bool> changed(rig.travellers.size());
    for (const float time : *times) {
        for (const JointTrack& track : clip.joints) {
            if (in_legs[track.node]) {
                apply_track(track, time, played[track.node]);
            }
        }
        std::vector<Transform> fitted = played;
        fitter.fit(fitted);
        for (std::size_t i = 0; i < values.size(); ++i) {
            const std::uint32_t node = rig.travellers[i];
            const glm::vec3 shifted =
                played[node].translation + skeleton.local[node].translation - rig.rest[node].translation;
            const std::uint32_t parent = skeleton.model.nodes()[node].parent;
            const glm::mat3 to_scene = parent == no_index ? glm::mat3(1) : glm::mat3(skeleton.bind.world[parent]);
            changed[i] =
                changed[i] || glm::length(to_scene * (fitted[node].translation - shifted)) > 1e-4F * rig.leg_length;
            values[i].emplace_back(fitted[node].translation, 0);
        }
    }
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (changed[i]) {
            tracks.push_back(
                linear_track(rig.travellers[i], JointChannel::translation, *times, std::move(values[i])));
        }
    }
    return tracks;
}

}  // namespace likeness
