#pragma once

#include <likeness/core/controls.hpp>
#include <likeness/core/result.hpp>

#include <filesystem>
#include <string>
#include <string_view>

// Controls as JSON (docs/controls.md). Safe on untrusted input and from many threads.
namespace likeness {

/// Checks the form; names are checked when the controls meet a model. Errors give `source`, line and JSON path.
[[nodiscard]] Result<Controls> parse_controls(std::string_view text, std::string_view source = "controls");
[[nodiscard]] Result<Controls> load_controls(const std::filesystem::path& path);
/// Fails on a value that is not finite.
[[nodiscard]] Result<std::string> format_controls(const Controls& controls);

}  // namespace likeness
