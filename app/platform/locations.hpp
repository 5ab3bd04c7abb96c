#pragma once

#include <filesystem>
#include <initializer_list>
#include <string>
#include <vector>

namespace likeness::app {

[[nodiscard]] std::filesystem::path program_file();
/// The bundled character, presets and font: share/likeness beside the program's own bin folder.
[[nodiscard]] std::filesystem::path bundled_folder();
[[nodiscard]] std::filesystem::path bundled_character();
/// Empty if the user has none.
[[nodiscard]] std::filesystem::path home_folder();
/// Where the system keeps this program's data for the user (docs/platforms.md). It may not exist yet.
[[nodiscard]] std::filesystem::path user_folder();
/// The roots of the file system, where it has several.
[[nodiscard]] std::vector<std::filesystem::path> drives();

/// The bundled font, or else one of the system's. Empty if there is none.
[[nodiscard]] std::filesystem::path interface_font();
/// The system's fonts that together have Chinese, Japanese and Korean. A missing one is empty.
[[nodiscard]] std::vector<std::filesystem::path> cjk_fonts();
/// Empty if none is a file.
[[nodiscard]] std::filesystem::path first_that_exists(std::initializer_list<std::filesystem::path> files);

/// UTF-8 text, changed where this system would not take it as the start of a file's name.
[[nodiscard]] std::string allowed_in_file_name(std::string stem);

}  // namespace likeness::app
