#include "core/sliders/appearance_slots.hpp"
#include "core/sliders/parameter_table.hpp"
#include "core/support/access.hpp"
#include "core/support/refusal.hpp"
#include "core/variation/bound_rules.hpp"

#include <algorithm>
#include <cmath>

namespace likeness {
using namespace detail;

namespace {

constexpr double sum_tolerance = 1e-5;

/// On every node. True for an empty name.
bool is_untouched(const MorphWeights& weights, const std::string& target) {
    return std::ranges::all_of(weights.bindings(target), [&](const TargetBinding& binding) {
        return weights.of_node(binding.node)[binding.index] == binding.initial;
    });
}

/// False for a pair with both halves on, or one below zero.
bool slider_can_make(const MorphWeights& weights, const AppearanceParameter& parameter) {
    return parameter.negative.empty() ||
           (is_untouched(weights, parameter.negative) && is_untouched(weights, parameter.positive)) ||
           std::min(*weights.get(parameter.negative), *weights.get(parameter.positive)) == 0;
}

void sanitize_sliders(const BoundRules& rules, MorphShapes& shapes, std::vector<std::string>& changes) {
    const ParameterTable& table = Access::parameters(shapes);
    std::vector<float> values;
    for (std::size_t index = 0; index < table.names.size(); ++index) {
        values.push_back(std::clamp(*shapes.get(table.names[index]), rules.ranges[index].x, rules.ranges[index].y));
    }
    for (const std::vector<std::uint32_t>& members : table.sums) {
        fit_sum(rules, members, values);
    }
    std::vector<bool> sums_changed(table.sums.size());
    std::vector<bool> changed(values.size());
    for (std::size_t index = 0; index < values.size(); ++index) {
        const AppearanceParameter& parameter = table.parameters[index];
        const float was = *shapes.get(parameter.name);
        if (!slider_can_make(shapes.weights(), parameter)) {
            changes.push_back(cat("targets ", quote(parameter.negative), " and ", quote(parameter.positive),
                                  " were at ", *shapes.weights().get(parameter.negative), " and ",
                                  *shapes.weights().get(parameter.positive), ", which no slider makes; slider ",
                                  quote(parameter.name), " is now ", values[index]));
        } else if (was != values[index]) {
            changes.push_back(cat("slider ", quote(parameter.name), " was ", was, ", and is now ", values[index]));
        } else {
            continue;
        }
        changed[index] = true;
        if (const std::uint32_t sum = table.sources[index].sum; sum != no_index) {
            sums_changed[sum] = true;
        }
    }
    // A set is given whole, or its other members would move to make up the sum.
    std::vector<NamedValue> settings;
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (const std::uint32_t sum = table.sources[index].sum;
            changed[index] || (sum != no_index && sums_changed[sum])) {
            settings.push_back({table.names[index], values[index]});
        }
    }
    require(shapes.set_all(settings));
}

void clear_raw_weights(MorphShapes& shapes, std::vector<std::string>& changes) {
    MorphWeights& weights = shapes.weights();
    for (const std::string& target : weights.names()) {
        if (shapes.is_driven(target) && !is_untouched(weights, target)) {
            changes.push_back(cat("target ", quote(target), " was at ", *weights.get(target),
                                  ", but has no slider; it is cleared"));
            require(weights.reset(target));
        }
    }
}

void sanitize_colors(const BoundRules& rules, Appearance& look, std::vector<std::string>& changes) {
    const Appearance before = look;
    const auto slots = look.color_slots();
    for (std::size_t slot = 0; slot < slots.size(); ++slot) {
        if (const Color color = *look.color(slots[slot].name); !rules.allows(slot, color)) {
            recolor(rules, slot, nearest_color(rules.colors[slot], color), {}, look);
        }
    }
    for (const ColorSlot& slot : slots) {
        if (*before.color(slot.name) != *look.color(slot.name)) {
            changes.push_back(cat("colour ", quote(slot.name), " was ", to_string(*before.color(slot.name)),
                                  ", and is now ", to_string(*look.color(slot.name))));
        }
    }
}

void sanitize_parts(const BoundRules& rules, Appearance& look, std::vector<std::string>& changes) {
    std::vector<ChoiceId> worn;
    for (const std::uint32_t choice : Access::choices(look)) {
        worn.push_back({static_cast<std::uint32_t>(worn.size()), choice});
    }
    if (std::ranges::all_of(worn, [&](ChoiceId each) { return rules.choices[each.slot][each.choice]; })) {
        return;
    }
    wear_allowed(rules, worn, {}, look);
    for (const auto [index, choice] : worn) {
        const PartSlot& slot = look.part_slots()[index];
        if (const std::uint32_t now = Access::choices(look)[index]; now != choice) {
            changes.push_back(cat("part ", quote(slot.name), " was ", quote(slot.choices[choice].name),
                                  ", and is now ", quote(slot.choices[now].name)));
        }
    }
}

}  // namespace

void detail::fit_sum(const BoundRules& rules, std::span<const std::uint32_t> members, std::vector<float>& values) {
    const auto shifted = [&](std::uint32_t member, double shift) {
        return std::clamp<double>(values[member] + shift, rules.ranges[member].x, rules.ranges[member].y);
    };
    const auto total = [&](double shift) {
        double sum = 0;
        for (const std::uint32_t member : members) {
            sum += shifted(member, shift);
        }
        return sum;
    };
    double low = 0;
    for (const std::uint32_t member : members) {
        values[member] = static_cast<float>(shifted(member, 0));
        low = std::min(low, double{rules.ranges[member].x} - rules.ranges[member].y);
    }
    if (std::abs(total(0) - 1) <= sum_tolerance) {
        return;
    }
    double high = -low;
    for (int halving = 0; halving < 60; ++halving) {
        const double middle = (low + high) / 2;
        (total(middle) < 1 ? low : high) = middle;
    }
    for (const std::uint32_t member : members) {
        values[member] = static_cast<float>(shifted(member, high));
    }
}

void detail::recolor(const BoundRules& rules, std::size_t slot, Color color, const Locks& locks, Appearance& look) {
    const auto slots = look.color_slots();
    const ColorSlot& leader = slots[slot];
    const Color was = *look.color(leader.name);
    require(look.set_color(leader.name, color));
    for (std::size_t index = 0; index < slots.size(); ++index) {
        const ColorSlot& other = slots[index];
        if ((other.follows == leader.name || other.same_as == leader.name) && !rules.color_rules[index].ruled &&
            !locks.contains(other.name) && *look.color(other.name) == following_color(other, leader, was)) {
            require(look.set_color(other.name, following_color(other, leader, color)));
        }
    }
}

Color detail::nearest_color(std::span<const Color> colors, Color color) {
    return std::ranges::min(colors, {}, [&](Color other) {
        const glm::ivec3 apart(other.red - color.red, other.green - color.green, other.blue - color.blue);
        return 3 * apart.r * apart.r + 4 * apart.g * apart.g + 2 * apart.b * apart.b;
    });
}

std::vector<std::string> detail::bring_inside(const BoundRules& rules, Appearance& look) {
    std::vector<std::string> changes;
    sanitize_sliders(rules, look.shapes(), changes);
    clear_raw_weights(look.shapes(), changes);
    sanitize_colors(rules, look, changes);
    sanitize_parts(rules, look, changes);
    return changes;
}

Result<std::vector<std::string>> sanitize(Appearance& look, const Rules& rules) {
    return guarded([&] {
        Appearance next = look;
        std::vector<std::string> changes = bring_inside(BoundRules(rules, look), next);
        look = std::move(next);
        return changes;
    });
}

}  // namespace likeness
