#include "core/support/quoting.hpp"

#include "core/support/text.hpp"

namespace likeness::detail {

std::size_t utf8_length(std::string_view text) {
    const auto byte = [&](std::size_t i) { return i < text.size() ? static_cast<unsigned char>(text[i]) : 0U; };
    const unsigned lead = byte(0);
    if (lead < 0x80) {
        return text.empty() ? 0 : 1;
    }
    const bool overlong = lead < 0xC2 || (lead == 0xE0 && byte(1) < 0xA0) || (lead == 0xF0 && byte(1) < 0x90);
    const bool surrogate = lead == 0xED && byte(1) > 0x9F;
    if (overlong || surrogate || lead > 0xF4 || (lead == 0xF4 && byte(1) > 0x8F)) {
        return 0;
    }
    const std::size_t length = 2U + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
    for (std::size_t i = 1; i < length; ++i) {
        if ((byte(i) & 0xC0U) != 0x80) {
            return 0;
        }
    }
    return length;
}

void append_utf8(std::string& text, std::uint32_t code_point) {
    constexpr std::array<std::uint32_t, 4> leads{0, 0xC0, 0xE0, 0xF0};
    unsigned rest = 0;
    for (const std::uint32_t bound : {0x80U, 0x800U, 0x10000U}) {
        rest += code_point >= bound ? 1 : 0;
    }
    text += static_cast<char>(leads[rest] | (code_point >> (6 * rest)));
    while (rest-- > 0) {
        text += static_cast<char>(0x80U | ((code_point >> (6 * rest)) & 0x3FU));
    }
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
