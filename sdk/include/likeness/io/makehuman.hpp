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
};

struct MakeHumanImport {
    Model model;  ///< Ready for write_glb.
    std::vector<std::string> warnings;
};

/// Builds a rigged adult from MakeHuman's `data` folder, or the folder that holds it. Takes some seconds.
[[nodiscard]] Result<MakeHumanImport> import_makehuman(const std::filesystem::path& folder,
                                                       const MakeHumanOptions& options = {});

/// Reads a .mhm file's text as a preset for an imported model. Safe on untrusted input.
[[nodiscard]] Result<Preset> parse_mhm(std::string_view text, std::string_view source = "character");

}  // namespace likeness
