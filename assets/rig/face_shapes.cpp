#include "rig/rig.hpp"

namespace likeness::character {
namespace {

using enum Trait;

constexpr double across_lips = 1.3;  // In head units: how softly one side's pull fades into the other's.

void add_both_sides(std::vector<TargetRecipe>& shapes, const std::string& stem, const Traits& traits,
                    double softness = 0.3) {
    shapes.push_back({stem + "Left", traits, 1, softness});
    shapes.push_back({stem + "Right", traits, -1, softness});
}

}  // namespace

std::vector<TargetRecipe> tracked_shapes() {
    std::vector<TargetRecipe> shapes;
    add_both_sides(shapes, "browDown",
                   {{brow_height, -0.45}, {brow_inner, -0.5}, {brow_spacing, -0.4}, {upper_lid, -0.1}});
    shapes.push_back({"browInnerUp", {{brow_inner, 1.15}, {brow_height, 0.1}}});
    add_both_sides(shapes, "browOuterUp", {{brow_outer, 0.95}, {brow_height, 0.1}});
    shapes.push_back({"cheekPuff", {{puff, 1}, {stretch, -0.08}}});
    add_both_sides(shapes, "cheekSquint", {{cheek_up, 1}, {squint, 0.6}});
    add_both_sides(shapes, "eyeLookDown", {{gaze_up, -15}, {upper_lid, -0.42}, {squint, -0.4}});
    add_both_sides(shapes, "eyeLookUp", {{gaze_up, 13}, {upper_lid, 0.16}, {squint, 0.35}});
    shapes.push_back({"eyeLookInLeft", {{gaze_across, -19}}, 1});
    shapes.push_back({"eyeLookInRight", {{gaze_across, 19}}, -1});
    shapes.push_back({"eyeLookOutLeft", {{gaze_across, 19}}, 1});
    shapes.push_back({"eyeLookOutRight", {{gaze_across, -19}}, -1});
    add_both_sides(shapes, "eyeSquint", {{squint, 1.7}, {upper_lid, -0.2}});
    add_both_sides(shapes, "eyeWide", {{upper_lid, 0.36}, {lid_crease, 0.08}, {squint, -0.35}});
    shapes.push_back({"jawForward", {{jaw_forward, 0.75}}});
    shapes.push_back({"jawLeft", {{jaw_across, 0.9}}});
    shapes.push_back({"jawRight", {{jaw_across, -0.9}}});
    // It undoes what jawOpen does to the lips.
    shapes.push_back({"mouthClose", {{lips_sealed, full_jaw}, {lips_apart, -1}}});
    add_both_sides(shapes, "mouthDimple", {{dimple, 1}}, across_lips);
    add_both_sides(shapes, "mouthFrown", {{frown, 1}}, across_lips);
    shapes.push_back({"mouthFunnel",
                      {{lips_pursed, 0.7},
                       {pucker, 0.2},
                       {lips_round, 0.6},
                       {lips_flare, 0.5},
                       {jaw_open, 4},
                       {lips_sealed, 4}}});
    shapes.push_back({"mouthLeft", {{mouth_across, 1.15}}});
    add_both_sides(shapes, "mouthLowerDown", {{lower_apart, 2}}, across_lips);
    add_both_sides(shapes, "mouthPress", {{upper_lip, -0.4}, {lower_lip, -0.4}, {dimple, 0.25}}, across_lips);
    shapes.push_back(
        {"mouthPucker",
         {{lips_pursed, 0.9}, {pucker, 0.45}, {upper_lip, 0.4}, {lower_lip, 0.1}, {lips_flare, 0.35}}});
    shapes.push_back({"mouthRight", {{mouth_across, -1.15}}});
    shapes.push_back({"mouthRollLower", {{lower_roll, 1}}});
    shapes.push_back({"mouthRollUpper", {{upper_roll, 1}}});
    shapes.push_back({"mouthShrugLower", {{chin_up, 1}}});
    shapes.push_back({"mouthShrugUpper", {{lip_up, 1}}});
    add_both_sides(shapes, "mouthSmile", {{smile, 1.1}}, across_lips);
    add_both_sides(shapes, "mouthStretch", {{corner_down, 1}, {lower_apart, 0.4}}, across_lips);
    add_both_sides(shapes, "mouthUpperUp", {{lips_apart, 1.7}, {sneer, 0.15}}, across_lips);
    add_both_sides(shapes, "noseSneer", {{sneer, 1.3}, {lips_apart, 0.25}, {brow_inner, -0.25}}, 0.8);
    shapes.push_back({"tongueOut", {{tongue_out, 1}, {jaw_open, 5}, {lips_apart, 0.5}}});
    return shapes;
}

std::vector<TargetRecipe> later_visemes() {
    return {
        {"viseme_TH", {{jaw_open, 4}, {lips_apart, 1}, {lower_apart, 0.7}, {tongue_out, 0.5}, {tongue_up, 0.2}}},
        {"viseme_DD", {{jaw_open, 3.6}, {lips_apart, 0.9}, {lower_apart, 0.6}, {tongue_up, 1}}},
        {"viseme_kk", {{jaw_open, 5.5}, {lips_apart, 0.7}, {stretch, 0.08}, {tongue_back, 0.9}}},
        {"viseme_CH",
         {{jaw_open, 0.8},
          {lips_round, 0.3},
          {lips_apart, 0.6},
          {lower_apart, 0.8},
          {lips_pursed, 0.45},
          {lips_flare, 0.35}}},
        {"viseme_SS", {{jaw_open, 0.5}, {lips_apart, 1}, {lower_apart, 1.5}, {stretch, 0.14}}},
        {"viseme_nn", {{jaw_open, 2.6}, {lips_apart, 0.5}, {tongue_up, 0.8}, {stretch, 0.04}}},
        {"viseme_RR",
         {{jaw_open, 2.8}, {lips_round, 0.18}, {lips_apart, 0.4}, {lips_pursed, 0.6}, {tongue_back, 0.5}}},
        {"viseme_I", {{jaw_open, 2.4}, {lips_apart, 0.9}, {lower_apart, 0.7}, {stretch, 0.26}, {smile, 0.2}}},
    };
}

std::vector<Alias> face_aliases() {
    // Silence is the face at rest.
    return {{"eyeBlinkLeft", {{"blink_left"}}},
            {"eyeBlinkRight", {{"blink_right"}}},
            {"viseme_sil", {{"viseme_PP", 0}}}};
}

}  // namespace likeness::character
