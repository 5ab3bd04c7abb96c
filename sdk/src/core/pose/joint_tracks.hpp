#pragma once

#include <likeness/core/model.hpp>

#include "core/pose/transform.hpp"

namespace likeness::detail {

/// Whether its node, channel and sizes make it safe to sample. Takes constant time.
[[nodiscard]] bool is_playable(const JointTrack& track, std::size_t node_count);
/// That, and that every number is finite and the times are in order.
[[nodiscard]] Result<void> check_track(const JointTrack& track, std::size_t node_count);

/// What Clip::skeleton is for a model with these nodes: never zero.
[[nodiscard]] std::uint64_t skeleton_fingerprint(std::span<const Node> nodes);
/// Refuses joint tracks that are another model's, or that cannot be played.
[[nodiscard]] Result<void> check_joint_clip(const Model& model, const Clip& clip);

/// Of a playable track, held beyond both ends. A rotation is of unit length.
[[nodiscard]] glm::vec4 value_at(const JointTrack& track, float time);
/// Sets the part of `transform` that the track drives.
void apply_track(const JointTrack& track, float time, Transform& transform);
/// The same, but quicker for track after track that share a `guess`, which starts at 0.
void apply_track(const JointTrack& track, float time, Transform& transform, std::size_t& guess);

/// Times at which linear keys follow the tracks of the marked nodes closely: theirs, and at least 30 a second
/// between. The clip's last joint key is always among them. Refuses more than limits::clip_frames.
[[nodiscard]] Result<std::vector<float>> resampling_times(const Clip& clip, const std::vector<bool>& nodes);

/// A linear track. One that never changes keeps only its ends, and rotations take the short way round.
[[nodiscard]] JointTrack linear_track(std::uint32_t node, JointChannel channel, std::vector<float> times,
                                      std::vector<glm::vec4> values);

}  // namespace likeness::detail
