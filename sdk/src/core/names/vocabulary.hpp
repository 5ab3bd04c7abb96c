#pragma once

#include <likeness/core/controls.hpp>

#include "core/names/words.hpp"
#include "core/support/name_map.hpp"

#include <span>

namespace likeness::detail {

enum class Opposition : std::uint8_t {
    sign,     // max/min: says only "more" or "less".
    quality,  // wide/narrow.
    weak,     // front/back: may as well name two places, so it counts only as a name's last word.
};

struct Opposite {
    std::string word;
    bool positive = false;  // The side that `word` is on.
    Opposition kind = Opposition::quality;
};

/// The built-in opposites, and a caller's.
class Vocabulary {
public:
    explicit Vocabulary(std::span<const OppositeWords> extra);

    [[nodiscard]] std::span<const Opposite> opposites_of(std::string_view word) const;
    [[nodiscard]] const NameSet& words() const { return words_; }

private:
    void add(std::string_view negative, std::string_view positive, Opposition kind);
    NameMap<std::vector<Opposite>> opposites_;
    NameSet words_;
};

/// The words that would make a family of alternatives with `word`, as "oval" does with "round".
[[nodiscard]] std::vector<std::string_view> relatives_of(std::string_view word);
/// True for a word of sex, age or ancestry. Two in a name place it in a grid of body types.
[[nodiscard]] bool is_demographic(std::string_view word);
/// True for the ARKit 52 and for visemes, however they are spelled or prefixed.
[[nodiscard]] bool is_tracker_name(std::span<const Word> words);

}  // namespace likeness::detail
