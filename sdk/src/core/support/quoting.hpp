#pragma once

#include <span>
#include <string>
#include <string_view>

// Text from files, made safe to show in a message.
namespace likeness::detail {

/// Spells out control characters and invalid UTF-8, so that the text is safe in a terminal.
[[nodiscard]] std::string printable(std::string_view text);
/// Printable, in quotes, and cut short if long.
[[nodiscard]] std::string quote(std::string_view name);
[[nodiscard]] std::string quote_list(std::span<const std::string> names, std::string_view last_separator);

/// The bytes in the UTF-8 sequence that starts `text`, or 0 if it is not valid.
[[nodiscard]] std::size_t utf8_length(std::string_view text);

}  // namespace likeness::detail
