#include "core/pose/joint_tracks.hpp"

#include <likeness/core/limits.hpp>

#include "core/geometry/mesh_math.hpp"
#include "core/model/model_storage.hpp"
#include "core/support/access.hpp"
#include "core/support/errors.hpp"

namespace likeness::detail {
namespace {

std::size_t values_per_key(const JointTrack& track) {
    return track.interpolation == Interpolation::cubic_spline ? 3 : 1;
}

/// The key after `time`. A clip's tracks mostly have the same times, so the last answer is tried first.
std::size_t key_after(std::span<const float> times, float time, std::size_t& guess) {
    if (times.size() <= 2) {
        return time < times.front() ? 0 : time < times.back() ? 1 : times.size();
    }
    if (guess == 0 || guess >= times.size() || time < times[guess - 1] || time >= times[guess]) {
        guess = static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
    }
    return guess;
}

/// Not of unit length. Between near keys it is a straight mix, with the share corrected to the arc's within 1e-6.
glm::vec4 turn_between(const glm::vec4& from, const glm::vec4& to, float t) {
    const float cosine = glm::dot(from, to);
    if (cosine > 0.99F && std::abs(glm::dot(from, from) - 1) + std::abs(glm::dot(to, to) - 1) < 2e-6F) {
        return from + (to - from) * (t - (1 - cosine) * t * (1 - t) * (2 * t - 1) * (1.0F / 3));
    }
    return to_value(glm::slerp(to_rotation(from), to_rotation(to), t));
}

glm::vec4 interpolate(const JointTrack& track, float time, std::size_t& guess) {
    const std::size_t width = values_per_key(track);
    const auto value = [&](std::size_t key) { return track.values[key * width + width / 2]; };
    const auto after = key_after(track.times, time, guess);
    if (after == 0) {
        return value(0);
    }
    const std::size_t before = after - 1;
    if (after == track.times.size() || track.interpolation == Interpolation::step) {
        return value(before);
    }
    const float span = track.times[after] - track.times[before];
    const float t = (time - track.times[before]) / span;
    if (track.interpolation == Interpolation::linear && track.channel == JointChannel::rotation) {
        return turn_between(value(before), value(after), t);
    }
    const glm::vec4 rise = value(after) - value(before);
    if (track.interpolation == Interpolation::linear) {
        return value(before) + rise * t;
    }
    const float u = 1 - t;
    return value(before) + rise * (t * t * (3 - 2 * t)) +
           span * t * u * (u * track.values[3 * before + 2] - t * track.values[3 * after]);
}

}  // namespace

bool is_playable(const JointTrack& track, std::size_t node_count) {
    return track.node < node_count && track.channel <= JointChannel::scale &&
           track.interpolation <= Interpolation::cubic_spline && !track.times.empty() &&
           track.values.size() == track.times.size() * values_per_key(track);
}

Result<void> check_track(const JointTrack& track, std::size_t node_count) {
    if (track.node >= node_count) {
        return invalid("a track moves node ", track.node, ", but there are ", node_count);
    }
    if (!is_playable(track, node_count)) {
        return invalid("a track of node ", track.node, " has ", track.values.size(), " values for ",
                       track.times.size(), " keys, or an unknown channel or interpolation");
    }
    if (!all_moderate<float>(track.times) || !all_moderate<glm::vec4>(track.values) ||
        !std::ranges::is_sorted(track.times)) {
        return invalid("the keys of node ", track.node, " must be finite and in order of time");
    }
    return {};
}

std::uint64_t skeleton_fingerprint(std::span<const Node> nodes) {
    std::uint64_t hash = hash_text("");
    for (const Node& node : nodes) {
        hash = hash_text(cat(node.parent, ' ', node.name, '\0'), hash);
        // Rigs with the same names may have other units, axes or rest poses.
        hash = hash_text({reinterpret_cast<const char*>(&node.transform), sizeof(node.transform)}, hash);
    }
    return hash | 1U;
}

Result<void> check_joint_clip(const Model& model, const Clip& clip) {
    if (!clip.joints.empty() && clip.skeleton != 0 && clip.skeleton != Access::storage(model).skeleton) {
        return invalid("clip ", quote(clip.name), " moves another model's joints; retarget it first");
    }
    for (const JointTrack& track : clip.joints) {
        if (!is_playable(track, model.nodes().size())) {
            return within(cat("clip ", quote(clip.name)), check_track(track, model.nodes().size()));
        }
    }
    return {};
}

glm::vec4 value_at(const JointTrack& track, float time) {
    std::size_t guess = 0;
    const glm::vec4 value = interpolate(track, time, guess);
    return track.channel == JointChannel::rotation ? to_value(to_rotation(value)) : value;
}

void apply_track(const JointTrack& track, float time, Transform& transform) {
    std::size_t guess = 0;
    apply_track(track, time, transform, guess);
}

void apply_track(const JointTrack& track, float time, Transform& transform, std::size_t& guess) {
    const glm::vec4 value = interpolate(track, time, guess);
    switch (track.channel) {
        case JointChannel::translation:
            transform.translation = value;
            break;
        case JointChannel::rotation:
            transform.rotation = to_rotation(value);
            break;
        case JointChannel::scale:
            transform.scale = value;
            break;
    }
}

Result<std::vector<float>> resampling_times(const Clip& clip, const std::vector<bool>& nodes) {
    constexpr float longest_gap = 1.0F / 29.5F;  // Rounding must not split a file's own 30 frames a second.
    constexpr float most_splits = 300;
    constexpr float step_length = 1e-3F;
    constexpr float same_moment = 1e-4F;
    std::vector<float> keys;
    float last = 0;
    for (const JointTrack& track : clip.joints) {
        last = std::max(last, track.times.back());
        if (!nodes[track.node]) {
            continue;
        }
        keys.insert(keys.end(), track.times.begin(), track.times.end());
        for (std::size_t key = 1; key < track.times.size(); ++key) {
            if (track.interpolation == Interpolation::step && track.values[key] != track.values[key - 1]) {
                keys.push_back(std::max(track.times[key - 1], track.times[key] - step_length));
            }
        }
    }
    keys.push_back(last);
    std::ranges::sort(keys);
    std::vector<float> times{std::max(keys.front(), 0.0F)};
    for (const float key : keys) {
        const float start = times.back();
        if (key - start < same_moment) {
            continue;
        }
        const auto splits = static_cast<int>(std::min(std::ceil((key - start) / longest_gap), most_splits));
        for (int split = 1; split < splits; ++split) {
            times.push_back(glm::mix(start, key, static_cast<float>(split) / static_cast<float>(splits)));
        }
        times.push_back(key);
        if (times.size() > limits::clip_frames) {
            return fail(ErrorCode::limit_exceeded, "clip ", quote(clip.name), " has more than the limit of ",
                        limits::clip_frames, " frames; cut it into shorter clips");
        }
    }
    times.back() = last;
    return times;
}

JointTrack linear_track(std::uint32_t node, JointChannel channel, std::vector<float> times,
                        std::vector<glm::vec4> values) {
    for (std::size_t key = 1; key < values.size(); ++key) {
        if (channel == JointChannel::rotation && glm::dot(values[key - 1], values[key]) < 0) {
            values[key] = -values[key];
        }
    }
    const auto as_first = [&](const glm::vec4& value) {
        return glm::distance(value, values[0]) <= 1e-6F * glm::length(value);
    };
    if (times.size() > 2 && std::ranges::all_of(values, as_first)) {
        return {node, channel, Interpolation::linear, {times.front(), times.back()}, {values[0], values[0]}};
    }
    return {node, channel, Interpolation::linear, std::move(times), std::move(values)};
}

}  // namespace likeness::detail
