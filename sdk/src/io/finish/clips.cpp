#include <likeness/core/motion.hpp>

#include "core/pose/fitted_skeleton.hpp"
#include "core/pose/joint_tracks.hpp"
#include "core/support/access.hpp"
#include "core/support/name_map.hpp"
#include "core/support/refusal.hpp"
#include "io/finish/plan.hpp"

namespace likeness::detail::finishing {
namespace {

/// Plays the model's clips on its fitted skeleton, and reads off where the finished joints are. Working in the
/// scene's space lets joints go, change parents and lose their scale without changing what the others do.
class JointFollower {
public:
    JointFollower(const Plan& plan, const Appearance& appearance, const Shaped& shaped)
        : plan_(plan),
          rest_(shaped.shape.bind_pose),
          skeleton_(require(Skeleton::fit(plan.model, appearance, {plan.joint_source}))),
          pose_(skeleton_) {
        for (std::size_t joint = 0; joint < plan.joints.size(); ++joint) {
            const glm::mat4 folded = shaped.from_source * shaped.source_world[plan.joints[joint].node];
            in_node_.push_back(invert(folded) * rest_.world[joint]);
        }
    }

    [[nodiscard]] std::vector<glm::mat4> world_at(const Clip& clip, float time) {
        const ClipSample sample{&clip, time};
        require(pose_.sample({&sample, 1}));
        std::vector<glm::mat4> world(plan_.joints.size());
        for (std::size_t joint = 0; joint < world.size(); ++joint) {
            world[joint] = plan_.turn * pose_.world()[plan_.joints[joint].node] * in_node_[joint];
        }
        return world;
    }

    [[nodiscard]] std::vector<JointTrack> tracks(const Clip& clip) {
        if (clip.joints.empty() || plan_.joints.empty()) {
            return {};
        }
        const std::vector<float> times =
            require(resampling_times(clip, std::vector<bool>(plan_.model.nodes().size(), true)));
        std::vector<std::vector<Transform>> keys(plan_.joints.size());
        const Soles& soles = Access::fitted(skeleton_).soles;
        float lowest = std::numeric_limits<float>::max();
        for (const float time : times) {
            const std::vector<glm::mat4> world = world_at(clip, time);
            lowest = soles.empty() ? 0 : std::min(lowest, soles.lowest(pose_.world()));
            for (std::size_t joint = 0; joint < world.size(); ++joint) {
                const std::uint32_t parent = plan_.joints[joint].parent;
                keys[joint].push_back(
                    decompose(parent == no_index ? world[joint] : invert(world[parent]) * world[joint]));
            }
        }
        const float floor = floor_of(lowest);
        std::vector<JointTrack> tracks;
        for (std::uint32_t joint = 0; joint < keys.size(); ++joint) {
            for (Transform& key : keys[joint]) {
                key.translation.y -= plan_.joints[joint].parent == no_index ? floor : 0;
            }
            add_tracks(joint, times, keys[joint], tracks);
        }
        if (tracks.empty()) {
            // A clip that holds the rest pose is still a clip.
            const glm::vec4 place = rest_.local[0][3];
            tracks.push_back(linear_track(0, JointChannel::translation, {times.back()}, {place}));
        }
        return tracks;
    }

private:
    /// A retargeted clip has its floor at 0, and a model's own has it wherever the model's soles rest.
    [[nodiscard]] float floor_of(float lowest) const {
        const FittedSkeleton& fitted = Access::fitted(skeleton_);
        if (fitted.soles.empty()) {
            return 0;
        }
        const float own = fitted.rig->rest_soles * fitted.leg_length / fitted.rig->leg_length;
        return std::abs(lowest - own) < std::abs(lowest) ? own : 0;
    }

    /// Only for the channels that leave the rest pose.
    void add_tracks(std::uint32_t joint, const std::vector<float>& times, std::span<const Transform> keys,
                    std::vector<JointTrack>& tracks) const {
        const Transform rest = decompose(rest_.local[joint]);
        const auto add = [&](JointChannel channel, auto value_of) {
            std::vector<glm::vec4> values(keys.size());
            std::ranges::transform(keys, values.begin(), value_of);
            const glm::vec4 resting = value_of(rest);
            const auto rests = [&](const glm::vec4& value) {
                constexpr float unnoticed = 5e-5F;
                return glm::distance(value, resting) < unnoticed ||
                       (channel == JointChannel::rotation && glm::distance(value, -resting) < unnoticed);
            };
            if (!std::ranges::all_of(values, rests)) {
                tracks.push_back(linear_track(joint, channel, times, std::move(values)));
            }
        };
        add(JointChannel::translation, [](const Transform& key) { return glm::vec4(key.translation, 0); });
        add(JointChannel::rotation, [](const Transform& key) { return to_value(key.rotation); });
        add(JointChannel::scale, [](const Transform& key) { return glm::vec4(key.scale, 0); });
    }

    const Plan& plan_;
    const BindPose& rest_;
    Skeleton skeleton_;
    Pose pose_;
    std::vector<glm::mat4> in_node_;  // Each finished joint, in its node's space.
};

/// Finds the live target that does just what one of the model's does, as eyeBlinkLeft may for blink_left.
class LiveTwins {
public:
    explicit LiveTwins(const Plan& plan) : plan_(plan) {
        for (const LiveControl& control : plan.live) {
            twins_.emplace(control.name, control.name);
        }
    }

    /// Empty if there is none.
    const std::string& of(const std::string& target) {
        const auto [twin, fresh] = twins_.emplace(target, "");
        if (!fresh || !plan_.typical.shapes().weights().contains(target)) {
            return twin->second;
        }
        for (std::size_t i = effects_.size(); i < plan_.live.size(); ++i) {
            effects_.push_back(effect_of(plan_.live[i]));
        }
        if (const auto same = std::ranges::find(effects_, effect_of({target})); same != effects_.end()) {
            twin->second = plan_.live[same - effects_.begin()].name;
        }
        return twin->second;
    }

private:
    std::vector<float> effect_of(const LiveControl& control) {
        MorphShapes shapes = plan_.model.default_appearance().shapes();
        set_live(shapes, control);
        std::vector<float> all;
        for (const NodeId node : shapes.weights().nodes()) {
            const std::span<const float> weights = shapes.weights().of_node(node);
            all.insert(all.end(), weights.begin(), weights.end());
        }
        return all;
    }

    const Plan& plan_;
    NameMap<std::string> twins_;
    std::vector<std::vector<float>> effects_;  // By live control.
};

/// Returns false if a track that moves has no live target.
bool carry_weight_tracks(const Clip& from, LiveTwins& twins, Clip& to) {
    bool whole = true;
    NameSet taken;
    for (const WeightTrack& track : from.tracks) {
        if (std::ranges::all_of(track.keys, [&](const WeightKey& key) { return key.value == track.rest; })) {
            continue;
        }
        const std::string& name = twins.of(track.target);
        whole = whole && !name.empty();
        if (!name.empty() && taken.insert(name).second) {
            to.tracks.push_back({name, track.keys, track.interpolation, track.rest});
        }
    }
    return whole;
}

}  // namespace

std::vector<Clip> finished_clips(const Plan& plan, const Appearance& appearance, const Shaped& shaped,
                                 Warnings& warnings) {
    std::optional<JointFollower> follower;
    const auto joint_tracks = [&](const Clip& clip) {
        if (!follower && !clip.joints.empty()) {
            follower.emplace(plan, appearance, shaped);
        }
        return follower ? follower->tracks(clip) : std::vector<JointTrack>();
    };
    LiveTwins twins(plan);
    std::vector<Clip> clips;
    std::vector<std::string> stilled;
    for (const Clip& own : plan.model.clips()) {
        Clip& clip = clips.emplace_back(Clip{own.name});
        if (!carry_weight_tracks(own, twins, clip)) {
            stilled.push_back(own.name);
        }
        if (std::ranges::count(plan.clips, own.name, &Clip::name) == 0) {
            clip.joints = joint_tracks(own);
        } else if (!own.joints.empty()) {
            warnings.push_back(
                cat("the new clip ", quote(own.name), " replaces the joint tracks of the model's own"));
        }
    }
    for (const Clip& given : plan.clips) {
        const auto same = std::ranges::find(clips, given.name, &Clip::name);
        (same == clips.end() ? clips.emplace_back(Clip{given.name}) : *same).joints = joint_tracks(given);
    }
    std::erase_if(clips, [](const Clip& clip) { return clip.tracks.empty() && clip.joints.empty(); });
    if (!stilled.empty()) {
        warnings.push_back(cat("tracks of targets that are not live are left out of ",
                               stilled.size() == 1 ? "clip " : "clips ", quote_list(stilled, " and ")));
    }
    return clips;
}

std::vector<std::vector<glm::mat4>> walking_moments(const Plan& plan, const Shaped& shaped) {
    const Result<Clip> walk = library_clip("walk", plan.model, plan.typical);
    if (!walk) {
        return {};
    }
    constexpr int count = 4;
    JointFollower follower(plan, plan.typical, shaped);
    std::vector<std::vector<glm::mat4>> moments;
    for (int moment = 0; moment < count; ++moment) {
        auto& matrices =
            moments.emplace_back(follower.world_at(*walk, duration(*walk) * static_cast<float>(moment) / count));
        for (std::size_t joint = 0; joint < matrices.size(); ++joint) {
            matrices[joint] *= shaped.shape.bind_pose.inverse_binds[0][joint];
        }
    }
    return moments;
}

}  // namespace likeness::detail::finishing
