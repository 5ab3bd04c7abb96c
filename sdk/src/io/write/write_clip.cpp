#include "core/model/model_storage.hpp"
#include "core/support/name_map.hpp"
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

}  // namespace

Json write_clip(const Clip& clip, const Model& model, const AccessorSink& add) {
    constexpr std::array interpolation_names{"STEP", "LINEAR", "CUBICSPLINE"};  // In the order of Interpolation.
    Json channels;
    Json samplers;
    for (std::uint32_t index = 0; index < model.nodes().size(); ++index) {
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
        AccessorData times = float_accessor(sampling.times);
        set_bounds(times.description, sampling.times, 1);
        channels.push_back({{"sampler", samplers.size()}, {"target", {{"node", index}, {"path", "weights"}}}});
        samplers.push_back(
            {{"input", add(std::move(times), BufferUse::other)},
             {"output",
              add(float_accessor(sample_tracks(tracks, sampling, file_weights(node, mesh))), BufferUse::other)},
             {"interpolation", interpolation_names[static_cast<std::size_t>(sampling.interpolation)]}});
    }
    return channels.is_null() ? Json() : Json{{"name", clip.name}, {"channels", channels}, {"samplers", samplers}};
}

}  // namespace likeness::detail
