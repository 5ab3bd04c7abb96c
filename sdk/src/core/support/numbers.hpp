#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

// Numbers from text, the same in any locale.
namespace likeness::detail {

/// The whole of `text` as a finite number, such as "-.5" or "+1e-3".
[[nodiscard]] std::optional<double> parse_number(std::string_view text);
/// The whole of `digits` as a whole number with no sign. Leading zeros change nothing.
[[nodiscard]] std::optional<std::uint64_t> parse_unsigned(std::string_view digits, int base = 10);

}  // namespace likeness::detail
