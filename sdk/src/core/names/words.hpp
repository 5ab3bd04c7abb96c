#pragma once

#include "core/support/name_map.hpp"
#include "core/support/text.hpp"

#include <span>

namespace likeness::detail {

/// One word of a name, and the bytes of the name that it came from.
struct Word {
    std::string text;  // In lower case.
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// Splits at separators, camelCase and digits. A "+" or "-" that joins no two words is a word itself.
/// Chinese and Japanese have no separators, so there each character is a word, unless it starts one of
/// `compounds`.
[[nodiscard]] std::vector<Word> split_words(std::string_view name, const NameSet& compounds = {});

/// True if `word` is in a list of words with a space between each two.
[[nodiscard]] bool is_listed(std::string_view list, std::string_view word);

/// "left" or "right" for any spelling of a side, else the word itself.
[[nodiscard]] std::string_view spell_out_side(std::string_view word);
[[nodiscard]] bool is_side(std::string_view word);

}  // namespace likeness::detail
