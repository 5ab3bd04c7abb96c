#include "core/support/quoting.hpp"

#include "core/support/text.hpp"

#include <utf8.h>

#include <algorithm>

namespace likeness::detail {

std::size_t utf8_length(std::string_view text) {
    constexpr std::size_t longest_sequence = 4;
    const char* const start = text.data();
    const char* const valid_end = utf8::find_invalid(start, start + std::min(text.size(), longest_sequence));
    const char* next = start;
    if (valid_end != start) {
        utf8::unchecked::next(next);
    }
    return static_cast<std::size_t>(next - start);
}

std::string printable(std::string_view text) {
    constexpr std::string_view hex = "0123456789abcdef";
    std::string shown;
    while (!text.empty()) {
        const auto lead = static_cast<unsigned char>(text[0]);
        const std::size_t length = utf8_length(text);
        const bool c1_control = length == 2 && lead == 0xC2 && static_cast<unsigned char>(text[1]) < 0xA0;
        if (length == 0 || lead < 0x20 || lead == 0x7F || c1_control) {
            shown += cat("\\x", hex[lead >> 4U], hex[lead & 15U]);
            text.remove_prefix(1);
        } else {
            shown += text.substr(0, length);
            text.remove_prefix(length);
        }
    }
    return shown;
}

std::string quote(std::string_view name) {
    constexpr std::size_t longest = 120;
    return cat('"', printable(name.substr(0, longest)), name.size() > longest ? "...\"" : "\"");
}

std::string quote_list(std::span<const std::string> names, std::string_view last_separator) {
    std::string list;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) {
            list += i + 1 == names.size() ? last_separator : ", ";
        }
        list += quote(names[i]);
    }
    return list;
}

}  // namespace likeness::detail
