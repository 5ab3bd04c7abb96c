#include "core/humanoid/rig.hpp"
#include "core/pose/joint_tracks.hpp"

#include <algorithm>

namespace likeness::detail {
namespace {

/// A foot at one moment of a clip.
struct Footing {
    float height = 0;      // Of the ankle and the toes together.
    glm::vec3 foot_up{0};  // The scene's, in the bone's frame, like the next.
    glm::vec3 toes_up{0};
    const Clip* clip = nullptr;
    float time = 0;
};

float shin_tilt(const HumanRig& rig, std::span<const glm::mat4> world, const SideBones& side, const glm::vec3& up) {
    const glm::vec3 shin = rig.place(world, side.lower_leg) - rig.place(world, side.foot);
    return glm::degrees(std::atan2(glm::length(glm::cross(shin, up)), glm::dot(shin, up)));
}

void play(const Model& model, const HumanRig& rig, std::span<const std::uint32_t> nodes, const Clip& clip,
          float time, std::span<glm::mat4> world) {
    std::vector<Transform> local = rig.rest;
    for (const JointTrack& track : clip.joints) {
        apply_track(track, time, local[track.node]);
    }
    place_nodes(model.nodes(), nodes, local, world);
}

/// Those with the shin upright enough to stand on, lowest first.
std::vector<Footing> find_footings(const Model& model, const HumanRig& rig, std::span<const std::uint32_t> nodes,
                                   const SideBones& side) {
    constexpr std::size_t most_clips = 8;
    constexpr int moments = 48;
    constexpr float steepest_shin = 25;
    const HumanBone toes = rig.has(side.toes) ? side.toes : side.foot;
    std::vector<glm::mat4> world(rig.rest.size());
    std::vector<Footing> footings;
    for (const Clip& clip : model.clips().first(std::min(model.clips().size(), most_clips))) {
        for (int moment = 0; moment < moments && !clip.joints.empty(); ++moment) {
            const float time = duration(clip) * static_cast<float>(moment) / moments;
            play(model, rig, nodes, clip, time, world);
            if (shin_tilt(rig, world, side, upward) < steepest_shin) {
                footings.push_back({rig.place(world, side.foot).y + rig.place(world, toes).y,
                                    glm::inverse(rig.frame(world, side.foot)) * upward,
                                    glm::inverse(rig.frame(world, toes)) * upward, &clip, time});
            }
        }
    }
    std::ranges::stable_sort(footings, {}, &Footing::height);
    return footings;
}

}  // namespace

void level_feet(const Model& model, HumanRig& rig, std::span<glm::mat4> world) {
    constexpr float most_standing_tilt = 10;
    const auto stands = [&](Side side) {
        return shin_tilt(rig, world, bones_of(side), rig.stance * upward) < most_standing_tilt;
    };
    if (!rig.has(HumanBone::left_foot) || !rig.has(HumanBone::right_foot) ||
        std::ranges::all_of(both_sides, stands)) {
        return;
    }
    const std::vector<std::uint32_t> nodes = with_ancestors(model, std::vector<bool>(world.size(), true));
    for (const Side which : both_sides) {
        const SideBones side = bones_of(which);
        const std::vector<Footing> footings = find_footings(model, rig, nodes, side);
        if (footings.empty()) {
            continue;
        }
        // A foot is flat when it is lowest.
        Footing sum;
        for (const Footing& footing : std::span(footings).first(footings.size() / 5 + 1)) {
            sum.foot_up += footing.foot_up;
            sum.toes_up += footing.toes_up;
        }
        rig.bones[side.foot].axes *= glm::mat3_cast(shortest_arc(upward, sum.foot_up));
        rig.bones[side.toes].axes *= glm::mat3_cast(shortest_arc(upward, sum.toes_up));
        play(model, rig, nodes, *footings[0].clip, footings[0].time, world);
    }
}

}  // namespace likeness::detail
