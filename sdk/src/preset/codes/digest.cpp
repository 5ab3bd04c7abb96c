#include "core/sliders/appearance_slots.hpp"
#include "core/support/access.hpp"
#include "core/support/text.hpp"
#include "preset/codes/code_names.hpp"

#include <algorithm>
#include <bitset>

namespace likeness::detail {
namespace {

/// What one slider, colour or part adds to the digest.
struct Term {
    std::vector<std::uint16_t> hashes;  // Under its present name, then under each former one.
    bool old = false;                   // The code's model had it.
};

/// Lists that each grow at their own end.
enum TermList : std::uint8_t {
    macro_terms,
    target_terms,
    stated_color_terms,
    material_terms,
    part_terms,
    list_count
};

std::uint16_t short_hash(std::string_view text) {
    return static_cast<std::uint16_t>(name_hash(text));
}

std::vector<std::uint16_t> slider_hashes(const AppearanceParameter& parameter) {
    const auto hash = [](std::string_view target, float value) -> std::uint16_t {
        return value == 0 ? 0 : short_hash(cat(target, value));
    };
    const float value = parameter.default_value;
    std::vector<std::uint16_t> hashes{hash(parameter.positive, value)};
    if (parameter.negative.empty()) {
        for (const FormerName& former : parameter.formerly) {
            hashes.push_back(hash(parameter.positive.empty() ? "" : former.name,
                                  former.flipped ? parameter.min + parameter.max - value : value));
        }
    } else if (!parameter.formerly.empty()) {
        hashes.push_back(hash(parameter.negative, -value));
    }
    for (const FormerTarget& former : former_targets(parameter)) {
        hashes.push_back(hash(former.name, former.now == parameter.positive ? value : -value));
    }
    return hashes;
}

template <class Item>
std::vector<std::string> every_name(const Item& item) {
    std::vector<std::string> names{item.name};
    names.insert(names.end(), item.formerly.begin(), item.formerly.end());
    return names;
}

std::vector<std::uint16_t> slot_hashes(const std::vector<std::string>& names,
                                       const std::vector<std::string>& defaults) {
    constexpr std::uint64_t most_spellings = 64;
    const std::uint64_t spellings = std::uint64_t{names.size()} * defaults.size();
    std::vector<std::uint16_t> hashes;
    for (std::size_t i = 0; i < std::min(spellings, most_spellings); ++i) {
        hashes.push_back(short_hash(names[i / defaults.size()] + defaults[i % defaults.size()]));
    }
    return hashes;
}

std::array<std::vector<Term>, list_count> terms_of(const Appearance& appearance, const NamesInCode& used) {
    std::array<std::vector<Term>, list_count> lists;
    for (const AppearanceParameter& parameter : appearance.shapes().parameters()) {
        const NameSet& set = used.parameters_and_targets;
        const bool named = set.contains(parameter.name) || set.contains(parameter.negative) ||
                           set.contains(parameter.positive) || !parameter.formerly.empty();
        if (parameter.positive.empty()) {
            lists[macro_terms].push_back({slider_hashes(parameter), named});
        } else {
            // A default that was zero left no trace. Before a slider that still rests at zero, a change of
            // default is likelier than a new slider, and does change the look.
            lists[target_terms].push_back({slider_hashes(parameter), named || parameter.default_value == 0});
        }
    }
    // Add-ons come and go in any order, so they are no part of it.
    const AppearanceSlots& slots = Access::slots(appearance);
    for (std::size_t i = 0; i < slots.colors.size(); ++i) {
        if (const ColorSlot& slot = slots.colors[i]; !slots.added.colors.contains(slot.name)) {
            lists[i < slots.stated_colors ? stated_color_terms : material_terms].push_back(
                {slot_hashes(every_name(slot), {to_string(slot.default_color.value_or(Color{}))}),
                 used.colors.contains(slot.name)});
        }
    }
    for (const PartSlot& slot : slots.parts) {
        if (!slots.added.parts.contains(slot.name)) {
            const PartChoice& choice = *std::ranges::find(slot.choices, slot.default_choice, &PartChoice::name);
            lists[part_terms].push_back(
                {slot_hashes(every_name(slot), every_name(choice)), used.parts.contains(slot.name)});
        }
    }
    return lists;
}

using DigestSet = std::bitset<1U << 16U>;

/// Every sum of one of `digests` and one of the term's hashes.
DigestSet plus_term(const DigestSet& digests, const Term& term) {
    DigestSet sums;
    for (const std::uint16_t hash : term.hashes) {
        sums |= digests << hash | digests >> (digests.size() - hash);
    }
    return sums;
}

bool is_past_digest(std::uint16_t digest, const Appearance& appearance, const NamesInCode& used) {
    if (digest == defaults_digest(appearance)) {
        return true;
    }
    DigestSet possible(1);
    for (const std::vector<Term>& list : terms_of(appearance, used)) {
        // The list may have ended after any term from its last old one on.
        DigestSet ending_here = possible;
        for (const Term& term : list) {
            ending_here = plus_term(ending_here, term);
            if (term.old) {
                possible.reset();
            }
            possible |= ending_here;
        }
    }
    return possible[digest];
}

}  // namespace

/// A sum, so that it does not depend on order.
std::uint16_t defaults_digest(const Appearance& appearance) {
    std::uint32_t sum = 0;
    for (const std::vector<Term>& list : terms_of(appearance, {})) {
        for (const Term& term : list) {
            sum += term.hashes.front();
        }
    }
    return static_cast<std::uint16_t>(sum);
}

void warn_of_changed_model(std::uint16_t digest, const Appearance& appearance, const NamesInCode& used,
                           std::size_t unknown, Preset& preset) {
    if (!is_past_digest(digest, appearance, used)) {
        preset.warnings.emplace_back("the code was made on a model with other defaults, so the look may differ");
    }
    if (unknown > 0) {
        preset.warnings.push_back(cat(unknown, " of the code's values are for names that this model lacks"));
    }
}

}  // namespace likeness::detail
