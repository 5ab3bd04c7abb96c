#include "rig/rig.hpp"

#include <map>

namespace likeness::character {
namespace {

/// A rise to `peak` at `time`, and a fall.
struct Pulse {
    const char* target;
    double time;
    double half_length;
    double peak = 1;
    double hold = 0;
};

void add_blinks(std::vector<Pulse>& pulses, std::initializer_list<double> times) {
    for (const double time : times) {
        pulses.push_back({"blink_left", time, 0.1, 1, 0.04});
        pulses.push_back({"blink_right", time, 0.1, 1, 0.04});
    }
}

Clip sample_pulses(const char* name, double seconds, const std::vector<Pulse>& pulses) {
    constexpr double keys_per_second = 25;
    const auto key_count = static_cast<std::size_t>(seconds * keys_per_second) + 1;
    std::map<std::string, std::vector<WeightKey>> tracks;
    for (const Pulse& pulse : pulses) {
        auto& keys = tracks[pulse.target];
        keys.resize(key_count);
        for (std::size_t key = 0; key < key_count; ++key) {
            const double time = static_cast<double>(key) / keys_per_second;
            keys[key].time = static_cast<float>(time);
            keys[key].value += static_cast<float>(
                pulse.peak * ramp(pulse.half_length, 0, std::abs(time - pulse.time) - pulse.hold / 2));
        }
    }
    Clip clip{name};
    for (auto& [target, keys] : tracks) {
        clip.tracks.push_back({target, std::move(keys)});
    }
    return clip;
}

}  // namespace

std::vector<Clip> build_clips() {
    std::vector<Pulse> idle{{"breathe", 2, 2},
                            {"breathe", 6, 2},
                            {"look_left", 3.2, 0.12, 0.55, 1.1},
                            {"look_right", 6.1, 0.12, 0.4, 0.7},
                            {"smile", 5, 1.2, 0.3, 0.6}};
    add_blinks(idle, {1, 3.8, 6.8, 7.2});

    std::vector<Pulse> talk{{"breathe", 2.2, 0.5, 0.6},
                            {"brows_raise", 0.7, 0.35, 0.6},
                            {"brows_raise", 3.3, 0.4, 0.45},
                            {"smile", 4.3, 0.6, 0.45}};
    add_blinks(talk, {2.2, 4.4});
    constexpr double sound_seconds = 0.16;
    const auto say = [&](double time, std::initializer_list<const char*> visemes) {
        for (const char* viseme : visemes) {
            talk.push_back({viseme, time += sound_seconds, sound_seconds, 0.85});
        }
    };
    say(0.1, {"viseme_E", "viseme_aa", "viseme_O", "viseme_U", "viseme_PP", "viseme_aa", "viseme_E", "viseme_FF",
              "viseme_O", "viseme_E", "viseme_PP"});
    say(2.4, {"viseme_U", "viseme_aa", "viseme_PP", "viseme_E", "viseme_O", "viseme_FF", "viseme_aa", "viseme_E",
              "viseme_U"});
    return {sample_pulses("idle", 8, idle), sample_pulses("talk", 5, talk)};
}

}  // namespace likeness::character
