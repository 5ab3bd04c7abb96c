#pragma once

#include <likeness/io/model_file.hpp>

// Clothes, hair and props that the user brings to an open model. These need no window, and throw Refusal.
namespace likeness::app {

/// True for a glTF that says it is an add-on, or that has neither morph targets nor clips.
[[nodiscard]] bool looks_like_item(const std::filesystem::path& path);
/// False for a model that gives an item nothing to follow.
[[nodiscard]] bool can_wear_items(const Model& model);

/// The part that an item most likely joins: its own, or else one that its name mentions. Otherwise `name`.
/// Empty if there is nothing to ask, since it has several parts, or has no part and no mesh.
[[nodiscard]] std::string likely_part(const Appearance& body, const Model& item, const std::string& name);
/// `name`, with a number if the part has such a choice or `folder` has such a file.
[[nodiscard]] std::string free_item_name(const Appearance& body, const std::string& part, const std::string& name,
                                         const std::filesystem::path& folder);

struct FittedItem {
    std::vector<std::byte> file;  // A GLB for an add-ons folder.
    LoadedModel add_on;           // That file, opened, so that what is worn now is what the next start finds.
    LoadedModel dressed;
    std::vector<std::pair<std::string, std::string>> choices;  // A part and its choice, for each that it brings.
    std::vector<std::string> warnings;
};

/// `part` and `name` are as for conform.
[[nodiscard]] FittedItem fit_item(const LoadedModel& body, const LoadedModel& item, const std::string& part,
                                  const std::string& name);

}  // namespace likeness::app
