#include "panel_guard.hpp"

#include <algorithm>

namespace likeness::detail {
namespace {

template <class Item>
std::size_t place_among(std::span<const Item> items, const Item& item) {
    return static_cast<std::size_t>(&item - items.data());
}

}  // namespace

bool PanelGuard::has_layout_of(const Appearance& look) const {
    const auto same = [](auto first, auto second) {
        return first.data() == second.data() && first.size() == second.size();
    };
    return same(look.shapes().parameters(), defaults_.shapes().parameters()) &&
           same(look.part_slots(), defaults_.part_slots()) && same(look.color_slots(), defaults_.color_slots());
}

Result<void> PanelGuard::update(const PanelOptions& options, const Appearance& look) {
    active_ = options.rules || options.withheld;
    const bool new_model = !bound_ || !has_layout_of(look);
    if (new_model) {
        bound_ = false;
        defaults_ = look;
        defaults_.reset();
    }
    if (new_model && active_) {
        rules_ = options.rules.value_or(Rules());
        Result<Allowed> allowed = allowed_by(rules_, look);
        if (!allowed) {
            return tl::unexpected(allowed.error());
        }
        allowed_ = std::move(*allowed);
    }
    const bool outdated = active_ && (ask_what_is_withheld(options) || new_model);
    Result<void> joined = outdated ? join_rules(look) : Result<void>();
    bound_ = joined.has_value();
    return joined;
}

bool PanelGuard::ask_what_is_withheld(const PanelOptions& options) {
    const auto slots = defaults_.part_slots();
    bool changed = false;
    withheld_.resize(slots.size());
    for (std::size_t part = 0; part < slots.size(); ++part) {
        withheld_[part].resize(slots[part].choices.size());
        for (std::size_t choice = 0; choice < withheld_[part].size(); ++choice) {
            const std::string& name = slots[part].choices[choice].name;
            const bool asked = options.withheld && name != no_choice && allowed_.choices[part][choice];
            std::string reason = asked ? options.withheld(slots[part].name, name) : std::string();
            changed |= reason.empty() != withheld_[part][choice].empty();
            withheld_[part][choice] = std::move(reason);
        }
    }
    return changed;
}

Result<void> PanelGuard::join_rules(const Appearance& look) {
    last_allowed_.reset();
    rules_.parts.clear();
    for (const PartSlot& slot : look.part_slots()) {
        const auto offered = [&](const PartChoice& choice) { return offers(slot, choice); };
        ChoiceRule rule{.name = slot.name, .keeps_odds = std::ranges::all_of(slot.choices, offered)};
        for (const PartChoice& choice : slot.choices) {
            if (offers(slot, choice) && withheld(slot, choice).empty()) {
                rule.choices.push_back(choice.name);
            }
        }
        // A part must have some choice, so where all are withheld it stays as it is.
        if (rule.choices.empty()) {
            rule.choices.push_back((*look.part(slot.name))->name);
        }
        if (rule.choices.size() < slot.choices.size()) {
            rules_.parts.push_back(std::move(rule));
        }
    }
    defaults_.reset();
    return sanitize(defaults_, rules_).map([](const auto& /*changes*/) {});
}

glm::vec2 PanelGuard::range(const AppearanceParameter& parameter) const {
    return active_ ? allowed_.ranges[place_among(defaults_.shapes().parameters(), parameter)]
                   : glm::vec2(parameter.min, parameter.max);
}

float PanelGuard::clamped(const AppearanceParameter& parameter, float value) const {
    return active_ ? std::clamp(value, range(parameter).x, range(parameter).y) : value;
}

bool PanelGuard::is_fixed(const AppearanceParameter& parameter) const {
    return active_ && range(parameter).x == range(parameter).y;
}

bool PanelGuard::offers(const PartSlot& slot, const PartChoice& choice) const {
    return !active_ ||
           allowed_
               .choices[place_among(defaults_.part_slots(), slot)][place_among<PartChoice>(slot.choices, choice)];
}

std::string_view PanelGuard::withheld(const PartSlot& slot, const PartChoice& choice) const {
    if (!active_) {
        return {};
    }
    return withheld_[place_among(defaults_.part_slots(), slot)][place_among<PartChoice>(slot.choices, choice)];
}

std::span<const Color> PanelGuard::colors(const ColorSlot& slot) const {
    if (!active_) {
        return {};
    }
    return allowed_.colors[place_among(defaults_.color_slots(), slot)];
}

std::optional<Appearance> PanelGuard::correction(const Appearance& look) {
    if (!active_ || (last_allowed_ && last_allowed_->same_values(look))) {
        return std::nullopt;
    }
    last_allowed_ = look;
    if (!sanitize(*last_allowed_, rules_)) {
        last_allowed_ = defaults_;
    }
    return last_allowed_->same_values(look) ? std::nullopt : last_allowed_;
}

std::optional<Appearance> PanelGuard::built_round(Appearance look, const PartSlot& slot) const {
    Rules pinned = rules_;
    std::erase_if(pinned.parts, [&](const ChoiceRule& rule) { return rule.name == slot.name; });
    pinned.parts.push_back({slot.name, {(*look.part(slot.name))->name}});
    return sanitize(look, pinned) ? std::optional(std::move(look)) : std::nullopt;
}

}  // namespace likeness::detail
