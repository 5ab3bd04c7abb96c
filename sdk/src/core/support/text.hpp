#pragma once

#include <array>
#include <charconv>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

// Text handling that no locale affects.
namespace likeness::detail {

template <class Part>
void append_text(std::string& text, const Part& part) {
    if constexpr (std::is_arithmetic_v<Part> && !std::is_same_v<Part, char>) {
        std::array<char, 32> digits{};
        text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), part).ptr);
    } else {
        text += part;
    }
}

/// Joins strings and numbers; a float gets the shortest digits that read back the same.
template <class... Parts>
[[nodiscard]] std::string cat(const Parts&... parts) {
    std::string text;
    (append_text(text, parts), ...);
    return text;
}

/// ASCII letters only.
[[nodiscard]] std::string lowercase(std::string_view text);
[[nodiscard]] std::string_view trim(std::string_view text);
/// Leaves out empty pieces.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, std::string_view separators);

}  // namespace likeness::detail
