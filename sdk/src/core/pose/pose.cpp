#include "core/geometry/mesh_math.hpp"
#include "core/model/model_storage.hpp"
#include "core/pose/joint_tracks.hpp"
#include "core/pose/pose_state.hpp"
#include "core/support/access.hpp"
#include "core/support/errors.hpp"

namespace likeness {
using namespace detail;

namespace {

/// The sum of the weights of those with joint tracks.
Result<float> check_samples(const Model& model, std::span<const ClipSample> clips) {
    float total = 0;
    for (const ClipSample& sample : clips) {
        if (sample.clip == nullptr) {
            return invalid("a clip sample has no clip");
        }
        total += sample.clip->joints.empty() ? 0 : sample.weight;
        if (!std::isfinite(sample.time) || !std::isfinite(sample.weight) || !std::isfinite(total) ||
            sample.weight < 0) {
            return invalid("the time and weight of clip ", quote(sample.clip->name),
                           " must be finite, and the weight not negative");
        }
        LIKENESS_TRY(check_joint_clip(model, *sample.clip));
    }
    return total;
}

void add_to_mix(PoseState::Mix& mix, JointChannel channel, const glm::vec4& value, float weight) {
    const auto index = static_cast<std::size_t>(channel);
    // A quaternion and its negative are one rotation, and must not cancel.
    const bool opposed = channel == JointChannel::rotation && glm::dot(mix.sums[index], value) < 0;
    mix.sums[index] += value * (opposed ? -weight : weight);
    mix.weights[index] += weight;
}

/// The rest pose makes up whatever weight the clips left.
Transform finish_mix(PoseState::Mix mix, const Transform& rest) {
    const std::array values{glm::vec4(rest.translation, 0), to_value(rest.rotation), glm::vec4(rest.scale, 0)};
    for (std::size_t channel = 0; channel < values.size(); ++channel) {
        add_to_mix(mix, static_cast<JointChannel>(channel), values[channel],
                   std::max(0.0F, 1 - mix.weights[channel]));
    }
    return {glm::vec3(mix.sums[0]) / mix.weights[0], to_rotation(mix.sums[1]),
            glm::vec3(mix.sums[2]) / mix.weights[2]};
}

/// This and the next fill `mixed` and `driven`.
void play_mixed(std::span<const ClipSample> clips, float total, PoseState& state) {
    std::ranges::fill(state.mixes, PoseState::Mix{});
    for (const ClipSample& sample : clips) {
        if (sample.weight == 0) {
            continue;
        }
        for (const JointTrack& track : sample.clip->joints) {
            add_to_mix(state.mixes[track.node], track.channel, value_at(track, sample.time),
                       sample.weight / std::max(total, 1.0F));
        }
    }
    const std::vector<Transform>& rest = state.skeleton.rig->rest;
    for (std::size_t node = 0; node < rest.size(); ++node) {
        state.driven[node] = state.mixes[node].weights != std::array<float, 3>{};
        state.mixed[node] = state.driven[node] ? finish_mix(state.mixes[node], rest[node]) : rest[node];
    }
}

void play_alone(const ClipSample& sample, PoseState& state) {
    std::ranges::copy(state.skeleton.rig->rest, state.mixed.begin());
    std::fill(state.driven.begin(), state.driven.end(), false);
    std::size_t guess = 0;
    for (const JointTrack& track : sample.clip->joints) {
        apply_track(track, sample.time, state.mixed[track.node], guess);
        state.driven[track.node] = true;
    }
}

}  // namespace

PoseState::PoseState(const Skeleton& from)
    : owner(from),
      skeleton(Access::fitted(from)),
      fitter(skeleton),
      mixes(skeleton.local.size()),
      mixed(skeleton.local),
      transforms(skeleton.local),
      driven(skeleton.local.size()),
      moved(skeleton.local.size()),
      local(skeleton.bind.local),
      world(skeleton.bind.world),
      skinning(skeleton.bind.inverse_binds) {
    update_matrices();
}

void PoseState::update_matrices() {
    const Model& model = skeleton.model;
    const auto nodes = model.nodes();
    for (const std::uint32_t node : Access::storage(model).parents_first) {
        local[node] = moved[node] ? compose(transforms[node]) : skeleton.bind.local[node];
        local[node][3] = glm::vec4(transforms[node].translation, 1);
        world[node] =
            nodes[node].parent == no_index ? local[node] : chained(world[nodes[node].parent], local[node]);
    }
    for (std::size_t skin = 0; skin < skinning.size(); ++skin) {
        const std::vector<std::uint32_t>& joints = model.skins()[skin].joints;
        for (std::size_t joint = 0; joint < joints.size(); ++joint) {
            skinning[skin][joint] = chained(world[joints[joint]], skeleton.bind.inverse_binds[skin][joint]);
        }
    }
}

Pose::Pose(const Skeleton& skeleton) : state_(std::make_unique<PoseState>(skeleton)) {}
Pose::Pose(Pose&& other) noexcept = default;
Pose& Pose::operator=(Pose&& other) noexcept = default;
Pose::~Pose() = default;

Result<void> Pose::sample(std::span<const ClipSample> clips) {
    PoseState& state = *state_;
    const Result<float> total = check_samples(state.skeleton.model, clips);
    LIKENESS_TRY(total);
    const bool is_one_clip = clips.size() == 1 && *total >= 1;
    is_one_clip ? play_alone(clips[0], state) : play_mixed(clips, *total, state);
    if (*total > 0) {
        state.fitter.fit(state.mixed, is_one_clip ? std::span<const ClipSample>() : clips);
    } else {
        std::ranges::copy(state.skeleton.local, state.mixed.begin());
    }
    if (!all_moderate<Transform>(state.mixed)) {
        return invalid("the clips hold a number that is not finite, or far too large");
    }
    state.transforms.swap(state.mixed);
    state.moved.swap(state.driven);
    state.update_matrices();
    return {};
}

std::span<const glm::mat4> Pose::local() const {
    return state_->local;
}

std::span<const glm::mat4> Pose::world() const {
    return state_->world;
}

std::span<const glm::mat4> Pose::skinning(std::uint32_t skin) const {
    return skin < state_->skinning.size() ? state_->skinning[skin] : std::span<const glm::mat4>{};
}

std::optional<glm::mat4> Pose::bone(HumanBone bone, BoneAxes axes) const {
    const HumanRig& rig = *state_->skeleton.rig;
    if (index_of(bone) >= human_bone_count || !rig.has(bone)) {
        return std::nullopt;
    }
    if (axes == BoneAxes::own) {
        return state_->world[rig.bones[bone].node];
    }
    return compose({rig.place(state_->world, bone), rig.frame(state_->world, bone)});
}

}  // namespace likeness
