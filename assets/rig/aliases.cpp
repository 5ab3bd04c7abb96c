#include "rig/rig.hpp"

namespace likeness::character {

std::vector<Alias> face_aliases() {
    std::vector<Alias> aliases{
        {"eyeBlinkLeft", {{"blink_left"}}},
        {"eyeBlinkRight", {{"blink_right"}}},
        // One target turns both eyes, so each eye's name gives half of it.
        {"eyeLookOutLeft", {{"look_left", 0.5F}}},
        {"eyeLookInRight", {{"look_left", 0.5F}}},
        {"eyeLookInLeft", {{"look_right", 0.5F}}},
        {"eyeLookOutRight", {{"look_right", 0.5F}}},
        {"browInnerUp", {{"brows_raise", 0.5F}, {"brow_tilt_down", 0.7F}}},
        {"cheekPuff", {{"cheeks_full", 1.3F}}},
        // A tracker sends the jaw by itself, so these take it out of the vowels.
        {"mouthPucker", {{"viseme_U"}, {"jawOpen", -0.27F}}},
        {"mouthFunnel", {{"viseme_U", 0.8F}, {"viseme_FF", 0.5F}, {"jawOpen", -0.1F}}},
        // Silence is the face at rest. The tongue does not move, so the consonants are the lips' part alone.
        {"viseme_sil", {{"viseme_PP", 0}}},
        {"viseme_TH", {{"viseme_E", 0.3F}, {"viseme_aa", 0.15F}, {"viseme_FF", 0.3F}}},
        {"viseme_DD", {{"viseme_E", 0.55F}, {"viseme_aa", 0.1F}}},
        {"viseme_kk", {{"viseme_E", 0.45F}, {"viseme_aa", 0.3F}}},
        {"viseme_CH", {{"viseme_U", 0.45F}, {"viseme_FF", 0.5F}, {"viseme_E", 0.2F}}},
        {"viseme_SS", {{"viseme_E", 0.35F}, {"viseme_FF", 0.5F}}},
        {"viseme_nn", {{"viseme_E", 0.5F}}},
        {"viseme_RR", {{"viseme_U", 0.4F}, {"viseme_O", 0.2F}, {"viseme_E", 0.2F}}},
        {"viseme_I", {{"viseme_E", 0.75F}, {"viseme_FF", 0.2F}}},
    };
    const auto add_halves = [&](const std::string& stem, const std::vector<AliasTerm>& half) {
        aliases.push_back({stem + "Left", half});
        aliases.push_back({stem + "Right", half});
    };
    add_halves("eyeLookUp", {{"look_up", 0.5F}});
    add_halves("eyeLookDown", {{"look_down", 0.5F}});
    add_halves("eyeWide", {{"eye_opening_wide", 0.75F}});
    add_halves("eyeSquint", {{"eye_opening_narrow", 0.5F}});
    add_halves("browDown", {{"brows_furrow", 0.5F}});
    add_halves("browOuterUp", {{"brows_raise", 0.25F}, {"brow_tilt_up", 0.35F}});
    add_halves("mouthSmile", {{"smile", 0.5F}});
    add_halves("mouthFrown", {{"frown", 0.5F}});
    add_halves("mouthPress", {{"viseme_PP", 0.5F}});
    add_halves("mouthStretch", {{"mouth_wide", 0.4F}});
    return aliases;
}

}  // namespace likeness::character
