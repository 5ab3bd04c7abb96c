#include "cli/shared_options.hpp"

#include <likeness/preset/rules_file.hpp>

#include <likeness/core/motion.hpp>

#include "console.hpp"
#include "core/model/model_storage.hpp"
#include "core/support/glob.hpp"
#include "core/support/numbers.hpp"
#include "core/support/refusal.hpp"
#include "io/add_on_files.hpp"
#include "preset/files/files.hpp"

#include <algorithm>
#include <utility>

namespace likeness::app {
using namespace detail;

Option declare_model(Options& options, ModelArguments& model, const char* name) {
    const Option path = options.text(name, model.path, "", "A .gltf, .glb, .vrm or .likeness file");
    options.note_option_before(path, model.follows);
    options.text("--controls", model.controls, "FILE", "Use this controls file, not the one beside the model");
    options.texts("--add", model.add_ons, "FILE|FOLDER", "Add clothes, hair, props or layers");
    options.flag("--allow-outside-files", model.allow_outside_files, "Let the model read files outside its folder");
    return path;
}

void declare_state(Options& options, StateArguments& state) {
    const char* heading = "State, applied in this order";
    options.texts("--preset", state.presets, "FILE|CODE", "A preset, .mhm file or share code; later ones merge")
        .under(heading);
    options
        .texts("--set", state.parameters, "PARAMETER=VALUE", "Set a slider, or add an alias such as eyeBlinkLeft")
        .under(heading);
    options.texts("--weight", state.weights, "TARGET=VALUE", "Set a raw weight").under(heading);
    options.texts("--color", state.colors, "SLOT=#RRGGBB", "Set a colour").under(heading);
    options.texts("--part", state.parts, "SLOT=CHOICE", "Choose a part").under(heading);
}

Character open_and_warn(const ModelArguments& model, const StateArguments& state) {
    Character character = open_character(model, state);
    if (model.follows == "--add" &&
        body_of(character.loaded.model).default_appearance().shapes().weights().names().empty()) {
        character.warnings.push_back(cat(
            printable(model.path), " is taken as the model; if it is an add-on too, give it an --add of its own"));
    }
    warn(std::exchange(character.warnings, {}));
    return character;
}

void declare_motions(Options& options, std::vector<std::string>& motions) {
    options
        .texts("--motion", motions, "FILE|builtin",
               "Retarget the clips of a glTF, a .vrma or the program's own library")
        .under("Pose");
}

void declare_pose(Options& options, PoseArguments& pose, const char* animation_help) {
    const char* heading = "Pose";
    declare_motions(options, pose.motions);
    options.text("--animation", pose.animation, "NAME|INDEX", animation_help).under(heading);
    options
        .once("--time", "SECONDS", "The moment in that clip",
              [&pose](const std::string& text) { return read_number(text, pose.time.emplace()); })
        .under(heading);
    options.flag("--recompute-normals", pose.recompute_normals, "Take normals from the morphed surface")
        .under(heading);
}

Motions open_motions(const PoseArguments& pose, const ModelArguments& model, Character& character) {
    Motions motions;
    if (!pose.motions.empty()) {
        require(within(shown(model_path(model)), require_humanoid(character.loaded.model)));
    }
    std::vector<std::string> warnings;
    if (const Model& own = character.loaded.model; model.follows == "--motion" && !own.clips().empty() &&
                                                   own.default_appearance().shapes().weights().names().empty()) {
        warnings.push_back(cat(printable(model.path),
                               " is taken as the model; if it is motion too, give it a --motion of its own"));
    }
    for (const std::string& source : pose.motions) {
        motions.add(source, model.allow_outside_files, character.files, warnings);
    }
    warn(warnings);
    return motions;
}

void warn_of_add_ons_left(const ModelArguments& model, const std::string& output) {
    const std::filesystem::path folder = add_ons_beside(model_path(model));
    const auto is_it = [&](const std::filesystem::path& path) { return resolved(path) == resolved(folder); };
    if (!find_add_ons(folder).empty() && !is_it(add_ons_beside(path_from_utf8(output))) &&
        std::ranges::none_of(model.add_ons, is_it, path_from_utf8)) {
        warn(std::array{cat("the add-ons in ", shown(folder),
                            " are not in the result; name the folder after it, or give it to --add")});
    }
}

std::size_t find_animation(std::span<const std::string> names, const std::string& typed) {
    if (const auto named = std::ranges::find(names, typed); named != names.end()) {
        return static_cast<std::size_t>(named - names.begin());
    }
    if (const auto index = parse_unsigned(typed); index && *index < names.size()) {
        return static_cast<std::size_t>(*index);
    }
    if (std::ranges::count(library_clip_names(), typed) > 0) {
        refuse(ErrorCode::unknown_name, "--animation: the model has no animation named ", quote(typed),
               "; for the library's, use render --motion builtin --animation ", typed,
               ", or bake --motion builtin --clip ", typed);
    }
    refuse(ErrorCode::unknown_name, "--animation: ", unknown_name("animation", typed, names).value().message,
           " (there are ", names.size(), ", numbered from 0)");
}

void declare_clips(Options& options, std::vector<std::string>& globs) {
    options.texts("--clip", globs, "GLOB", "Write only these clips of the motion files").under("Pose");
}

std::vector<Clip> chosen_clips(const Motions& motions, std::span<const std::string> globs,
                               const Character& character) {
    const auto matches = [](const std::string& glob, const std::string& name) {
        return glob == name || matches_glob(glob, name) || matches_glob("*/" + glob, name);
    };
    for (const std::string& glob : globs) {
        if (std::ranges::none_of(motions.names(), [&](const std::string& name) { return matches(glob, name); })) {
            require(within<void>("--clip", unknown_name("clip", glob, motions.names())));
        }
    }
    std::vector<Clip> clips;
    for (std::size_t index = 0; index < motions.names().size(); ++index) {
        if (globs.empty() || std::ranges::any_of(globs, [&](const std::string& glob) {
                return matches(glob, motions.names()[index]);
            })) {
            clips.push_back(motions.clip(index, character.loaded.model, character.appearance));
        }
    }
    return clips;
}

Rules open_rules(const std::string& path, Character& character) {
    if (path.empty()) {
        return {};
    }
    character.files.push_back({path_from_utf8(path), InputRole::rules});
    return require(load_rules(path_from_utf8(path)));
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
