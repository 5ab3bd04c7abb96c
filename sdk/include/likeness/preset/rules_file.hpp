#pragma once

#include <likeness/core/rules.hpp>

#include <filesystem>
#include <string_view>

// Rules as JSON (docs/rules.md). Safe on untrusted input and from many threads.
namespace likeness {

/// Reads JSON as parse_preset does. Errors start with `source` and a line number.
[[nodiscard]] Result<Rules> parse_rules(std::string_view text, std::string_view source = "rules");
[[nodiscard]] Result<Rules> load_rules(const std::filesystem::path& path);

}  // namespace likeness
