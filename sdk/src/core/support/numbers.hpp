#pragma once

#include <optional>
#include <string_view>

// Numbers from text, the same in any locale.
namespace likeness::detail {

/// The whole of `text` as a finite number, such as "-.5" or "+1e-3".
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

}  // namespace likeness::detail
