#include <likeness/core/motion.hpp>

#include "core/motion/human_pose.hpp"
#include "core/pose/joint_tracks.hpp"
#include "core/support/errors.hpp"

#include <algorithm>

namespace likeness {
using namespace detail;

namespace {

/// Animators plant feet by eye, so a sole near the floor is on it. In leg lengths.
float snapped_to_floor(float height) {
    const float planted = height > 0 ? 0.035F : 0.08F;
    const float free = 3 * planted;
    return std::abs(height) >= free
               ? height
               : std::copysign(std::max(0.0F, std::abs(height) - planted) * free / (free - planted), height);
}

/// Plays a clip on its own rig, and reads it off as poses of nobody in particular.
class HumanClipReader {
public:
    HumanClipReader(const Model& model, const Clip& clip)
        : model_(model),
          rig_(rig_of(model)),
          clip_(clip),
          local_(rig_.rest),
          world_(local_.size()),
          in_body_(local_.size()) {
        for (const std::uint32_t node : rig_.body_nodes) {
            in_body_[node] = true;
        }
    }

    [[nodiscard]] const std::vector<bool>& body_nodes() const { return in_body_; }

    /// Finds which way is up and forwards, and where the floor is.
    void survey(std::span<const float> times) {
        find_stance(times.front());
        std::vector<float> heights;
        for (const float time : times) {
            play(time);
            heights.push_back(rig_.soles.lowest(world_));
        }
        const auto [lowest, highest] = std::ranges::minmax(heights);
        const bool origin_at_hips = rig_.rest_soles < -0.15F * rig_.leg_length && lowest < rig_.rest_soles / 2;
        const bool above_origin =
            rig_.rest_soles > 0.1F * rig_.leg_length && lowest > rig_.rest_soles - 0.1F * rig_.leg_length;
        const auto planted = std::ranges::count_if(
            heights, [&, least = lowest](float height) { return height - least < 0.03F * rig_.leg_length; });
        // A capture's floor is often a little off.
        const bool floats = lowest > 0 && lowest < 0.12F * rig_.leg_length && 2 * planted > std::ssize(heights);
        if (tipped_ == no_turn && (origin_at_hips || above_origin)) {
            floor_ = rig_.rest_soles;
        } else if (tipped_ != no_turn || floats) {
            floor_ = lowest;
        }
        // Longer legs would make a float of what is only a bounce in a cartoon's step.
        constexpr float highest_bounce = 0.08F;
        stays_down_ = highest - floor_ < highest_bounce * rig_.leg_length;
    }

    [[nodiscard]] HumanPose pose_at(float time) {
        play(time);
        const glm::quat from_scene = glm::inverse(stance_);
        HumanPose pose;
        for (const HumanBone bone : all_human_bones) {
            if (rig_.has(bone)) {
                pose.frames[bone] = from_scene * aimed_frame(bone);
            }
        }
        const glm::vec3 travel = from_scene * (rig_.pelvis(world_) - home_) / rig_.leg_length;
        pose.travel = {travel.x, travel.z};
        pose.sole_height = snapped_to_floor((rig_.soles.lowest(world_) - floor_) / rig_.leg_length);
        if (stays_down_) {
            pose.sole_height = std::min(pose.sole_height, 0.0F);
        }
        return pose;
    }

private:
    void find_stance(float start) {
        if (is_upright(stance_)) {
            return;
        }
        // Some exporters leave the rest pose lying down, and stand the figure up in each clip.
        play(start);
        if (const glm::quat played = stance_of(rig_.map, world_); is_upright(played)) {
            stance_ = played;
            home_ = glm::vec3(0);
        } else {
            tipped_ = glm::inverse(stance_);
            stance_ = no_turn;
            home_ = tipped_ * home_;
        }
    }

    void play(float time) {
        for (const JointTrack& track : clip_.joints) {
            if (in_body_[track.node]) {
                apply_track(track, time, local_[track.node]);
            }
        }
        place_nodes(model_.nodes(), rig_.body_nodes, local_, world_);
        if (tipped_ != no_turn) {
            for (const std::uint32_t node : rig_.body_nodes) {
                world_[node] = glm::mat4_cast(tipped_) * world_[node];
            }
        }
    }

    /// Joints between two bones may bend too, so it is the next bone's place that says where a limb points.
    [[nodiscard]] glm::quat aimed_frame(HumanBone bone) const {
        const glm::quat frame = rig_.frame(world_, bone);
        const auto next = next_bone(bone);
        if (!next || !rig_.has(*next)) {
            return frame;
        }
        return shortest_arc(frame * t_pose_direction(bone), rig_.place(world_, *next) - rig_.place(world_, bone)) *
               frame;
    }

    const Model& model_;
    const HumanRig& rig_;
    const Clip& clip_;
    std::vector<Transform> local_;
    std::vector<glm::mat4> world_;
    std::vector<bool> in_body_;
    glm::quat tipped_ = no_turn;  // Stands up a file whose up is not +Y.
    glm::quat stance_ = rig_.stance;
    glm::vec3 home_ = rig_.rest_pelvis;
    float floor_ = 0;
    bool stays_down_ = false;
};

}  // namespace

Result<Clip> retarget(const Model& source, const Clip& clip, const Model& model) try {
    LIKENESS_TRY(within("the model", require_humanoid(model)));
    LIKENESS_TRY(within("the motion", require_humanoid(source)));
    LIKENESS_TRY(check_joint_clip(source, clip));
    if (clip.joints.empty()) {
        return invalid("clip ", quote(clip.name), " moves no joints");
    }
    for (const JointTrack& track : clip.joints) {
        LIKENESS_TRY(within(cat("clip ", quote(clip.name)), check_track(track, source.nodes().size())));
    }
    HumanClipReader reader(source, clip);
    const auto times = resampling_times(clip, reader.body_nodes());
    LIKENESS_TRY(times);
    reader.survey(*times);
    HumanClipWriter writer(model);
    for (const float time : *times) {
        writer.add(time, reader.pose_at(time));
    }
    Clip result = writer.finish(clip.name);
    for (const JointTrack& track : result.joints) {
        if (!check_track(track, model.nodes().size())) {
            return invalid("clip ", quote(clip.name), " moves or scales its joints too far to be retargeted");
        }
    }
    return result;
} catch (const std::bad_alloc&) {
    return out_of_memory();
}

}  // namespace likeness
