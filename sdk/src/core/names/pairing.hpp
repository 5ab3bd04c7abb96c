#pragma once

#include <likeness/core/controls.hpp>

#include <span>

namespace likeness::detail {

struct NamePair {
    std::uint32_t negative = 0;  // Indices into the list of names.
    std::uint32_t positive = 0;
    std::string negative_word;  // As the names spell them.
    std::string positive_word;
    std::string stem;       // The name less the word and one separator.
    std::string long_name;  // With both words in place.
    std::string name;       // The stem where that is unique, else the long name.
};

/// Finds the opposed pairs among distinct names, whatever their order. docs/pairing.md has the rules.
[[nodiscard]] std::vector<NamePair> find_pairs(std::span<const std::string> names,
                                               std::span<const OppositeWords> extra_opposites = {});

}  // namespace likeness::detail
