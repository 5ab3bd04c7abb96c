#include "core/motion/posture.hpp"

#include "core/geometry/mesh_math.hpp"

namespace likeness::detail {
namespace {

constexpr float straightest_leg = 0.998F;  // Of its length: a knee bent by about seven degrees.

glm::quat about(const glm::vec3& axis, float degrees) {
    return glm::angleAxis(glm::radians(degrees), axis);
}

glm::quat frame_of(const Lean& lean) {
    return about(upward, lean.yaw) * about(leftward, lean.pitch) * about(forward, -lean.roll);
}

/// Arms are worked out on the left. This takes a frame to the side, and also back.
glm::quat sided(const glm::quat& frame, const SideBones& side) {
    return {frame.w, frame.x, frame.y * side.sign, frame.z * side.sign};
}

glm::vec3 sided(const glm::vec3& vector, const SideBones& side) {
    return {vector.x * side.sign, vector.y, vector.z};
}

/// The frames of a limb's halves, whose middle joint juts towards `pole`.
std::array<glm::quat, 2> reach_for(const glm::vec3& target, const glm::vec3& pole, glm::vec2 lengths,
                                   const glm::vec3& axis, const glm::vec3& fold) {
    const glm::vec3 along = unit_or(target, axis, 1e-6F);
    const float distance = std::max(std::min(glm::length(target), 0.9999F * (lengths.x + lengths.y)), 1e-3F);
    const float cosine = std::clamp(
        (lengths.x * lengths.x + distance * distance - lengths.y * lengths.y) / (2 * lengths.x * distance + 1e-9F),
        -1.0F, 1.0F);
    const glm::vec3 out = unit_or(pole - along * glm::dot(pole, along), -fold);
    const glm::vec3 upper = along * cosine + out * std::sqrt(1 - cosine * cosine);
    const glm::quat pointed = shortest_arc(axis, upper);
    const glm::vec3 folding = along * std::sqrt(1 - cosine * cosine) - out * cosine;
    const glm::quat frame = glm::angleAxis(angle_about(upper, pointed * fold, folding), upper) * pointed;
    return {frame, shortest_arc(upper, along * distance - upper * lengths.x) * frame};
}

glm::vec3 hip_of(const Figure& figure, const Posture& posture, const SideBones& side) {
    return figure.pelvis() + glm::vec3(posture.shift.x, 0, posture.shift.y) +
           frame_of(posture.hips) * (figure.places[side.upper_leg] - figure.pelvis());
}

glm::vec3 ankle_of(const Figure& figure, const FootPosture& foot, const SideBones& side) {
    // Heavy thighs, and large boots, keep the feet further apart.
    const glm::vec3 ankle = figure.places[side.foot];
    const float apart =
        std::max(std::abs(ankle.x), std::min(1.15F * figure.thigh_half_width, 1.6F * std::abs(ankle.x)));
    return sided({std::max(apart + foot.step.x, 1.15F * figure.foot_half_width), ankle.y + foot.step.y,
                  ankle.z + foot.step.z},
                 side);
}

glm::vec2 leg_halves(const Figure& figure, const SideBones& side) {
    return {figure.length(side.upper_leg, side.lower_leg), figure.length(side.lower_leg, side.foot)};
}

class PostureSolver {
public:
    PostureSolver(const Figure& figure, const Posture& posture) : figure_(figure), posture_(posture) {}

    HumanPose solve() {
        solve_trunk();
        const float sink = std::max({posture_.sink, sink_to_reach(figure_, posture_, Side::left),
                                     sink_to_reach(figure_, posture_, Side::right)});
        for (const Side side : both_sides) {
            solve_leg(bones_of(side), posture_.feet[static_cast<std::size_t>(side)], sink);
            solve_arm(bones_of(side), posture_.arms[static_cast<std::size_t>(side)]);
        }
        pose_.travel = posture_.shift;
        return pose_;
    }

private:
    void solve_trunk() {
        const auto count = std::ranges::count_if(spine_bones, [&](HumanBone bone) { return figure_.has(bone); });
        float done = 0;
        for (const HumanBone bone : spine_bones) {
            if (figure_.has(bone)) {
                pose_.frames[bone] = glm::slerp(hips_, chest_, ++done / static_cast<float>(count));
            }
        }
        pose_.frames[HumanBone::hips] = hips_;
        pose_.frames[HumanBone::head] = frame_of(posture_.head);
        pose_.frames[HumanBone::neck] = glm::slerp(chest_, frame_of(posture_.head), 0.5F);
    }

    void solve_leg(const SideBones& side, const FootPosture& foot, float sink) {
        const glm::quat heading = about(upward, side.sign * foot.splay);
        const glm::vec3 target = ankle_of(figure_, foot, side) - hip_of(figure_, posture_, side) + upward * sink;
        const auto [thigh, shin] = reach_for(target, glm::slerp(hips_, heading, 0.6F) * forward,
                                             leg_halves(figure_, side), -upward, -forward);
        pose_.frames[side.upper_leg] = thigh;
        pose_.frames[side.lower_leg] = shin;
        pose_.frames[side.foot] = heading * about(leftward, foot.pitch);
        pose_.frames[side.toes] = heading * about(leftward, foot.pitch - foot.toes);
    }

    /// From the pelvis. Every bone above it has its frame already.
    [[nodiscard]] glm::vec3 place_of(HumanBone bone) const {
        glm::vec3 place(0);
        for (auto parent = parent_bone(figure_.map, bone); parent; parent = parent_bone(figure_.map, bone)) {
            place += pose_.frames[*parent].value_or(no_turn) * (figure_.places[bone] - figure_.places[*parent]);
            bone = *parent;
        }
        return place + hips_ * (figure_.places[HumanBone::hips] - figure_.pelvis());
    }

    /// The upper arm, the forearm before it turns with the palm, and the hand.
    using ArmFrames = std::array<glm::quat, 3>;

    [[nodiscard]] ArmFrames free_arm(const SideBones& side, const ArmPosture& arm) const {
        // An arm hangs by gravity, but a hip that juts out still pushes it.
        const glm::quat base =
            sided(about(upward, posture_.chest.yaw) * about(forward, -0.5F * posture_.chest.roll), side);
        const glm::quat upper = base * about(leftward, -arm.swing) *
                                about(forward, figure_.arm_spread + arm.spread - 90) * about(leftward, arm.turn);
        const glm::quat lower = upper * about(forward, -figure_.forearm_tuck) * about(upward, -arm.elbow);
        return {upper, lower, lower * about(leftward, arm.palm) * about(forward, -arm.wrist)};
    }

    /// The knuckles press on the hip, with the wrist above and outside them.
    [[nodiscard]] ArmFrames arm_on_hip(const SideBones& side) const {
        const glm::quat hips = sided(hips_, side);
        const glm::vec3 pointing = glm::normalize(glm::vec3(-0.25F, -0.72F, 0.62F));
        const glm::vec3 wrist = figure_.flank + figure_.hand_length * glm::vec3(0.2F, 0.2F, -0.08F);
        const glm::vec3 target = hips * wrist - sided(place_of(side.upper_arm), side);
        const glm::vec2 lengths(figure_.length(side.upper_arm, side.lower_arm),
                                figure_.length(side.lower_arm, side.hand));
        const auto [upper, lower] = reach_for(target, hips * glm::vec3(1, 0, -0.55F), lengths, leftward, forward);
        const glm::quat pointed = shortest_arc(leftward, pointing);
        const glm::quat palm_in =
            glm::angleAxis(angle_about(pointing, pointed * -upward, -leftward), pointing) * pointed;
        return {upper, lower, hips * palm_in};
    }

    void solve_arm(const SideBones& side, const ArmPosture& arm) {
        pose_.frames[side.shoulder] = chest_ * sided(about(forward, arm.shrug - figure_.shoulder_drop), side);
        const auto [upper, lower, hand] = arm.on_hip ? arm_on_hip(side) : free_arm(side, arm);
        // Few rigs have joints along the forearm, so the elbow and the wrist share its twist.
        const glm::quat untwisted = shortest_arc(hand * leftward, lower * leftward) * hand;
        pose_.frames[side.upper_arm] = sided(upper, side);
        pose_.frames[side.lower_arm] = sided(glm::slerp(lower, untwisted, 0.5F), side);
        pose_.frames[side.hand] = sided(hand, side);
        solve_fingers(side, hand, arm.grip);
    }

    template <class Value>
    static Value by_grip(float grip, const Value& open, const Value& relaxed, const Value& fist) {
        return glm::mix(relaxed, grip < 0 ? open : fist, std::abs(grip));
    }

    void solve_fingers(const SideBones& side, const glm::quat& hand, float grip) {
        // Where each bone of the thumb points, with the palm down and the fingers along x.
        const std::array thumb{
            by_grip<glm::vec3>(grip, {0.7F, -0.25F, 0.67F}, {0.68F, -0.45F, 0.58F}, {0.62F, -0.58F, 0.52F}),
            by_grip<glm::vec3>(grip, {0.75F, -0.15F, 0.64F}, {0.87F, -0.4F, 0.28F}, {0.8F, -0.6F, 0.05F}),
            by_grip<glm::vec3>(grip, {0.72F, -0.05F, 0.69F}, {0.92F, -0.38F, 0.1F}, {0.6F, -0.5F, -0.62F})};
        glm::quat frame = no_turn;
        for (std::size_t joint = 0; joint < bones_per_finger; ++joint) {
            frame = shortest_arc(frame * t_pose_direction(HumanBone::left_thumb_distal), thumb[joint]) * frame;
            pose_.frames[side.finger(0, joint)] = sided(hand * frame, side);
        }
        for (std::size_t finger = 1; finger < finger_count; ++finger) {
            // At rest each finger curls a little more than the one before.
            const auto place = static_cast<float>(finger - 1);
            const glm::vec3 curls =
                by_grip(grip, glm::vec3(2, 5, 3), glm::vec3(13, 20, 10) + place * glm::vec3(4, 4, 2),
                        glm::vec3(80, 95, 55));
            frame = about(upward, (place - 1.2F) * by_grip(grip, 8.0F, 2.0F, 0.0F));
            for (std::size_t joint = 0; joint < bones_per_finger; ++joint) {
                frame *= about(forward, -curls[static_cast<int>(joint)]);
                pose_.frames[side.finger(finger, joint)] = sided(hand * frame, side);
            }
        }
    }

    const Figure& figure_;
    const Posture& posture_;
    glm::quat hips_ = frame_of(posture_.hips);
    glm::quat chest_ = frame_of(posture_.chest);
    HumanPose pose_;
};

}  // namespace

FootPosture rolled_foot(const Figure& figure, FootPosture flat, float pitch) {
    // A cartoon's long foot, or one that cannot bend at the toes, lifts its ankle as far with less of a turn.
    constexpr float usual_foot = 0.17F;
    flat.pitch = pitch * std::min(1.0F, usual_foot / figure.ball);
    flat.toes = std::max(flat.pitch, 0.0F);
    const glm::vec3 pivot = pitch > 0 ? glm::vec3(0, figure.ball_height, figure.ball) : forward * figure.heel;
    const glm::vec3 to_ankle = upward * figure.places[HumanBone::left_foot].y - pivot;
    flat.step += about(upward, flat.splay) * (about(leftward, flat.pitch) * to_ankle - to_ankle);
    return flat;
}

float floor_clearance(const Figure& figure, const FootPosture& foot) {
    const glm::vec3 ankle = upward * figure.places[HumanBone::left_foot].y;
    const glm::vec3 ball(0, figure.ball_height, figure.ball);
    const auto height = [&](const glm::vec3& point) {
        return (ankle + foot.step + about(leftward, foot.pitch) * (point - ankle)).y;
    };
    const float bend = figure.has(HumanBone::left_toes) ? foot.toes : 0;
    return std::min(height(forward * figure.heel),
                    height(ball + about(leftward, -bend) * (forward * figure.toe_tip - ball)));
}

float sink_to_reach(const Figure& figure, const Posture& posture, Side side) {
    const SideBones bones = bones_of(side);
    const glm::vec3 leg =
        hip_of(figure, posture, bones) - ankle_of(figure, posture.feet[static_cast<std::size_t>(side)], bones);
    const glm::vec2 halves = leg_halves(figure, bones);
    const float length = straightest_leg * (halves.x + halves.y);
    return leg.y - std::sqrt(std::max(0.0F, length * length - leg.x * leg.x - leg.z * leg.z));
}

HumanPose pose_of(const Figure& figure, const Posture& posture) {
    return PostureSolver(figure, posture).solve();
}

}  // namespace likeness::detail
