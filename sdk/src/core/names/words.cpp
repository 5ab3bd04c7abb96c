#include "core/names/words.hpp"

#include "core/support/quoting.hpp"

#include <algorithm>

namespace likeness::detail {
namespace {

enum class Letter : std::uint8_t { separator, lower, upper, digit, ideograph };

/// Accented Latin, Greek and Cyrillic letters, which take two bytes, continue a word like lower case.
Letter letter_at(std::string_view name, std::size_t at) {
    if (at >= name.size()) {
        return Letter::separator;
    }
    const auto byte = static_cast<unsigned char>(name[at]);
    if (byte >= 0xE0) {
        return Letter::ideograph;
    }
    if (byte >= 0x80 || (byte >= 'a' && byte <= 'z')) {
        return Letter::lower;
    }
    if (byte >= 'A' && byte <= 'Z') {
        return Letter::upper;
    }
    return byte >= '0' && byte <= '9' ? Letter::digit : Letter::separator;
}

bool is_sign_at(std::string_view name, std::size_t at) {
    if (name[at] != '+' && name[at] != '-') {
        return false;
    }
    const bool ends_name = name.find_first_not_of(" )]", at + 1) == std::string_view::npos;
    const bool spaced_dash = at > 0 && name[at - 1] == ' ' && !ends_name;
    return name[at] == '+' || at == 0 || ends_name ||
           (letter_at(name, at + 1) == Letter::separator && !spaced_dash);
}

std::size_t end_of_ideographs(std::string_view name, std::size_t begin, const NameSet& compounds) {
    constexpr std::size_t longest_compound = 18;
    for (std::size_t length = std::min(longest_compound, name.size() - begin); length > 3; --length) {
        if (compounds.contains(name.substr(begin, length))) {
            return begin + length;
        }
    }
    return begin + std::max<std::size_t>(1, utf8_length(name.substr(begin)));
}

std::size_t end_of_word(std::string_view name, std::size_t begin) {
    const auto run_end = [&](std::size_t at, Letter kind) {
        while (letter_at(name, at) == kind) {
            ++at;
        }
        return at;
    };
    const Letter first = letter_at(name, begin);
    const std::size_t end = run_end(begin, first);
    if (first != Letter::upper || letter_at(name, end) != Letter::lower) {
        return end;
    }
    // "PHMNose" is "PHM" and "Nose".
    return end - begin > 1 ? end - 1 : run_end(end, Letter::lower);
}

}  // namespace

std::vector<Word> split_words(std::string_view name, const NameSet& compounds) {
    std::vector<Word> words;
    for (std::size_t begin = 0; begin < name.size();) {
        const Letter first = letter_at(name, begin);
        std::size_t end = begin + 1;
        if (first == Letter::ideograph) {
            end = end_of_ideographs(name, begin, compounds);
        } else if (first != Letter::separator) {
            end = end_of_word(name, begin);
        }
        if (first != Letter::separator || is_sign_at(name, begin)) {
            words.push_back({lowercase(name.substr(begin, end - begin)), begin, end});
        }
        begin = end;
    }
    return words;
}

bool is_listed(std::string_view list, std::string_view word) {
    for (std::size_t at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) {
            return true;
        }
    }
    return false;
}

std::string_view spell_out_side(std::string_view word) {
    if (is_listed("l lf lt lft 左", word)) {
        return "left";
    }
    return is_listed("r rt rgt 右", word) ? "right" : word;
}

bool is_side(std::string_view word) {
    return is_listed("left right", spell_out_side(word));
}

}  // namespace likeness::detail
