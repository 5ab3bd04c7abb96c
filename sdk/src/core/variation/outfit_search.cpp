#include "core/support/access.hpp"
#include "core/support/refusal.hpp"
#include "core/variation/bound_rules.hpp"

#include <algorithm>

namespace likeness::detail {
namespace {

/// Parts are settled in this order, so that the search seldom goes back.
enum class Urgency : std::uint8_t { locked, must_wear, may_wear, must_be_displaced };

struct Claim {
    std::uint32_t slot = 0;
    Urgency urgency = Urgency::may_wear;
    std::vector<std::uint32_t> options;  // The most wanted first.
    std::size_t tried = 0;
};

std::uint32_t choice_called(const PartSlot& slot, std::string_view name) {
    const auto found = std::ranges::find(slot.choices, name, &PartChoice::name);
    return found == slot.choices.end() ? no_index : static_cast<std::uint32_t>(found - slot.choices.begin());
}

Claim claim_for(const PartSlot& slot, const std::vector<bool>& allowed, ChoiceId wanted, bool locked) {
    const auto is_allowed = [&](std::uint32_t choice) { return choice != no_index && allowed[choice]; };
    const std::uint32_t none = choice_called(slot, no_choice);
    Claim claim{wanted.slot};
    if (locked) {
        claim.urgency = Urgency::locked;
    } else if (!is_allowed(none)) {
        claim.urgency = Urgency::must_wear;
    } else if (!slot.fallback.empty() && !is_allowed(choice_called(slot, slot.fallback))) {
        claim.urgency = Urgency::must_be_displaced;
    }
    const auto offer = [&](std::uint32_t choice) {
        if (is_allowed(choice) && (!locked || choice == wanted.choice)) {
            claim.options.push_back(choice);
        }
    };
    // What has lost its place comes off. What is forbidden gives way to the default.
    const std::array first{wanted.choice, is_allowed(wanted.choice) ? none : no_index,
                           choice_called(slot, slot.default_choice)};
    for (const std::uint32_t choice : first) {
        offer(std::ranges::count(claim.options, choice) == 0 ? choice : no_index);
    }
    for (std::uint32_t choice = 0; choice < slot.choices.size(); ++choice) {
        offer(std::ranges::count(first, choice) == 0 ? choice : no_index);
    }
    return claim;
}

}  // namespace

std::optional<std::vector<std::uint32_t>> find_outfit(const BoundRules& rules, std::span<const PartSlot> parts,
                                                      std::span<const ChoiceId> wanted, const Locks& locks) {
    std::vector<Claim> claims;
    for (const ChoiceId choice : wanted) {
        const PartSlot& slot = parts[choice.slot];
        claims.push_back(claim_for(slot, rules.choices[choice.slot], choice, locks.contains(slot.name)));
    }
    std::ranges::stable_sort(claims, {}, &Claim::urgency);
    std::vector<std::uint32_t> chosen(parts.size());
    const auto finds_room = [&](std::size_t depth, std::uint32_t choice) {
        return std::ranges::none_of(std::span(claims).first(depth), [&](const Claim& other) {
            return share_a_place(parts, {claims[depth].slot, choice}, {other.slot, chosen[other.slot]});
        });
    };
    // Such a puzzle can take for ever. One that needs so many returns is taken to have no answer.
    int returns_left = 2000;
    for (std::size_t depth = 0; returns_left > 0;) {
        if (depth == claims.size()) {
            std::vector<std::uint32_t> worn = chosen;
            take_fallbacks(parts, worn);
            if (std::ranges::all_of(claims,
                                    [&](const Claim& each) { return rules.choices[each.slot][worn[each.slot]]; })) {
                return worn;
            }
        } else if (Claim& claim = claims[depth]; claim.tried < claim.options.size()) {
            chosen[claim.slot] = claim.options[claim.tried++];
            depth += finds_room(depth, chosen[claim.slot]) ? 1 : 0;
            continue;
        } else {
            claim.tried = 0;
        }
        if (depth-- == 0) {
            break;
        }
        --returns_left;
    }
    return std::nullopt;
}

void wear_allowed(const BoundRules& rules, std::span<const ChoiceId> wanted, const Locks& locks, Appearance& look) {
    const auto parts = look.part_slots();
    const std::vector<std::uint32_t> outfit = find_outfit(rules, parts, wanted, locks).value_or(rules.outfit);
    for (const ChoiceId choice : wanted) {
        const PartSlot& slot = parts[choice.slot];
        const bool forbidden = !rules.choices[choice.slot][choice.choice];
        if (locks.contains(slot.name) && (forbidden || (outfit[choice.slot] != choice.choice &&
                                                        slot.choices[choice.choice].name != no_choice))) {
            rules.reject(rules.part_rules[choice.slot].line,
                         cat("part ", quote(slot.name), " is locked at ", quote(slot.choices[choice.choice].name),
                             forbidden ? ", which its rule leaves out" : ", which the rules leave no place for"));
        }
    }
    std::ranges::copy(outfit, Access::choices(look).begin());
}

}  // namespace likeness::detail
