#include <likeness/core/limits.hpp>

#include "core/pose/fitted_skeleton.hpp"
#include "core/pose/joint_tracks.hpp"
#include "io/bake/plan.hpp"
#include "io/clip_names.hpp"
#include "io/gltf/accessor.hpp"
#include "io/gltf/import.hpp"
#include "io/write/write_parts.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace likeness::detail {
namespace {

glm::vec3 shift_of(const FittedSkeleton& skeleton, std::uint32_t node) {
    return skeleton.local[node].translation - skeleton.rig->rest[node].translation;
}

void write_bind_pose(const FittedSkeleton& skeleton, GltfEdit& edit) {
    const BindPose& pose = skeleton.bind;
    for (std::uint32_t index = 0; index < pose.local.size(); ++index) {
        if (shift_of(skeleton, index) == glm::vec3(0)) {
            continue;
        }
        Json& node = edit.json["nodes"][index];
        if (node.contains("matrix")) {
            node["matrix"] = json_numbers({glm::value_ptr(pose.local[index]), 16});
        } else {
            node["translation"] = json_numbers({glm::value_ptr(pose.local[index][3]), 3});
        }
    }
    for (std::size_t skin = 0; skin < pose.inverse_binds.size(); ++skin) {
        if (pose.inverse_binds[skin] != skeleton.model.skins()[skin].inverse_binds) {
            edit.json["skins"][skin]["inverseBindMatrices"] =
                edit.add_accessor(float_accessor(pose.inverse_binds[skin]));
        }
    }
}

/// Exporters key every joint's translation, which would otherwise put the old skeleton back.
void shift_translation_tracks(const FittedSkeleton& skeleton, Json& animation, GltfEdit& edit) {
    for_each_at(animation, "channels/*", [&](Json& channel) {
        const auto target = as_joint_target(channel);
        if (!target || target->channel != JointChannel::translation || target->node >= skeleton.local.size() ||
            shift_of(skeleton, target->node) == glm::vec3(0)) {
            return;
        }
        Json& samplers = animation["samplers"];
        Json sampler = samplers[index_at(channel, "sampler")];
        const Accessor output(edit.source, index_at(sampler, "output"));
        output.expect(std::min(output.count(), limits::vertices), 3, 3);
        std::vector<glm::vec3> values = output.values<glm::vec3>();
        const std::size_t step = text_at(sampler, "interpolation") == "CUBICSPLINE" ? 3 : 1;
        for (std::size_t i = step / 2; i < values.size(); i += step) {
            values[i] += shift_of(skeleton, target->node);
        }
        sampler["output"] = edit.add_accessor(float_accessor(values));
        channel["sampler"] = samplers.size();
        samplers.push_back(std::move(sampler));
    });
}

/// Only translation, rotation and scale can be animated.
void make_animatable(std::uint32_t index, const FittedSkeleton& skeleton, GltfEdit& edit) {
    if (Json& node = edit.json["nodes"][index]; node.erase("matrix") > 0) {
        write_transform(node, compose(skeleton.local[index]));
    }
}

/// Each takes the place of any channel with its target.
void write_tracks(std::span<const JointTrack> tracks, const FittedSkeleton& skeleton, Json& animation,
                  GltfEdit& edit) {
    std::set<std::pair<std::uint32_t, JointChannel>> targets;
    for (const JointTrack& track : tracks) {
        targets.emplace(track.node, track.channel);
    }
    prune(animation, "channels", [&](const Json& channel) {
        const auto target = as_joint_target(channel);
        return target && targets.contains({target->node, target->channel});
    });
    const AccessorSink add = [&](AccessorData data, BufferUse /*use*/) {
        return edit.add_accessor(std::move(data));
    };
    for (const JointTrack& track : tracks) {
        if (targets.erase({track.node, track.channel}) > 0) {
            make_animatable(track.node, skeleton, edit);
            write_joint_track(track, animation, add);
        }
    }
}

/// Of two tracks with one target, the first counts.
std::vector<JointTrack> fitted_tracks(const Clip& clip, const FittedSkeleton& skeleton, const GltfSource& source) {
    require(check_joint_clip(skeleton.model, clip));
    for (const JointTrack& track : clip.joints) {
        require(within(cat("clip ", quote(clip.name)), check_track(track, skeleton.local.size())));
    }
    std::vector<JointTrack> tracks = require(fitted_travel(skeleton, clip));
    for (const JointTrack& given : clip.joints) {
        JointTrack& track = tracks.emplace_back(given);
        const std::size_t step = track.values.size() / track.times.size();
        for (std::size_t i = step / 2; i < track.values.size() && track.channel == JointChannel::translation;
             i += step) {
            track.values[i] += glm::vec4(shift_of(skeleton, track.node), 0);
        }
    }
    // The file may put a node's mirror in another axis than its rotation track assumes.
    for (const JointTrack& track : clip.joints) {
        if (track.channel == JointChannel::rotation && has_flipped_axes(source, track.node)) {
            tracks.push_back({track.node,
                              JointChannel::scale,
                              Interpolation::step,
                              {0},
                              {{skeleton.local[track.node].scale, 0}}});
        }
    }
    return tracks;
}

/// The animation of that name with no joint channels left, or a new one.
Json& animation_for(const std::string& name, NameMap<std::size_t>& places, Json& root) {
    const auto [place, fresh] = places.emplace(name, member(root, "animations").size());
    if (fresh) {
        root["animations"].push_back({{"name", name}});
    }
    Json& animation = root["animations"][place->second];
    prune(animation, "channels", [](const Json& channel) { return as_joint_target(channel).has_value(); });
    return animation;
}

}  // namespace

void bake_joints(const BakePlan& plan, GltfEdit& edit) {
    const FittedSkeleton skeleton =
        fit_skeleton(plan.model, plan.appearance, plan.weights, {.joints = plan.options.joints});
    write_bind_pose(skeleton, edit);
    NameMap<std::size_t> places;
    for (std::size_t index = 0; index < plan.model.clips().size(); ++index) {
        const Clip& clip = plan.model.clips()[index];
        Json& animation = edit.json["animations"][index];
        places.emplace(clip.name, index);
        shift_translation_tracks(skeleton, animation, edit);
        if (const auto travel = fitted_travel(skeleton, clip)) {
            write_tracks(*travel, skeleton, animation, edit);
        } else if (plan.options.warnings != nullptr) {
            plan.options.warnings->push_back(cat("the feet may leave the floor, since ", travel.error().message));
        }
    }
    require_distinct_names(plan.options.clips);
    for (const Clip& clip : plan.options.clips) {
        const auto own = std::ranges::find(plan.model.clips(), clip.name, &Clip::name);
        if (own != plan.model.clips().end() && !own->joints.empty() && plan.options.warnings != nullptr) {
            plan.options.warnings->push_back(
                cat("the new clip ", quote(clip.name), " replaces the joint tracks of the model's own"));
        }
        write_tracks(fitted_tracks(clip, skeleton, edit.source), skeleton,
                     animation_for(clip.name, places, edit.json), edit);
    }
}

}  // namespace likeness::detail
