#pragma once

#include <likeness/core/model.hpp>
#include <likeness/core/result.hpp>
#include <likeness/preset/preset.hpp>

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

// MakeHuman 1.x data and saved characters (docs/makehuman.md). Safe from many threads.
namespace likeness {

struct MakeHumanOptions {
    std::vector<std::filesystem::path> wear;  ///< .mhclo files, which become parts.
    /// Called on the caller's thread, with the share done from 0 to 1.
    std::function<void(float done, std::string_view step)> progress;
    /// Asset packs and downloads that are kept apart. Of two copies of an item, the first is used.
    std::vector<std::filesystem::path> more_folders;
};

struct MakeHumanImport {
    Model model;  ///< Ready for write_glb.
    std::vector<std::string> warnings;
};

/// Builds a rigged adult from MakeHuman's `data` folder, or the folder that holds it. Takes some seconds.
[[nodiscard]] Result<MakeHumanImport> import_makehuman(const std::filesystem::path& folder,
                                                       const MakeHumanOptions& options = {});

struct MakeHumanSet {
    Model body;
    /// For Model::with or write_glb. No two have one name, and each name and part is safe as a file's name.
    std::vector<AddOn> add_ons;
    std::vector<Preset> presets;  ///< People to start from, for the body with its add-ons.
    std::string credits;          ///< A line for each item, with the author and the licence that its file states.
    std::vector<std::string> warnings;
};

/// The same adult, with every skin and wearable in the folders as an add-on. One that is bad is only a warning.
[[nodiscard]] Result<MakeHumanSet> import_makehuman_set(const std::filesystem::path& folder,
                                                        const MakeHumanOptions& options = {});

/// Reads a .mhm file's text as a preset for an imported model. Safe on untrusted input.
[[nodiscard]] Result<Preset> parse_mhm(std::string_view text, std::string_view source = "character");

}  // namespace likeness
