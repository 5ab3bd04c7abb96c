#pragma once

#include "or_quit.hpp"

#include <likeness/core/motion.hpp>
#include <likeness/core/pose.hpp>

#include <glm/gtc/constants.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace game {

/// One character's skeleton and place on the floor. A model that is no humanoid stays where it is.
class Walker {
public:
    Walker(const likeness::Model& model, const likeness::Appearance& look)
        : model_(model), skeleton_(or_quit(likeness::Skeleton::fit(model, look))), pose_(skeleton_) {
        make_clips(look);
    }

    /// Quick enough for every frame of a slider's drag.
    void refit(const likeness::Appearance& look) {
        skeleton_ = or_quit(likeness::Skeleton::fit(model_, look));
        pose_ = likeness::Pose(skeleton_);
    }

    /// Slower: the library's arms are placed to clear this body.
    void make_clips(const likeness::Appearance& look) {
        if (likeness::require_humanoid(model_)) {
            idle_ = or_quit(likeness::library_clip("idle", model_, look));
            walk_ = or_quit(likeness::library_clip("walk", model_, look));
        }
    }

    /// Walks along `heading` at `speed`, in the model's units a second, or comes to a stand if that is zero.
    void step(float seconds, float speed) {
        if (walk_.joints.empty()) {
            return;
        }
        constexpr float fade_seconds = 0.25F;
        walking_ = std::clamp(walking_ + (speed > 0 ? seconds : -seconds) / fade_seconds, 0.0F, 1.0F);
        speed_ = speed > 0 ? speed : speed_;
        // Playing the clip at the rate that covers the same ground keeps the feet from sliding.
        const float rate = speed_ / (likeness::library_walk_speed * skeleton_.leg_length());
        walk_time_ = std::fmod(walk_time_ + seconds * rate, likeness::duration(walk_));
        idle_time_ = std::fmod(idle_time_ + seconds, likeness::duration(idle_));
        place += glm::vec3(std::sin(heading), 0, std::cos(heading)) * (speed_ * walking_ * seconds);
        or_quit(pose_.sample(std::array{likeness::ClipSample{&idle_, idle_time_, 1 - walking_},
                                        likeness::ClipSample{&walk_, walk_time_, walking_}}));
    }

    [[nodiscard]] const likeness::Pose& pose() const { return pose_; }
    /// From the pose's space to the world.
    [[nodiscard]] glm::mat4 transform() const {
        const float turn = heading + (model_.faces_backward() ? glm::pi<float>() : 0);
        return glm::rotate(glm::translate(glm::mat4(1), place), turn, {0, 1, 0});
    }

    glm::vec3 place{0};
    float heading = 0;  // In radians, from +Z towards +X.

private:
    likeness::Model model_;
    likeness::Skeleton skeleton_;
    likeness::Pose pose_;
    likeness::Clip idle_;
    likeness::Clip walk_;
    float idle_time_ = 0;
    float walk_time_ = 0;
    float walking_ = 0;  // The walk's share of the pose.
    float speed_ = 0;
};

}  // namespace game
