#pragma once

#include <span>
#include <string>
#include <string_view>

// Where the creator must do otherwise in a browser.
namespace likeness::app {

#ifdef __EMSCRIPTEN__
inline constexpr bool in_browser = true;
#else
inline constexpr bool in_browser = false;
#endif

// On the desktop, these have nothing to do.

/// A message, less the folders in the page's memory, which mean nothing to its user.
[[nodiscard]] std::string without_page_folders(std::string message);
/// With no fragment.
[[nodiscard]] std::string page_address();
/// Opens the browser's own file picker. Its answer comes in WindowEvents.
void ask_for_file(std::span<const std::string> extensions);
/// False while the bundled item behind a choice is only a stand-in. Asking starts its download.
[[nodiscard]] bool is_downloaded(std::string_view part, std::string_view choice);
/// Puts the items that have arrived in the bundled folder. False if there are none.
[[nodiscard]] bool take_downloads();

}  // namespace likeness::app
