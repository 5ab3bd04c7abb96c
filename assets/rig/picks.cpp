#include "rig/rig.hpp"

namespace likeness::character {

std::vector<QuickPick> quick_picks() {
    std::vector<QuickPick> picks;
    const char* group = "Eyes";
    const auto add = [&](const char* name, std::vector<PickValue> values) {
        picks.push_back({group, name, std::move(values)});
    };
    add("Plain", {});
    add("Round", {{"eye_shape", 1}, {"eye", 0.5F}, {"eye_length", -0.7F}, {"eye_opening", 0.6F}});
    add("Almond", {{"eye_shape", -0.9F}, {"eye_length", 0.7F}, {"eye_tilt", 0.4F}, {"eye_opening", -0.3F}});
    add("Monolid",
        {{"eye_fold", 1}, {"eyelid_crease", -0.6F}, {"eye_opening", -0.3F}, {"eye_depth", 0.6F}, {"eye", -0.3F}});
    add("Hooded",
        {{"eye_hood", 1}, {"eyelid_crease", -1}, {"eye_depth", -0.7F}, {"eye", -0.5F}, {"eye_opening", -0.3F}});
    add("Feline", {{"eye_tilt", 1}, {"eye_hood", -1}, {"eye_length", 0.8F}, {"lashes", 1}, {"eye_shape", -0.4F}});
    add("Sleepy", {{"eye_tilt", -0.9F},
                   {"eye_opening", -0.9F},
                   {"eyelid_crease", 1},
                   {"eye_bags", 0.8F},
                   {"eye_shape", 0.6F}});
    add("Beady", {{"eye", -1}, {"eye_spacing", -0.7F}, {"eye_length", -0.6F}, {"iris", -0.4F}});
    group = "Brows";
    add("Plain", {});
    add("Straight", {{"brow_arch", -1}, {"brow_tilt", 0.3F}, {"brow_position", -0.3F}});
    add("Arched", {{"brow_arch", 1}, {"brow", -0.3F}, {"brow_position", 0.4F}, {"brow_tail", -0.6F}});
    add("Fine", {{"brow", -1}, {"brow_position", 0.6F}, {"brow_spacing", 0.6F}});
    add("Thick", {{"brow", 1}, {"brow_arch", -0.3F}, {"brow_spacing", -0.5F}});
    add("Bushy", {{"brow", 0.6F}, {"brow_tail", 1}, {"brow_tilt", -0.3F}, {"brow_ridge", 0.6F}});
    add("Stern", {{"brow_tilt", 1},
                  {"brow_position", -0.7F},
                  {"brow_spacing", -0.6F},
                  {"brow", 0.3F},
                  {"brow_ridge", 0.8F}});
    add("Gentle", {{"brow_tilt", -1}, {"brow_position", 0.3F}, {"brow", -0.3F}, {"brow_arch", -0.3F}});
    group = "Nose";
    add("Plain", {});
    add("Button", {{"nose", -0.7F}, {"nose_length", -0.7F}, {"nose_point", -0.9F}, {"nose_bridge", -0.6F}});
    add("Snub", {{"nose_tip", 1}, {"nose_curve", -1}, {"nose_length", -0.3F}, {"nostrils", 0.3F}});
    add("Straight", {{"nose_bridge", 1}, {"nose_length", 0.5F}, {"nose_width", -0.5F}});
    add("Roman",
        {{"nose_curve", 1}, {"nose_bridge", 0.8F}, {"nose_length", 0.7F}, {"nose_tip", -0.7F}, {"nose", 0.3F}});
    add("Broad", {{"nose_width", 1}, {"nostrils", 0.8F}, {"nose_bridge", -0.6F}, {"nose_length", -0.3F}});
    add("Pointed", {{"nose_point", 1}, {"nose_length", 1}, {"nose_width", -0.9F}, {"nostrils", -0.6F}});
    add("Bulbous", {{"nose", 1}, {"nose_point", -1}, {"nose_width", 0.4F}});
    group = "Mouth";
    add("Plain", {});
    add("Full", {{"lips", 1}, {"upper_lip", 0.5F}, {"mouth_depth", 0.4F}});
    add("Thin", {{"lips", -1}, {"upper_lip", -0.4F}, {"lip_bow", -0.8F}});
    add("Wide", {{"mouth", 1}, {"lips", 0.1F}, {"lip_bow", -0.5F}});
    add("Rosebud", {{"mouth", -1}, {"lips", 0.7F}, {"lip_bow", 0.8F}});
    add("Bow", {{"lip_bow", 1}, {"upper_lip", 1}, {"mouth", -0.2F}, {"mouth_corners", 0.3F}});
    add("Cheerful", {{"mouth_corners", 1}, {"mouth", 0.5F}, {"lips", -0.2F}});
    add("Solemn", {{"mouth_corners", -1}, {"mouth", -0.2F}, {"upper_lip", -0.6F}, {"lips", 0.3F}});
    return picks;
}

}  // namespace likeness::character
