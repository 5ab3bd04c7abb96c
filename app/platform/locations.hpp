#pragma once

#include <filesystem>

namespace likeness::app {

/// The bundled character, presets and font: share/likeness beside the program's own bin folder.
[[nodiscard]] std::filesystem::path bundled_folder();
[[nodiscard]] std::filesystem::path bundled_character();
/// Empty if the user has none.
[[nodiscard]] std::filesystem::path home_folder();
/// $XDG_DATA_HOME/likeness, or ~/.local/share/likeness. It may not exist yet.
[[nodiscard]] std::filesystem::path user_folder();
/// A font of the system's with Chinese, Japanese and Korean; empty if there is none.
[[nodiscard]] std::filesystem::path cjk_font();

}  // namespace likeness::app
