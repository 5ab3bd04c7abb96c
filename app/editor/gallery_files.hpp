#pragma once

#include <likeness/preset/preset.hpp>

// The looks that the user keeps in a folder, one to a file. These throw Refusal, and never replace another look.
namespace likeness::app {

/// Where that folder keeps a look of that name.
[[nodiscard]] std::filesystem::path look_path(const std::filesystem::path& folder, std::string_view name);
/// Why the look in `file` cannot take that name, or empty if it can.
[[nodiscard]] std::string problem_with_look_name(const std::filesystem::path& file, std::string_view name);
/// Returns its new file.
std::filesystem::path rename_look(const std::filesystem::path& file, Preset preset, std::string_view name);
/// Returns the name of the copy.
std::string duplicate_look(const std::filesystem::path& folder, Preset preset);
void delete_look(const std::filesystem::path& file);

}  // namespace likeness::app
