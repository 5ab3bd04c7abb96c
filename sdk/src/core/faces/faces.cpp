#include <likeness/core/faces.hpp>

#include "core/faces/aliases.hpp"
#include "core/support/name_map.hpp"

#include <array>

namespace likeness {
using namespace detail;

std::span<const std::string_view> arkit_names() {
    static constexpr std::array<std::string_view, 52> names{
        "browDownLeft",      "browDownRight",      "browInnerUp",         "browOuterUpLeft",
        "browOuterUpRight",  "cheekPuff",          "cheekSquintLeft",     "cheekSquintRight",
        "eyeBlinkLeft",      "eyeBlinkRight",      "eyeLookDownLeft",     "eyeLookDownRight",
        "eyeLookInLeft",     "eyeLookInRight",     "eyeLookOutLeft",      "eyeLookOutRight",
        "eyeLookUpLeft",     "eyeLookUpRight",     "eyeSquintLeft",       "eyeSquintRight",
        "eyeWideLeft",       "eyeWideRight",       "jawForward",          "jawLeft",
        "jawOpen",           "jawRight",           "mouthClose",          "mouthDimpleLeft",
        "mouthDimpleRight",  "mouthFrownLeft",     "mouthFrownRight",     "mouthFunnel",
        "mouthLeft",         "mouthLowerDownLeft", "mouthLowerDownRight", "mouthPressLeft",
        "mouthPressRight",   "mouthPucker",        "mouthRight",          "mouthRollLower",
        "mouthRollUpper",    "mouthShrugLower",    "mouthShrugUpper",     "mouthSmileLeft",
        "mouthSmileRight",   "mouthStretchLeft",   "mouthStretchRight",   "mouthUpperUpLeft",
        "mouthUpperUpRight", "noseSneerLeft",      "noseSneerRight",      "tongueOut"};
    return names;
}

std::span<const std::string_view> viseme_names() {
    static constexpr std::array<std::string_view, 15> names{
        "viseme_sil", "viseme_PP", "viseme_FF", "viseme_TH", "viseme_DD", "viseme_kk", "viseme_CH", "viseme_SS",
        "viseme_nn",  "viseme_RR", "viseme_aa", "viseme_E",  "viseme_I",  "viseme_O",  "viseme_U"};
    return names;
}

bool binds(const MorphShapes& shapes, std::string_view name) {
    return shapes.weights().contains(name) || find_alias(shapes, name) != nullptr;
}

std::vector<std::string> unbound_names(const MorphShapes& shapes, const MorphWeightBuffer& buffer) {
    std::vector<std::string> names;
    for (const MorphWeightBuffer::Entry& entry : buffer.entries()) {
        if (!binds(shapes, entry.name)) {
            names.emplace_back(entry.name);
        }
    }
    return names;
}

std::vector<std::string> unbound_names(const MorphShapes& shapes, const Clip& clip) {
    std::vector<std::string> names;
    NameSet listed;
    for (const WeightTrack& track : clip.tracks) {
        if (!binds(shapes, track.target) && listed.insert(track.target).second) {
            names.push_back(track.target);
        }
    }
    return names;
}

}  // namespace likeness
