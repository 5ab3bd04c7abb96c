#include "core/sliders/part_rules.hpp"

#include "core/support/access.hpp"
#include "core/support/name_map.hpp"

#include <algorithm>

namespace likeness::detail {
namespace {

std::uint32_t find_choice(const PartSlot& slot, std::string_view name) {
    return static_cast<std::uint32_t>(std::ranges::find(slot.choices, name, &PartChoice::name) -
                                      slot.choices.begin());
}

bool finds_room(std::span<const PartSlot> parts, ChoiceId wanted, std::span<const std::uint32_t> chosen) {
    for (std::uint32_t slot = 0; slot < parts.size(); ++slot) {
        if (slot != wanted.slot && share_a_place(parts, wanted, {slot, chosen[slot]})) {
            return false;
        }
    }
    return true;
}

}  // namespace

bool share_a_place(std::span<const PartSlot> parts, ChoiceId first, ChoiceId second) {
    const PartChoice& one = parts[first.slot].choices[first.choice];
    const PartChoice& other = parts[second.slot].choices[second.choice];
    if ((one.occupies.empty() && other.occupies.empty()) || one.name == no_choice || other.name == no_choice) {
        return false;
    }
    const auto is_taken = [&](const std::string& place) {
        return place == parts[second.slot].name || std::ranges::count(other.occupies, place) > 0;
    };
    return is_taken(parts[first.slot].name) || std::ranges::any_of(one.occupies, is_taken);
}

void add_empty_choices(std::vector<PartSlot>& parts) {
    NameMap<std::vector<PartSlot*>> claims;  // By place.
    for (PartSlot& slot : parts) {
        claims[slot.name].push_back(&slot);
        for (const PartChoice& choice : slot.choices) {
            for (const std::string& place : choice.occupies) {
                if (auto& slots = claims[place]; slots.empty() || slots.back() != &slot) {
                    slots.push_back(&slot);
                }
            }
        }
    }
    for (const auto& [place, slots] : claims) {
        for (PartSlot* slot : slots) {
            if (slots.size() > 1 && find_choice(*slot, no_choice) == slot->choices.size()) {
                slot->choices.push_back({.name = std::string(no_choice), .odds = 0});
            }
        }
    }
}

void choose(std::span<const PartSlot> parts, ChoiceId wanted, std::span<std::uint32_t> chosen) {
    chosen[wanted.slot] = wanted.choice;
    for (std::uint32_t slot = 0; slot < parts.size(); ++slot) {
        if (slot != wanted.slot && share_a_place(parts, wanted, {slot, chosen[slot]})) {
            chosen[slot] = find_choice(parts[slot], no_choice);
        }
    }
}

void take_fallbacks(std::span<const PartSlot> parts, std::span<std::uint32_t> chosen) {
    for (std::uint32_t slot = 0; slot < parts.size(); ++slot) {
        if (!parts[slot].fallback.empty() && parts[slot].choices[chosen[slot]].name == no_choice) {
            const std::uint32_t fallback = find_choice(parts[slot], parts[slot].fallback);
            chosen[slot] = finds_room(parts, {slot, fallback}, chosen) ? fallback : chosen[slot];
        }
    }
}

void wear_first_come(std::span<const ChoiceId> wanted, Appearance& appearance) {
    const auto parts = appearance.part_slots();
    std::vector<ChoiceId> worn;
    for (const ChoiceId choice : wanted) {
        const bool fits =
            std::ranges::none_of(worn, [&](ChoiceId other) { return share_a_place(parts, choice, other); });
        worn.push_back({choice.slot, fits ? choice.choice : find_choice(parts[choice.slot], no_choice)});
    }
    for (const ChoiceId choice : worn) {
        choose(parts, choice, Access::choices(appearance));
    }
    take_fallbacks(parts, Access::choices(appearance));
}

bool is_displaced(const Appearance& appearance, std::string_view part) {
    const auto parts = appearance.part_slots();
    const auto slot = static_cast<std::uint32_t>(std::ranges::find(parts, part, &PartSlot::name) - parts.begin());
    const auto chosen = Access::choices(appearance);
    if (parts[slot].choices[chosen[slot]].name != no_choice) {
        return false;
    }
    for (std::uint32_t choice = 0; choice < parts[slot].choices.size(); ++choice) {
        if (!finds_room(parts, {slot, choice}, chosen)) {
            return true;
        }
    }
    return false;
}

}  // namespace likeness::detail
