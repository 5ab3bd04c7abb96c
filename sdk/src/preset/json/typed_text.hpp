#pragma once

#include <optional>
#include <string>
#include <string_view>

// Text as people and their editors save it. These throw Refusal.
namespace likeness::detail {

/// UTF-8 with "\n" line ends, from UTF-8 or UTF-16 with or without a byte order mark, and any line ends.
[[nodiscard]] std::string decode_text(std::string_view bytes);

/// Strict JSON with the same line numbers, from JSON with comments, trailing commas, no-break spaces, and
/// numbers such as "+1" and ".5".
[[nodiscard]] std::string tidy_json(std::string_view text);

/// A finite number, allowing a decimal comma and a typographic minus. "1,234" is refused as ambiguous.
[[nodiscard]] std::optional<double> parse_typed_number(std::string_view text);

[[nodiscard]] std::size_t line_at(std::string_view text, std::size_t offset);

/// The offset just past the JSON string that starts at `quote`.
[[nodiscard]] std::size_t end_of_json_string(std::string_view text, std::size_t quote);

/// Throws Refusal for the files that macOS puts beside others, which are easily taken for them.
void refuse_if_side_file(std::string_view bytes);

}  // namespace likeness::detail
