#include <likeness/core/appearance.hpp>

#include "core/names/describe.hpp"
#include "core/sliders/appearance_slots.hpp"
#include "core/sliders/parameter_table.hpp"
#include "core/sliders/part_rules.hpp"
#include "core/support/access.hpp"
#include "core/support/errors.hpp"
#include "core/support/name_map.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace likeness {
using namespace detail;

struct Appearance::Slots : AppearanceSlots {};

namespace {

template <class Items>
Result<std::uint32_t> index_by_name(const Items& items, std::string_view kind, std::string_view name) {
    const auto found =
        std::find_if(items.begin(), items.end(), [&](const auto& item) { return item.name == name; });
    if (found == items.end()) {
        return unknown_name(kind, name, names_of(items));
    }
    return static_cast<std::uint32_t>(found - items.begin());
}

template <class Item>
Result<void> require_distinct_names(const std::vector<Item>& items, std::string_view path) {
    NameSet seen;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (items[i].name.empty() || !seen.insert(items[i].name).second) {
            return invalid(path, '[', i, "]: the name ", quote(items[i].name), " is empty or used twice");
        }
    }
    return {};
}

Result<void> complete_part_slot(PartSlot& slot, const std::string& path) {
    if (slot.choices.empty()) {
        return invalid(path, ".choices: a part needs at least one choice");
    }
    LIKENESS_TRY(require_distinct_names(slot.choices, path + ".choices"));
    if (slot.label.empty()) {
        slot.label = caption_for(slot.name);
    }
    if (slot.default_choice.empty()) {
        slot.default_choice = slot.choices.front().name;
    }
    LIKENESS_TRY(within(path + ".default", index_by_name(slot.choices, "choice", slot.default_choice)));
    if (!slot.fallback.empty()) {
        LIKENESS_TRY(within(path + ".fallback", index_by_name(slot.choices, "choice", slot.fallback)));
    }
    for (PartChoice& choice : slot.choices) {
        choice.label = choice.label.empty() ? caption_for(choice.name) : choice.label;
    }
    return {};
}

/// Where defaults share a place, the later part's wins.
void settle_defaults(std::vector<PartSlot>& parts) {
    std::vector<std::uint32_t> chosen;
    for (std::uint32_t slot = 0; slot < parts.size(); ++slot) {
        chosen.push_back(*index_by_name(parts[slot].choices, "choice", parts[slot].default_choice));
        choose(std::span(parts).first(slot + 1), {slot, chosen.back()}, chosen);
    }
    take_fallbacks(parts, chosen);
    for (std::size_t slot = 0; slot < parts.size(); ++slot) {
        parts[slot].default_choice = parts[slot].choices[chosen[slot]].name;
    }
}

Result<void> complete_color_slots(std::vector<ColorSlot>& colors) {
    for (const bool leaders : {true, false}) {
        for (std::size_t i = 0; i < colors.size(); ++i) {
            ColorSlot& slot = colors[i];
            if (slot.same_as.empty() != leaders) {
                continue;
            }
            Color otherwise = slot.palette.empty() ? Color{} : slot.palette.front();
            if (!leaders) {
                const std::string path = cat("colors[", i, "].same_as");
                const auto leader = within(path, index_by_name(colors, "colour slot", slot.same_as));
                LIKENESS_TRY(leader);
                if (!colors[*leader].same_as.empty()) {
                    return invalid(path, ": ", quote(slot.same_as), " is the same as ",
                                   quote(colors[*leader].same_as), " itself; name a slot that leads");
                }
                otherwise = *colors[*leader].default_color;
            }
            slot.label = slot.label.empty() ? caption_for(slot.name) : slot.label;
            slot.default_color = slot.default_color.value_or(otherwise);
        }
    }
    return {};
}

Result<void> bind_odds(float odds, std::span<const DriverCurve> curves, const std::string& path,
                       const MorphShapes& shapes, AppearanceSlots& slots) {
    if (!(odds >= 0 && std::isfinite(odds))) {
        return invalid(path, ": odds are a finite number from 0");
    }
    for (const DriverCurve& curve : curves) {
        LIKENESS_TRY(within(path, shapes.handle(curve.parameter)));
        LIKENESS_TRY(check_curve(curve, path));
        const AppearanceParameter& input = *shapes.find(curve.parameter);
        slots.odds_inputs[curve.parameter] = {input.negative, input.positive};
    }
    return {};
}

Result<void> bind_random_rules(AppearanceSlots& slots, const MorphShapes& shapes) {
    const std::vector<ColorSlot>& colors = slots.colors;
    const std::vector<PartSlot>& parts = slots.parts;
    for (std::size_t i = 0; i < colors.size(); ++i) {
        if (!colors[i].follows.empty()) {
            LIKENESS_TRY(
                within(cat("colors[", i, "].follows"), index_by_name(colors, "colour slot", colors[i].follows)));
        }
        for (const auto& [color, odds, curves] : colors[i].odds) {
            const std::string path = cat("colors[", i, "].odds.", to_string(color));
            if (std::ranges::count(colors[i].palette, color) == 0) {
                return invalid(path, ": it is not in the palette");
            }
            LIKENESS_TRY(bind_odds(odds, curves, path, shapes, slots));
        }
    }
    for (std::size_t i = 0; i < parts.size(); ++i) {
        for (const PartChoice& choice : parts[i].choices) {
            const std::string path = cat("parts[", i, "].odds.", printable(choice.name));
            LIKENESS_TRY(bind_odds(choice.odds, choice.odds_by, path, shapes, slots));
            for (const ChoiceColor& own : choice.colors) {
                LIKENESS_TRY(within(cat("parts[", i, "].choices.", printable(choice.name), ".colors"),
                                    index_by_name(colors, "colour slot", own.slot)));
            }
        }
    }
    return {};
}

}  // namespace

const AppearanceSlots& Access::slots(const Appearance& appearance) {
    static const AppearanceSlots none;
    return appearance.slots_ ? *appearance.slots_ : none;
}

void Access::mark_added(Appearance& appearance, AddedSlots added) {
    auto marked = std::make_shared<Appearance::Slots>(*appearance.slots_);
    marked->added = std::move(added);
    appearance.slots_ = std::move(marked);
}

Color detail::following_color(const ColorSlot& slot, const ColorSlot& leader, Color color) {
    if (slot.same_as == leader.name) {
        return color;
    }
    // Off the palette, it differs from the nearest swatch's partner as much as its leader does from that swatch.
    Color swatch = *leader.default_color;
    Color partner = *slot.default_color;
    const auto distance = [&](Color other) {
        return glm::distance(glm::sqrt(to_linear(other)), glm::sqrt(to_linear(color)));
    };
    for (std::size_t i = 0; i < leader.palette.size() && !slot.palette.empty(); ++i) {
        if (distance(leader.palette[i]) < distance(swatch)) {
            swatch = leader.palette[i];
            const std::uint64_t place =
                std::uint64_t{2 * i + 1} * slot.palette.size() / (2 * leader.palette.size());
            partner = slot.palette[static_cast<std::size_t>(place)];
        }
    }
    constexpr float darkest = 0.01F;
    return from_linear(to_linear(partner) * (to_linear(color) + darkest) / (to_linear(swatch) + darkest));
}

namespace {

float odds_input(const Appearance& appearance, const DriverCurve& curve) {
    const auto& [negative, positive] = Access::slots(appearance).odds_inputs.at(curve.parameter);
    const MorphShapes& shapes = appearance.shapes();
    if (positive.empty()) {
        return shapes.get(curve.parameter).value_or(0);
    }
    const auto weight = [&](const std::string& target) {
        return shapes.weights().contains(target) ? *shapes.weights().get(target) : 0;
    };
    return weight(positive) - weight(negative);
}

float odds_at(const Appearance& appearance, float odds, std::span<const DriverCurve> curves) {
    for (const DriverCurve& curve : curves) {
        odds *= std::max(0.0F, evaluate_curve(curve.points, odds_input(appearance, curve)));
    }
    return odds;
}

}  // namespace

float detail::odds_of(const Appearance& appearance, const PartChoice& choice) {
    return odds_at(appearance, choice.odds, choice.odds_by);
}

float detail::suitability(const Appearance& appearance, const PartChoice& choice) {
    float best = 1;
    for (const DriverCurve& curve : choice.odds_by) {
        float peak = 0;
        for (const glm::vec2 point : curve.points) {
            peak = std::max(peak, point.y);
        }
        best *= peak;
    }
    return best > 0 ? odds_at(appearance, 1, choice.odds_by) / best : 1;
}

float detail::odds_of(const Appearance& appearance, const ColorSlot& slot, Color color) {
    const auto stated = std::ranges::find(slot.odds, color, &ColorOdds::color);
    return stated == slot.odds.end() ? 1 : odds_at(appearance, stated->odds, stated->odds_by);
}

Result<Appearance> Appearance::create(MorphShapes shapes, const Controls& controls) {
    return Access::appearance_of(std::move(shapes), controls, controls.colors.size());
}

Result<Appearance> Access::appearance_of(MorphShapes shapes, const Controls& controls, std::size_t stated_colors) {
    auto slots =
        std::make_shared<Appearance::Slots>(Appearance::Slots{{controls.colors, controls.parts, stated_colors}});
    LIKENESS_TRY(require_distinct_names(slots->colors, "colors"));
    LIKENESS_TRY(require_distinct_names(slots->parts, "parts"));
    LIKENESS_TRY(complete_color_slots(slots->colors));
    add_empty_choices(slots->parts);
    for (std::size_t i = 0; i < slots->parts.size(); ++i) {
        LIKENESS_TRY(complete_part_slot(slots->parts[i], cat("parts[", i, ']')));
    }
    settle_defaults(slots->parts);
    if (!(controls.parameters.empty() && controls.driven.empty() && controls.unpaired.empty() &&
          controls.opposites.empty() && controls.sums.empty() && controls.aliases.empty())) {
        LIKENESS_TRY(shapes.set_controls(controls));
    }
    LIKENESS_TRY(bind_random_rules(*slots, shapes));
    Appearance appearance;
    appearance.colors_.resize(slots->colors.size());
    appearance.choices_.resize(slots->parts.size());
    appearance.slots_ = std::move(slots);
    appearance.reset();
    appearance.shapes_ = std::move(shapes);
    return appearance;
}

std::span<const ColorSlot> Appearance::color_slots() const {
    return slots_ ? slots_->colors : std::span<const ColorSlot>{};
}

Result<Color> Appearance::color(std::string_view slot) const {
    return index_by_name(color_slots(), "colour slot", slot).map([&](std::uint32_t i) { return colors_[i]; });
}

Result<void> Appearance::set_color(std::string_view slot, Color color) {
    return index_by_name(color_slots(), "colour slot", slot).map([&](std::uint32_t i) { colors_[i] = color; });
}

std::span<const PartSlot> Appearance::part_slots() const {
    return slots_ ? slots_->parts : std::span<const PartSlot>{};
}

Result<const PartChoice*> Appearance::part(std::string_view slot) const {
    return index_by_name(part_slots(), "part", slot).map([&](std::uint32_t i) {
        return &part_slots()[i].choices[choices_[i]];
    });
}

Result<void> Appearance::set_part(std::string_view slot, std::string_view choice) {
    return index_by_name(part_slots(), "part", slot).and_then([&](std::uint32_t i) -> Result<void> {
        auto chosen = index_by_name(part_slots()[i].choices, "choice", choice);
        if (!chosen) {
            return within<void>(cat("part ", quote(slot)), tl::unexpected(chosen.error()));
        }
        choose(part_slots(), {i, *chosen}, choices_);
        take_fallbacks(part_slots(), choices_);
        return {};
    });
}

bool Appearance::same_values(const Appearance& other) const {
    return colors_ == other.colors_ && choices_ == other.choices_ && shapes_.same_values(other.shapes_);
}

void Appearance::reset() {
    shapes_.reset();
    for (std::size_t i = 0; i < colors_.size(); ++i) {
        colors_[i] = color_slots()[i].default_color.value_or(Color{});
    }
    for (std::size_t i = 0; i < choices_.size(); ++i) {
        const PartSlot& slot = part_slots()[i];
        choices_[i] = index_by_name(slot.choices, "choice", slot.default_choice).value_or(0);
    }
}

}  // namespace likeness
