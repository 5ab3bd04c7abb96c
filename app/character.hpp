#pragma once

#include "files/inputs.hpp"

#include <likeness/io/model_file.hpp>
#include <likeness/preset/preset.hpp>

// Opening a model and a look, for the commands and the window alike. These throw Refusal.
namespace likeness::app {

struct ModelArguments {
    std::string path;  // Empty for the bundled character.
    std::string controls;
    bool allow_outside_files = false;
    std::vector<std::string> add_ons;  // Files and folders.
    bool add_ons_beside = true;
    std::string follows;  // The option whose value came just before the path, as when a shell expands a glob.
};

/// As typed on the command line, in the order they are applied.
struct StateArguments {
    std::vector<std::string> presets;
    std::vector<std::string> parameters;
    std::vector<std::string> weights;
    std::vector<std::string> colors;
    std::vector<std::string> parts;
};

struct Character {
    LoadedModel loaded;
    Appearance appearance;
    std::vector<Preset> presets;  // Those applied, so that saving loses nothing of them.
    std::vector<std::string> warnings;
    InputFiles files;                 // All that it was read from.
    std::optional<LoadedModel> bare;  // Before its add-ons.
};

[[nodiscard]] std::filesystem::path model_path(const ModelArguments& model);
/// The file that --controls names, or else the one that may be beside the model.
[[nodiscard]] std::filesystem::path controls_path(const ModelArguments& model);
/// With `bare` from an earlier opening, it reads only the add-ons.
[[nodiscard]] Character open_character(const ModelArguments& model, const StateArguments& state = {},
                                       std::optional<LoadedModel> bare = std::nullopt);

/// One whose controls may name what only a body has.
[[nodiscard]] Character open_add_on(const ModelArguments& model);

/// A file that holds a preset, a MakeHuman character or a share code.
[[nodiscard]] Preset read_look_file(const std::filesystem::path& path, const Appearance& appearance);
/// Whether a file is for read_look_file, and so is no model.
[[nodiscard]] bool is_look_file(const std::filesystem::path& path);
/// Such a file, or a share code itself.
[[nodiscard]] Preset read_look(const std::string& file_or_code, const Appearance& appearance);
/// Reads and applies one, adding to the character's presets, warnings and files.
void apply_look(Character& character, const std::string& file_or_code, ApplyMode mode);

/// Splits NAME=VALUE at its last "=".
[[nodiscard]] TextValue split_assignment(std::string_view text);
[[nodiscard]] NamedValue parse_assignment(std::string_view option, std::string_view text);

}  // namespace likeness::app
