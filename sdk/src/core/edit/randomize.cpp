#include <likeness/core/variation.hpp>

#include "core/edit/levers.hpp"
#include "core/sliders/appearance_slots.hpp"
#include "core/sliders/parameter_table.hpp"
#include "core/sliders/part_rules.hpp"
#include "core/support/access.hpp"
#include "core/support/errors.hpp"
#include "core/support/name_map.hpp"

#include <algorithm>
#include <cmath>

namespace likeness {
using namespace detail;

namespace {

/// SplitMix64. Each name has a stream of its own, so that locks and new sliders leave the others' draws alone.
class Dice {
public:
    Dice(const RandomOptions& options, std::string_view name)
        : state_(hash_text(cat(options.seed, '/', options.index, '/', name))) {}

    /// From 0 up to 1, in 24 bits.
    float uniform() {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
        bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EB;
        return static_cast<float>((bits ^ (bits >> 31U)) >> 40U) * 0x1p-24F;
    }

    /// From -1 to 1, with a deviation of a third.
    float bell() {
        float sum = 0;
        for (int i = 0; i < 3; ++i) {
            sum += uniform();
        }
        return (sum - 1.5F) / 1.5F;
    }

private:
    std::uint64_t state_;
};

float plausible_value(const AppearanceParameter& parameter, Dice& dice) {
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

Result<void> roll_sliders(MorphShapes& shapes, const RandomOptions& options) {
    std::vector<NamedValue> values;
    const ParameterTable& table = Access::parameters(shapes);
    for (std::size_t index = 0; index < table.parameters.size(); ++index) {
        const AppearanceParameter& parameter = table.parameters[index];
        const std::uint32_t sum = table.sources[index].sum;
        const bool held = is_held(shapes, options.locks, parameter, true);
        const bool needs_range = parameter.hidden || parameter.lopsided || table.sources[index].only_paints;
        const bool passed_over = parameter.expression || (needs_range && !parameter.random);
        if (held || passed_over || (!options.group.empty() && parameter.group != options.group)) {
            continue;
        }
        const AppearanceParameter& leader = parameter.mirror.empty() || parameter.name < parameter.mirror
                                                ? parameter
                                                : *shapes.find(parameter.mirror);
        Dice dice(options, leader.name);
        float goal = plausible_value(leader, dice);
        if (sum != no_index) {
            goal *= goal * goal;  // One member should usually lead, or everyone would be the average.
        }
        const float now = shapes.get(parameter.name).value_or(0);
        const float value = options.strength == 1 ? goal : now + (goal - now) * options.strength;
        // A gentle roll may stay beyond the range where it started there.
        const float lowest = options.strength < 1 ? std::min(parameter.min, now) : parameter.min;
        const float highest = options.strength < 1 ? std::max(parameter.max, now) : parameter.max;
        values.push_back({parameter.name, std::clamp(value, lowest, highest)});
    }
    return shapes.set_all(values);
}

Result<void> roll_colors(Appearance& appearance, const RandomOptions& options) {
    for (const ColorSlot& slot : appearance.color_slots()) {
        const std::string& leader = slot.follows.empty() ? slot.name : slot.follows;
        Dice dice(options, "colour " + leader);
        const auto place = static_cast<std::size_t>(dice.uniform() * static_cast<float>(slot.palette.size()));
        if (place < slot.palette.size() && dice.uniform() < options.strength &&
            !options.locks.contains(slot.name) && !options.locks.contains(leader)) {
            LIKENESS_TRY(appearance.set_color(slot.name, slot.palette[place]));
        }
    }
    for (const ColorSlot& slot : appearance.color_slots()) {
        if (!slot.same_as.empty() && slot.palette.empty() && options.strength > 0 &&
            !options.locks.contains(slot.name)) {
            LIKENESS_TRY(appearance.set_color(slot.name, *appearance.color(slot.same_as)));
        }
    }
    return {};
}

void roll_parts(Appearance& appearance, const RandomOptions& options) {
    // Locked parts have the first claim on a place, then new choices in a random order, then those left as they
    // are.
    std::vector<std::pair<float, ChoiceId>> claims;
    for (std::uint32_t index = 0; index < appearance.part_slots().size(); ++index) {
        const PartSlot& slot = appearance.part_slots()[index];
        const bool locked = options.locks.contains(slot.name);
        auto& [turn, wanted] =
            claims.emplace_back(locked ? -1.0F : 1.0F, ChoiceId{index, Access::choices(appearance)[index]});
        Dice dice(options, "part " + slot.name);
        if (dice.uniform() >= options.strength || locked) {
            continue;
        }
        float total = 0;
        for (std::uint32_t choice = 0; choice < slot.choices.size(); ++choice) {
            float odds = slot.choices[choice].odds;
            for (const DriverCurve& curve : slot.choices[choice].odds_by) {
                odds *= std::max(0.0F, evaluate_curve(curve.points, odds_input(appearance, curve)));
            }
            total += odds;
            if (dice.uniform() * total < odds) {
                wanted.choice = choice;
            }
        }
        turn = Dice(options, "place " + slot.name).uniform();
    }
    std::ranges::stable_sort(claims, {}, &std::pair<float, ChoiceId>::first);
    std::vector<ChoiceId> wanted(claims.size());
    std::ranges::transform(claims, wanted.begin(), &std::pair<float, ChoiceId>::second);
    wear_first_come(wanted, appearance);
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
    Appearance result = start;
    if (options.strength > 0) {
        LIKENESS_TRY(roll_sliders(result.shapes(), options));
    }
    if (options.group.empty()) {
        LIKENESS_TRY(roll_colors(result, options));
        roll_parts(result, options);
    }
    return result;
}

}  // namespace likeness
