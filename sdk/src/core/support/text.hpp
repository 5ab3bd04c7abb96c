#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <unordered_map>
#include <unordered_set>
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

/// Spells out control characters and invalid UTF-8, so that the text is safe in a terminal.
[[nodiscard]] std::string printable(std::string_view text);
/// Printable, in quotes, and cut short if long.
[[nodiscard]] std::string quote(std::string_view name);
[[nodiscard]] std::string quote_list(std::span<const std::string> names, std::string_view last_separator);

/// ASCII letters only.
[[nodiscard]] std::string lowercase(std::string_view text);
[[nodiscard]] std::string_view trim(std::string_view text);
/// Leaves out empty pieces.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, std::string_view separators);
/// The bytes in the UTF-8 sequence that starts `text`, or 0 if it is not valid.
[[nodiscard]] std::size_t utf8_length(std::string_view text);
void append_utf8(std::string& text, std::uint32_t code_point);
/// The whole of `text` as a finite number, such as "-.5" or "+1e-3".
[[nodiscard]] std::optional<double> parse_number(std::string_view text);
/// `*` matches any run of characters and `?` any one.
[[nodiscard]] bool matches_glob(std::string_view pattern, std::string_view text);

/// FNV-1a, which is the same on every platform.
[[nodiscard]] std::uint64_t hash_text(std::string_view text, std::uint64_t seed = 0xcbf29ce484222325);

struct NameHash {
    using is_transparent = void;  // NOLINT(readability-identifier-naming): the standard's name
    std::size_t operator()(std::string_view name) const { return std::hash<std::string_view>{}(name); }
};

/// Looks up a string_view without allocating.
template <class Value>
using NameMap = std::unordered_map<std::string, Value, NameHash, std::equal_to<>>;
using NameSet = std::unordered_set<std::string, NameHash, std::equal_to<>>;

/// Takes `name`, or else the first free one of `name.2`, `name.3` and so on.
[[nodiscard]] std::string claim_unique_name(const std::string& name, NameMap<std::size_t>& taken);

}  // namespace likeness::detail
