#include "core/geometry/mesh_math.hpp"
#include "core/pose/pose_state.hpp"
#include "core/support/errors.hpp"

namespace likeness {
using namespace detail;

namespace {

// In radians: to either side, and up or down.
constexpr glm::vec2 head_reach(1.2F, 0.7F);

/// To the left and up, within reach.
glm::vec2 turn_towards(const glm::vec3& seen, const glm::vec2& reach) {
    const glm::vec2 turn(std::atan2(seen.x, seen.z), std::atan2(seen.y, std::hypot(seen.x, seen.z)));
    return glm::clamp(turn, -reach, reach);
}

glm::quat rotation_of_turn(const glm::vec2& turn) {
    return glm::angleAxis(turn.x, upward) * glm::angleAxis(-turn.y, leftward);
}

class GazeSolver {
public:
    GazeSolver(PoseState& state, const glm::vec3& point)
        : state_(state), rig_(*state.skeleton.rig), point_(point) {}

    void turn_head(float share) {
        const glm::quat start = frame(HumanBone::head);
        // Turning moves the eyes, and so the way to the point. A second pass makes up for that.
        for (const bool first : {true, false}) {
            const glm::vec2 wanted =
                turn_towards(glm::inverse(start) * (point_ - eyes()), head_reach / std::max(share, 0.1F));
            const glm::quat goal = start * rotation_of_turn(wanted * share);
            if (first && rig_.has(HumanBone::neck)) {
                constexpr float neck_share = 0.4F;
                set_frame(HumanBone::neck,
                          glm::slerp(no_turn, goal * glm::inverse(start), neck_share) * frame(HumanBone::neck));
            }
            set_frame(HumanBone::head, goal);
        }
    }

    void turn_eye(HumanBone eye) {
        const glm::quat head = frame(HumanBone::head);
        const glm::vec3 seen = glm::inverse(head) * (point_ - rig_.place(state_.world, eye));
        set_frame(eye, head * rotation_of_turn(turn_towards(seen, usual_eye_reach)));
    }

    Result<void> add_eye_weights(MorphWeightBuffer& weights) const {
        const glm::vec2 turn =
            turn_towards(glm::inverse(frame(HumanBone::head)) * (point_ - eyes()), usual_eye_reach);
        // Each is added even at zero, so that the buffer allocates only the first time.
        for (const GazeTarget& target : rig_.gaze_targets) {
            LIKENESS_TRY(weights.add(
                target.name,
                std::clamp(glm::dot(turn, target.turn) / glm::dot(target.turn, target.turn), 0.0F, 1.0F)));
        }
        return {};
    }

    [[nodiscard]] bool has_eye_joints() const {
        return rig_.has(HumanBone::left_eye) && rig_.has(HumanBone::right_eye);
    }

private:
    [[nodiscard]] glm::quat frame(HumanBone bone) const { return rig_.frame(state_.world, bone); }

    [[nodiscard]] glm::vec3 eyes() const {
        if (has_eye_joints()) {
            return (rig_.place(state_.world, HumanBone::left_eye) +
                    rig_.place(state_.world, HumanBone::right_eye)) /
                   2.0F;
        }
        constexpr glm::vec3 from_head(0, 0.08F, 0.08F);  // In leg lengths.
        return rig_.place(state_.world, HumanBone::head) +
               frame(HumanBone::head) * from_head * state_.skeleton.leg_length;
    }

    void set_frame(HumanBone bone, const glm::quat& wanted) {
        const std::uint32_t node = rig_.bones[bone].node;
        const std::uint32_t parent = state_.skeleton.model.nodes()[node].parent;
        state_.transforms[node].rotation = rig_.rotation_for(
            bone, wanted, parent == no_index ? glm::mat4(1) : state_.world[parent], state_.transforms[node].scale);
        state_.moved[node] = true;
        state_.update_matrices();
    }

    PoseState& state_;
    const HumanRig& rig_;
    glm::vec3 point_;
};

}  // namespace

Result<void> Pose::look_at(const Gaze& gaze, MorphWeightBuffer* eye_weights) {
    if (!all_moderate<glm::vec3>({&gaze.point, 1}) || !(gaze.head >= 0 && gaze.head <= 1)) {
        return invalid("a gaze needs a finite point, and a share for the head from 0 to 1");
    }
    if (!state_->skeleton.rig->has(HumanBone::head)) {
        return fail(ErrorCode::unsupported,
                    R"(the model has no head bone; name its joint under "humanoid" in its controls file)");
    }
    GazeSolver solver(*state_, gaze.point);
    if (gaze.head > 0) {
        solver.turn_head(gaze.head);
    }
    if (!solver.has_eye_joints()) {
        return eye_weights == nullptr ? Result<void>() : solver.add_eye_weights(*eye_weights);
    }
    solver.turn_eye(HumanBone::left_eye);
    solver.turn_eye(HumanBone::right_eye);
    return {};
}

}  // namespace likeness
