#include "core/model/model_storage.hpp"
#include "core/pose/joint_tracks.hpp"
#include "core/support/name_map.hpp"
#include "io/gltf/import.hpp"
#include "io/write/write_parts.hpp"

#include <set>

namespace likeness::detail {
namespace {

using Tracks = std::vector<const WeightTrack*>;  // By target; null where the clip leaves one alone.

Tracks tracks_of(const Clip& clip, std::uint32_t node, const Mesh& mesh) {
    NameMap<const WeightTrack*> by_name;
    for (const WeightTrack& track : clip.tracks) {
        if (!track.keys.empty() && track.node.value_or(node) == node) {
            by_name.emplace(track.target, &track);
        }
    }
    Tracks tracks;
    for (const MorphTarget& target : mesh.targets) {
        const auto found = by_name.find(target.name);
        tracks.push_back(found == by_name.end() ? nullptr : found->second);
    }
    return tracks;
}

/// glTF gives all targets of a node the same times and interpolation.
struct Sampling {
    std::vector<float> times;
    Interpolation interpolation = Interpolation::linear;
};

bool is_constant(const WeightTrack& track) {
    return std::all_of(track.keys.begin(), track.keys.end(), [&](const WeightKey& key) {
        return key.value == track.keys[0].value && key.in_tangent == 0 && key.out_tangent == 0;
    });
}

/// Exact where the tracks agree; otherwise linear, at 60 keys a second.
Sampling common_sampling(const Tracks& tracks) {
    std::set<float> times;
    std::vector<const WeightTrack*> moving;
    for (const WeightTrack* track : tracks) {
        if (track == nullptr) {
            continue;
        }
        for (const WeightKey& key : track->keys) {
            times.insert(key.time);
        }
        if (!is_constant(*track)) {
            moving.push_back(track);
        }
    }
    const Interpolation first = moving.empty() ? Interpolation::linear : moving[0]->interpolation;
    const bool agree = std::all_of(moving.begin(), moving.end(), [&](const WeightTrack* track) {
        return track->interpolation == first &&
               (first != Interpolation::cubic_spline || track->keys.size() == times.size());
    });
    if (!agree) {
        constexpr float most_keys = 100'000;
        const float start = *times.begin();
        const float length = *times.rbegin() - start;
        const int steps = static_cast<int>(std::min(length * 60, most_keys));
        for (int step = 1; step < steps; ++step) {
            times.insert(start + length * static_cast<float>(step) / static_cast<float>(steps));
        }
    }
    return {{times.begin(), times.end()}, agree ? first : Interpolation::linear};
}

std::vector<float> sample_tracks(const Tracks& tracks, const Sampling& sampling,
                                 const std::vector<float>& defaults) {
    std::vector<float> values;
    for (std::size_t key = 0; key < sampling.times.size(); ++key) {
        const auto put_tangents = [&](float WeightKey::*tangent) {
            if (sampling.interpolation != Interpolation::cubic_spline) {
                return;
            }
            for (const WeightTrack* track : tracks) {
                values.push_back(track != nullptr && key < track->keys.size() ? track->keys[key].*tangent : 0);
            }
        };
        put_tangents(&WeightKey::in_tangent);
        for (std::size_t i = 0; i < tracks.size(); ++i) {
            values.push_back(tracks[i] == nullptr ? defaults[i]
                                                  : evaluate(*tracks[i], sampling.times[key]).value_or(0) +
                                                        (defaults[i] - tracks[i]->rest));
        }
        put_tangents(&WeightKey::out_tangent);
    }
    return values;
}

void add_channel(Json& animation, Json target, const Sampling& sampling, AccessorData values,
                 const AccessorSink& add) {
    constexpr std::array interpolation_names{"STEP", "LINEAR", "CUBICSPLINE"};  // In the order of Interpolation.
    AccessorData times = float_accessor(sampling.times);
    set_bounds(times.description, sampling.times, 1);
    Json channel{{"sampler", member(animation, "samplers").size()}, {"target", std::move(target)}};
    animation["channels"].push_back(std::move(channel));
    animation["samplers"].push_back(
        {{"input", add(std::move(times), BufferUse::other)},
         {"output", add(std::move(values), BufferUse::other)},
         {"interpolation", interpolation_names[static_cast<std::size_t>(sampling.interpolation)]}});
}

/// glTF wants times from zero that never repeat, unit rotations, and two keys for a spline.
JointTrack as_gltf_allows(JointTrack track) {
    const std::size_t width = track.values.size() / track.times.size();
    if (track.times[0] < 0) {
        const glm::vec4 start = value_at(track, 0);
        const auto early = std::ranges::upper_bound(track.times, 0.0F) - track.times.begin() - 1;
        track.times.erase(track.times.begin(), track.times.begin() + early);
        track.values.erase(track.values.begin(), track.values.begin() + early * static_cast<std::ptrdiff_t>(width));
        track.times[0] = 0;
        track.values[width / 2] = start;
    }
    for (std::size_t key = 0; key < track.times.size(); ++key) {
        if (key > 0 && track.times[key] <= track.times[key - 1]) {
            track.times[key] = std::nextafter(track.times[key - 1], std::numeric_limits<float>::infinity());
        }
        glm::vec4& value = track.values[key * width + width / 2];
        if (track.channel == JointChannel::rotation && std::abs(glm::length(value) - 1) > 1e-6F) {
            value = to_value(to_rotation(value));
        }
    }
    if (width == 3 && track.times.size() == 1) {
        track.values = {track.values[1]};
        track.interpolation = Interpolation::step;
    }
    return track;
}

}  // namespace

void write_joint_track(const JointTrack& track, Json& animation, const AccessorSink& add) {
    const JointTrack valid = as_gltf_allows(track);
    AccessorData values = track.channel == JointChannel::rotation
                              ? float_accessor(valid.values)
                              : float_accessor(std::vector<glm::vec3>(valid.values.begin(), valid.values.end()));
    add_channel(animation, {{"node", track.node}, {"path", joint_paths[static_cast<std::size_t>(track.channel)]}},
                {valid.times, valid.interpolation}, std::move(values), add);
}

Json write_clip(const Clip& clip, const Model& model, const AccessorSink& add, std::uint32_t first_node) {
    Json animation{{"name", clip.name}};
    for (std::uint32_t index = first_node; index < model.nodes().size(); ++index) {
        const Node& node = model.nodes()[index];
        if (node.mesh == no_index) {
            continue;
        }
        const Mesh& mesh = model.meshes()[node.mesh].source();
        const Tracks tracks = tracks_of(clip, index, mesh);
        const Sampling sampling = common_sampling(tracks);
        if (sampling.times.empty()) {
            continue;
        }
        add_channel(animation, {{"node", index}, {"path", "weights"}}, sampling,
                    float_accessor(sample_tracks(tracks, sampling, file_weights(node, mesh))), add);
    }
    for (const JointTrack& track : clip.joints) {
        if (track.node >= first_node) {
            write_joint_track(track, animation, add);
        }
    }
    return animation.contains("channels") ? animation : Json();
}

}  // namespace likeness::detail
