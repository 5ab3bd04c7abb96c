#pragma once

#include <likeness/preset/preset.hpp>

#include <optional>

// What the creator keeps in the user's folder.
namespace likeness::app {

/// Models and presets, newest first.
[[nodiscard]] std::vector<std::filesystem::path> recent_files();
/// A failure here is not worth the user's attention.
void remember_file(const std::filesystem::path& path);

/// Where the gallery keeps a look of that name.
[[nodiscard]] std::filesystem::path gallery_path(std::string_view name);

/// Unsaved work that a creator left behind when it crashed.
struct Recovery {
    std::filesystem::path file;
    std::string model;  // Empty for the bundled character.
    Preset preset;
};

/// Each running creator has a file of its own.
[[nodiscard]] Result<void> write_recovery(Preset preset, const std::string& model);
void remove_own_recovery();
[[nodiscard]] std::optional<Recovery> find_recovery();

}  // namespace likeness::app
