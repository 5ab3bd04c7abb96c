#pragma once

#include <filesystem>

namespace likeness::app {

/// The bundled character, presets and font: share/likeness beside the program's own bin folder.
[[nodiscard]] std::filesystem::path bundled_folder();
[[nodiscard]] std::filesystem::path bundled_character();
/// $XDG_DATA_HOME/likeness, or ~/.local/share/likeness. It may not exist yet.
[[nodiscard]] std::filesystem::path user_folder();

}  // namespace likeness::app
