#include "preset/json/typed_text.hpp"

#include "core/support/numbers.hpp"
#include "core/support/refusal.hpp"

#include <utf8.h>

#include <algorithm>

namespace likeness::detail {
namespace {

constexpr std::string_view no_break_space = "\xC2\xA0";
constexpr std::string_view minus_sign = "\xE2\x88\x92";

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

std::string decode_utf16(std::string_view bytes, bool big_endian) {
    std::u16string units(bytes.size() / 2, u'\0');
    for (std::size_t i = 0; i < units.size(); ++i) {
        const auto high = static_cast<unsigned char>(bytes[2 * i + (big_endian ? 0 : 1)]);
        const auto low = static_cast<unsigned char>(bytes[2 * i + (big_endian ? 1 : 0)]);
        units[i] = static_cast<char16_t>(high << 8U | low);
    }
    if (bytes.size() % 2 != 0) {
        malformed("it looks like UTF-16 text, but ends in the middle of a character");
    }
    try {
        return utf8::utf16to8(units);
    } catch (const utf8::invalid_utf16&) {
        malformed("it looks like UTF-16 text, but holds half a character; save the file as UTF-8");
    }
}

/// Returns the offset past a comment that starts at `at`, or `at` if none does.
std::size_t end_of_comment(std::string_view text, std::size_t at) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("//") || rest.starts_with('#')) {
        return std::min(text.find('\n', at), text.size());
    }
    if (!rest.starts_with("/*")) {
        return at;
    }
    const std::size_t close = text.find("*/", at + 2);
    if (close == std::string_view::npos) {
        malformed("line ", line_at(text, at), ": this comment is never closed with */");
    }
    return close + 2;
}

void append_number_character(std::string& json, std::string_view text, std::size_t at) {
    const char before = json.empty() ? ' ' : json.back();
    const bool digit_follows = at + 1 < text.size() && is_digit(text[at + 1]);
    if (text[at] == '.') {
        json += is_digit(before) || !digit_follows ? "." : "0.";
        json += is_digit(before) && !digit_follows ? "0" : "";
    } else if (before == 'e' || before == 'E' || before == '-' || is_digit(before) ||
               text.substr(at).starts_with("+-")) {
        json += '+';
    }
}

}  // namespace

void refuse_if_side_file(std::string_view bytes) {
    using namespace std::string_view_literals;
    if (bytes.starts_with("\0\5\26\7"sv)) {  // AppleDouble, in RFC 1740.
        refuse(ErrorCode::unsupported, "it is a macOS side file; the real one has the same name without \"._\"");
    }
}

std::string decode_text(std::string_view bytes) {
    refuse_if_side_file(bytes);
    const bool wide = bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0');
    std::string converted;
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") || wide) {
        converted = decode_utf16(bytes, bytes[0] == '\xFE' || bytes[0] == '\0');
        bytes = converted;
    }
    while (bytes.starts_with("\xEF\xBB\xBF")) {
        bytes.remove_prefix(3);
    }
    const std::size_t first_fault = std::min(utf8::find_invalid(bytes), bytes.find('\0'));
    const std::string_view sound = bytes.substr(0, first_fault);
    std::string text;
    text.reserve(sound.size());
    for (std::size_t at = 0; at < sound.size(); ++at) {
        if (!sound.substr(at).starts_with("\r\n")) {
            text += sound[at] == '\r' ? '\n' : sound[at];
        }
    }
    if (first_fault != std::string_view::npos) {
        malformed("line ", line_at(text, text.size()),
                  ": this is not UTF-8 or UTF-16 text; save the file as UTF-8");
    }
    return text;
}

std::size_t end_of_json_string(std::string_view text, std::size_t quote) {
    for (std::size_t at = text.find('"', quote + 1); at != std::string_view::npos; at = text.find('"', at + 1)) {
        if ((at - 1 - text.find_last_not_of('\\', at - 1)) % 2 == 0) {
            return at + 1;
        }
    }
    return text.size();
}

std::string tidy_json(std::string_view text) {
    std::string json;
    std::size_t open_comma = std::string::npos;
    for (std::size_t at = 0; at < text.size();) {
        const std::string_view rest = text.substr(at);
        const char letter = rest[0];
        if (const std::size_t end = end_of_comment(text, at); end != at) {
            json.append(static_cast<std::size_t>(std::count(&text[at], &text[end - 1] + 1, '\n')), '\n') += ' ';
            at = end;
            continue;
        }
        if (rest.starts_with(no_break_space) || letter == ' ' || letter == '\t' || letter == '\n') {
            json += letter == '\n' ? '\n' : ' ';
            at += utf8_length(rest);
            continue;
        }
        if ((letter == '}' || letter == ']') && open_comma != std::string::npos) {
            json[open_comma] = ' ';
        }
        open_comma = letter == ',' ? json.size() : std::string::npos;
        const std::size_t length =
            letter == '"' ? end_of_json_string(text, at) - at : std::max<std::size_t>(1, utf8_length(rest));
        if (letter == '+' || letter == '.') {
            append_number_character(json, text, at);
        } else {
            json += rest.starts_with(minus_sign) ? "-" : rest.substr(0, length);
        }
        at += length;
    }
    return json;
}

std::optional<double> parse_typed_number(std::string_view text) {
    std::string number(trim(text));
    if (number.starts_with(minus_sign)) {
        number.replace(0, minus_sign.size(), "-");
    }
    if (const std::size_t comma = number.find(','); comma != std::string::npos) {
        if (number.size() == comma + 4 && number.find_first_of("123456789") < comma) {
            return std::nullopt;
        }
        number[comma] = '.';
    }
    return parse_number(number);
}

std::size_t line_at(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    return 1 + static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n'));
}

}  // namespace likeness::detail
