#include "cli/shared_options.hpp"

#include "console.hpp"
#include "core/support/glob.hpp"
#include "core/support/numbers.hpp"
#include "core/support/refusal.hpp"

#include <algorithm>
#include <utility>

namespace likeness::app {
using namespace detail;

namespace {

/// By name, or else by number.
const Clip& find_clip(std::span<const Clip> clips, const std::string& typed) {
    const auto named =
        std::find_if(clips.begin(), clips.end(), [&](const Clip& clip) { return clip.name == typed; });
    if (named != clips.end()) {
        return *named;
    }
    if (const auto index = parse_unsigned(typed); index && *index < clips.size()) {
        return clips[static_cast<std::size_t>(*index)];
    }
    refuse(ErrorCode::unknown_name,
           "--animation: ", unknown_name("animation", typed, names_of(clips)).value().message, " (the model has ",
           clips.size(), ", numbered from 0)");
}

}  // namespace

Option declare_model(Options& options, ModelArguments& model, const char* name) {
    const Option path = options.text(name, model.path, "", "A .gltf, .glb, .vrm or .likeness file");
    options.text("--controls", model.controls, "FILE", "Use this controls file, not the one beside the model");
    options.flag("--allow-outside-files", model.allow_outside_files, "Let the model read files outside its folder");
    return path;
}

void declare_state(Options& options, StateArguments& state) {
    const char* heading = "State, applied in this order";
    options.texts("--preset", state.presets, "FILE|CODE", "A preset, .mhm file or share code; later ones merge")
        .under(heading);
    options.texts("--set", state.parameters, "PARAMETER=VALUE", "Set a slider").under(heading);
    options.texts("--weight", state.weights, "TARGET=VALUE", "Set a raw weight").under(heading);
    options.texts("--color", state.colors, "SLOT=#RRGGBB", "Set a colour").under(heading);
    options.texts("--part", state.parts, "SLOT=CHOICE", "Choose a part").under(heading);
}

Character open_and_warn(const ModelArguments& model, const StateArguments& state) {
    Character character = open_character(model, state);
    warn(std::exchange(character.warnings, {}));
    return character;
}

void declare_pose(Options& options, PoseArguments& pose) {
    const char* heading = "Pose";
    const Option animation =
        options.text("--animation", pose.animation, "NAME|INDEX", "Play a clip's weight tracks on top of the state")
            .under(heading);
    options.number("--time", pose.time, "SECONDS", "The moment in that clip").needs(animation).under(heading);
    options.flag("--recompute-normals", pose.recompute_normals, "Take normals from the morphed surface")
        .under(heading);
}

std::vector<ClipSample> clips_of(const PoseArguments& pose, const Model& model) {
    if (pose.animation.empty()) {
        return {};
    }
    const Clip& clip = find_clip(model.clips(), pose.animation);
    if (clip.tracks.empty()) {
        warn(std::array{cat("animation ", quote(pose.animation), " has no weight tracks, so it changes nothing")});
    }
    return {{&clip, pose.time}};
}

void declare_locks(Options& options, std::vector<std::string>& globs) {
    options.texts("--lock", globs, "GLOB", "Leave these sliders, colours or parts alone");
}

Locks find_locks(const Appearance& appearance, std::span<const std::string> globs) {
    Locks locks;
    for (const std::string& glob : globs) {
        bool matched = false;
        const auto lock_if = [&](const std::string& name, std::initializer_list<std::string_view> aliases) {
            if (std::any_of(aliases.begin(), aliases.end(),
                            [&](std::string_view alias) { return !alias.empty() && matches_glob(glob, alias); })) {
                locks.insert(name);
                matched = true;
            }
        };
        for (const AppearanceParameter& parameter : appearance.shapes().parameters()) {
            lock_if(parameter.name, {parameter.name, parameter.negative, parameter.positive});
        }
        for (const auto& slots : {names_of(appearance.color_slots()), names_of(appearance.part_slots())}) {
            for (const std::string& name : slots) {
                lock_if(name, {name});
            }
        }
        if (!matched) {
            require(within("--lock", appearance.shapes().handle(glob)));
            locks.insert(appearance.shapes().find(glob)->name);
        }
    }
    return locks;
}

}  // namespace likeness::app
