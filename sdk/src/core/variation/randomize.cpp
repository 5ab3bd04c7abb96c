#include <likeness/core/variation.hpp>

#include "core/edit/levers.hpp"
#include "core/sliders/appearance_slots.hpp"
#include "core/sliders/parameter_table.hpp"
#include "core/sliders/part_rules.hpp"
#include "core/support/access.hpp"
#include "core/support/refusal.hpp"
#include "core/variation/bound_rules.hpp"
#include "core/variation/dice.hpp"

#include <algorithm>
#include <cmath>

namespace likeness {
using namespace detail;

namespace {

/// Draws evenly, and keeps a draw as often as its odds say.
float value_by_odds(const AppearanceParameter& parameter, Dice& dice) {
    const glm::vec2 likeliest = std::ranges::max(parameter.odds, {}, [](glm::vec2 point) { return point.y; });
    for (int tries = 0; tries < 200; ++tries) {
        const float value = dice.between(parameter.random->x, parameter.random->y);
        if (dice.uniform() * likeliest.y < evaluate_curve(parameter.odds, value)) {
            return value;
        }
    }
    return std::clamp(likeliest.x, parameter.random->x, parameter.random->y);
}

float plausible_value(const AppearanceParameter& parameter, Dice& dice) {
    if (parameter.random && !parameter.odds.empty()) {
        return value_by_odds(parameter, dice);
    }
    if (parameter.random) {
        return parameter.random->x + (parameter.random->y - parameter.random->x) * dice.uniform();
    }
    constexpr float reach = 0.7F;
    const float draw = dice.bell() * reach;
    // Lone targets are often alternatives, such as head shapes, which must not all come on at once.
    const bool lone = parameter.negative.empty() && !parameter.positive.empty();
    if (lone && dice.uniform() > 0.25F) {
        return parameter.default_value;
    }
    return parameter.default_value + draw * (lone ? 1 : (parameter.max - parameter.min) / 2);
}

bool is_passed_over(const AppearanceParameter& parameter, const ValueSource& source) {
    const bool needs_range = parameter.hidden || parameter.lopsided || source.only_paints;
    return parameter.expression || (needs_range && !parameter.random);
}

class SliderRoller {
public:
    SliderRoller(MorphShapes& shapes, const RandomOptions& options, const BoundRules& rules)
        : shapes_(shapes), table_(Access::parameters(shapes)), options_(options), rules_(rules) {}

    void roll() {
        std::vector<bool> done(table_.names.size());
        for (const std::vector<std::uint32_t>& members : table_.sums) {
            if (std::ranges::any_of(members, [&](std::uint32_t each) { return rules_.slider_rules[each].ruled; })) {
                roll_ruled_sum(members);
                std::ranges::for_each(members, [&](std::uint32_t each) { done[each] = true; });
            }
        }
        for (std::size_t index = 0; index < done.size(); ++index) {
            if (done[index]) {
                continue;
            }
            if (rules_.slider_rules[index].ruled || rules_.slider_rules[twin_of(index)].ruled) {
                roll_ruled(index);
            } else if (is_rolled(index) && !is_passed_over(table_.parameters[index], table_.sources[index])) {
                roll_free(index);
            }
        }
        require(shapes_.set_all(values_));
    }

private:
    [[nodiscard]] float now(std::size_t index) const { return *shapes_.get(table_.names[index]); }

    [[nodiscard]] std::size_t twin_of(std::size_t index) const {
        const std::string& mirror = table_.parameters[index].mirror;
        return mirror.empty() ? index : table_.by_name.at(mirror);
    }

    [[nodiscard]] bool is_locked(std::size_t index) const {
        return is_held(shapes_, options_.locks, table_.parameters[index], true);
    }

    [[nodiscard]] bool is_rolled(std::size_t index) const {
        return options_.strength > 0 && !is_locked(index) &&
               (options_.group.empty() || table_.parameters[index].group == options_.group);
    }

    void check_lock(std::size_t index) const {
        if (rules_.slider_rules[index].ruled && is_locked(index) && !rules_.allows(index, now(index))) {
            rules_.reject(
                rules_.slider_rules[index].line,
                cat("slider ", quote(table_.names[index]), " is locked at ", now(index), ", outside its range"));
        }
    }

    void roll_free(std::size_t index) {
        const AppearanceParameter& parameter = table_.parameters[index];
        const AppearanceParameter& leader = leading_twin(shapes_, parameter);
        Dice dice(options_, leader.name);
        float goal = plausible_value(leader, dice);
        if (table_.sources[index].sum != no_index) {
            goal *= goal * goal;  // One member should usually lead, or everyone would be the average.
        }
        const float start = now(index);
        const float value = options_.strength == 1 ? goal : start + (goal - start) * options_.strength;
        // A gentle roll may stay beyond the range where it started there.
        const float lowest = options_.strength < 1 ? std::min(parameter.min, start) : parameter.min;
        const float highest = options_.strength < 1 ? std::max(parameter.max, start) : parameter.max;
        values_.push_back({parameter.name, std::clamp(value, lowest, highest)});
    }

    /// Exaggerating would pile values on the ends of their ranges.
    [[nodiscard]] float towards(float start, float goal, glm::vec2 range) const {
        return options_.strength >= 1 ? goal
                                      : std::clamp(start + (goal - start) * options_.strength, range.x, range.y);
    }

    /// A slider that a rule names spreads evenly. A glob only fences in what is plausible anyway.
    void roll_ruled(std::size_t index) {
        check_lock(index);
        const AppearanceParameter& parameter = table_.parameters[index];
        const std::size_t twin = twin_of(index);
        glm::vec2 range = rules_.ranges[index];
        if (const glm::vec2 other = rules_.ranges[twin];
            other.x <= range.y && other.y >= range.x && !parameter.expression) {
            range = {std::max(range.x, other.x), std::min(range.y, other.y)};
        }
        const bool named =
            rules_.slider_rules[index].in_full || (rules_.slider_rules[twin].in_full && !parameter.expression);
        float value = is_locked(index) ? now(index) : std::clamp(now(index), range.x, range.y);
        if (is_rolled(index) &&
            (named || value != now(index) || !is_passed_over(parameter, table_.sources[index]))) {
            const AppearanceParameter& leader = leading_twin(shapes_, parameter);
            Dice dice(options_, leader.name);
            float goal = dice.between(range.x, range.y);
            for (int tries = named ? 0 : 8; tries > 0; --tries) {
                if (const float usual = plausible_value(leader, dice); usual >= range.x && usual <= range.y) {
                    goal = usual;
                    break;
                }
            }
            value = towards(value, goal, range);
        }
        if (value != now(index)) {
            values_.push_back({parameter.name, value});
        }
    }

    /// Each member in turn takes an even draw of what the others can spare, those with rules first.
    void roll_ruled_sum(std::vector<std::uint32_t> members) {
        std::ranges::for_each(members, [&](std::uint32_t member) { check_lock(member); });
        if (is_locked(members[0])) {
            return;
        }
        std::vector<float> shares(table_.names.size());
        glm::vec2 rest(0);
        for (const std::uint32_t member : members) {
            shares[member] = now(member);
            rest += rules_.ranges[member];
        }
        fit_sum(rules_, members, shares);
        std::ranges::stable_sort(members, {}, [&](std::uint32_t member) {
            return Dice(options_, "turn " + table_.names[member]).uniform() -
                   (rules_.slider_rules[member].ruled ? 1.0F : 0.0F);
        });
        float left = 1;
        for (const std::uint32_t member : is_rolled(members[0]) ? members : std::vector<std::uint32_t>()) {
            const glm::vec2 range = rules_.ranges[member];
            rest -= range;
            const glm::vec2 open = glm::clamp(glm::vec2(left - rest.y, left - rest.x), range.x, range.y);
            const float goal = Dice(options_, table_.names[member]).between(open.x, open.y);
            left -= goal;
            shares[member] = towards(shares[member], goal, range);
        }
        for (const std::uint32_t member : members) {
            values_.push_back({table_.names[member], shares[member]});
        }
    }

    MorphShapes& shapes_;
    const ParameterTable& table_;
    const RandomOptions& options_;
    const BoundRules& rules_;
    std::vector<NamedValue> values_;
};

/// Moves an even draw from 0 to 1 to a place along the palette, giving each colour room for its odds.
float place_by_odds(const Appearance& appearance, const ColorSlot& slot, float draw) {
    std::vector<float> ends;
    ends.reserve(slot.palette.size());
    for (const Color color : slot.palette) {
        ends.push_back((ends.empty() ? 0 : ends.back()) + odds_of(appearance, slot, color));
    }
    if (slot.odds.empty() || !(ends.back() > 0)) {
        return draw;
    }
    const auto place = std::ranges::upper_bound(ends, draw * ends.back()) - ends.begin();
    return (static_cast<float>(place) + 0.5F) / static_cast<float>(ends.size());
}

void roll_colors(Appearance& appearance, const RandomOptions& options, const BoundRules& rules, float strength) {
    const auto slots = appearance.color_slots();
    const auto draw = [&](const ColorSlot& slot, std::span<const Color> palette) -> std::optional<Color> {
        const std::string& leader = slot.follows.empty() ? slot.name : slot.follows;
        Dice dice(options, "colour " + leader);
        const ColorSlot& leading = *std::ranges::find(slots, leader, &ColorSlot::name);
        const bool ruled = !rules.colors[static_cast<std::size_t>(&leading - slots.data())].empty();
        const float along = ruled ? dice.uniform() : place_by_odds(appearance, leading, dice.uniform());
        const auto place = static_cast<std::size_t>(along * static_cast<float>(palette.size()));
        const bool held = options.locks.contains(slot.name) || options.locks.contains(leader);
        return place < palette.size() && dice.uniform() < strength && !held ? std::optional(palette[place])
                                                                            : std::nullopt;
    };
    const Appearance start = appearance;
    for (const ColorSlot& slot : slots) {
        if (const std::optional<Color> color = draw(slot, slot.palette)) {
            require(appearance.set_color(slot.name, *color));
        }
    }
    for (const ColorSlot& slot : slots) {
        if (!slot.same_as.empty() && slot.palette.empty() && strength > 0 && !options.locks.contains(slot.name)) {
            require(appearance.set_color(slot.name, *appearance.color(slot.same_as)));
        }
    }
    for (std::size_t index = 0; index < slots.size(); ++index) {
        const ColorSlot& slot = slots[index];
        const Color was = *start.color(slot.name);
        if (options.locks.contains(slot.name) && !rules.allows(index, was)) {
            rules.reject(rules.color_rules[index].line, cat("colour ", quote(slot.name), " is locked at ",
                                                            to_string(was), ", which its rule leaves out"));
        }
        if (const std::vector<Color>& allowed = rules.colors[index]; !allowed.empty()) {
            recolor(rules, index, draw(slot, allowed).value_or(nearest_color(allowed, was)), options.locks,
                    appearance);
        }
    }
}

/// By how often the rule lists each, or else by the odds. If it allows only those with none, they have equal ones.
std::optional<std::uint32_t> draw_choice(const Appearance& appearance, std::size_t index, const BoundRules& rules,
                                         Dice& dice) {
    const PartSlot& slot = appearance.part_slots()[index];
    const float least = rules.part_rules[index].ruled ? 1e-6F : 0;
    std::optional<std::uint32_t> drawn;
    float total = 0;
    for (std::uint32_t choice = 0; choice < slot.choices.size(); ++choice) {
        const float listed = rules.times_listed[index][choice];
        const float own = listed > 0 ? listed * suitability(appearance, slot.choices[choice])
                                     : odds_of(appearance, slot.choices[choice]);
        const float odds = rules.choices[index][choice] ? own + least : 0;
        total += odds;
        drawn = dice.uniform() * total < odds ? choice : drawn;
    }
    return drawn;
}

void roll_parts(Appearance& appearance, const RandomOptions& options, const BoundRules& rules, float strength) {
    // Locked parts have the first claim on a place, then new choices in a random order, then those left as they
    // are.
    std::vector<std::pair<float, ChoiceId>> claims;
    for (std::uint32_t index = 0; index < appearance.part_slots().size(); ++index) {
        const PartSlot& slot = appearance.part_slots()[index];
        const bool locked = options.locks.contains(slot.name);
        auto& [turn, wanted] =
            claims.emplace_back(locked ? -1.0F : 1.0F, ChoiceId{index, Access::choices(appearance)[index]});
        Dice dice(options, "part " + slot.name);
        if (dice.uniform() >= strength || locked) {
            continue;
        }
        wanted.choice = draw_choice(appearance, index, rules, dice).value_or(wanted.choice);
        turn = Dice(options, "place " + slot.name).uniform();
    }
    std::ranges::stable_sort(claims, {}, &std::pair<float, ChoiceId>::first);
    std::vector<ChoiceId> wanted(claims.size());
    std::ranges::transform(claims, wanted.begin(), &std::pair<float, ChoiceId>::second);
    wear_allowed(rules, wanted, options.locks, appearance);
}

Result<void> check_group(const MorphShapes& shapes, const std::string& group) {
    std::vector<std::string> groups;
    for (const AppearanceParameter& parameter : shapes.parameters()) {
        if (std::find(groups.begin(), groups.end(), parameter.group) == groups.end()) {
            groups.push_back(parameter.group);
        }
    }
    if (std::find(groups.begin(), groups.end(), group) == groups.end()) {
        return unknown_name("group", group, groups);
    }
    return {};
}

}  // namespace

Result<Appearance> randomize(const Appearance& start, const RandomOptions& options) {
    if (!(options.strength >= 0 && options.strength <= 2)) {
        return invalid("the strength must be from 0 to 2, not ", options.strength);
    }
    if (!options.group.empty()) {
        LIKENESS_TRY(check_group(start.shapes(), options.group));
    }
    return guarded([&] {
        const BoundRules rules(options.rules, start);
        Appearance result = start;
        SliderRoller(result.shapes(), options, rules).roll();
        const float style_strength = options.group.empty() ? options.strength : 0;
        roll_colors(result, options, rules, style_strength);
        roll_parts(result, options, rules, style_strength);
        return result;
    });
}

}  // namespace likeness
