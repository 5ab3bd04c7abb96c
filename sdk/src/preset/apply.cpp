#include "core/sliders/appearance_slots.hpp"
#include "core/support/access.hpp"
#include "core/support/errors.hpp"
#include "core/support/name_map.hpp"
#include "preset/moved_items.hpp"
#include "preset/resolve.hpp"

#include <algorithm>
#include <cmath>

namespace likeness {
using namespace detail;

namespace {

constexpr std::size_t most_explained = 50;

/// The item of that name, or else the one that had it. Null if there is none.
template <class Item>
const Item* find_renamed(std::span<const Item> items, const std::string& name) {
    auto found = std::ranges::find(items, name, &Item::name);
    if (found == items.end()) {
        found = std::ranges::find_if(items,
                                     [&](const Item& item) { return std::ranges::count(item.formerly, name) > 0; });
    }
    return found == items.end() ? nullptr : &*found;
}

void warn_of_clashes(std::span<const TextValue> parts, const Appearance& appearance, PresetReport& report) {
    for (const TextValue& entry : parts) {
        if (entry.text != no_choice && (*appearance.part(entry.name))->name != entry.text) {
            report.warnings.push_back(cat("part ", quote(entry.name), ": ", quote(entry.text),
                                          " is left off, as a later choice takes its place"));
        }
    }
}

class Resolver {
public:
    Resolver(const Preset& preset, const Appearance& appearance)
        : preset_(preset), appearance_(appearance), shapes_(appearance.shapes()) {
        for (const PairPin& pin : preset.pairs) {
            pins_.emplace(pin.name, &pin);
        }
        for (const AppearanceParameter& parameter : shapes_.parameters()) {
            by_target_.emplace(parameter.positive, &parameter);
            by_target_.emplace(parameter.negative, &parameter);
            for (const FormerName& former : parameter.formerly) {
                renamed_.emplace(former.name, Renamed{&parameter, former.flipped});
            }
        }
        by_target_.erase("");
    }

    Result<ResolvedPreset> resolve() {
        for (const NamedValue& entry : preset_.parameters) {
            LIKENESS_TRY(resolve_parameter(entry));
        }
        // A target named outright has the last word over a pin that reaches it.
        out_.usable.weights.insert(out_.usable.weights.end(), raw_parameters_.begin(), raw_parameters_.end());
        for (const NamedValue& entry : preset_.weights) {
            keep(entry, shapes_.weights().contains(entry.name), &Preset::weights, entry.name,
                 [&] { return shapes_.weights().handle(entry.name).error(); });
        }
        resolve_colors();
        resolve_parts();
        return std::move(out_);
    }

private:
    struct Renamed {
        const AppearanceParameter* parameter = nullptr;
        bool flipped = false;
    };

    /// `why` is called only for the first few, because suggesting names takes time.
    template <class Entry, class Why>
    void keep(const Entry& entry, bool usable, std::vector<Entry> Preset::*section, const std::string& needed,
              Why why) {
        if (usable) {
            (out_.usable.*section).push_back(entry);
            return;
        }
        (out_.leftover.*section).push_back(entry);
        const bool explained = out_.lacking.size() < most_explained;
        out_.lacking.push_back({needed, explained ? why().message : "nothing is named " + quote(needed)});
    }

    /// A saved look lists every colour that the body then had.
    [[nodiscard]] bool is_from_earlier_model() const {
        return std::ranges::any_of(appearance_.color_slots(), [&](const ColorSlot& slot) {
            return !Access::slots(appearance_).added.colors.contains(slot.name) &&
                   std::ranges::count(preset_.colors, slot.name, &ColorValue::name) == 0;
        });
    }

    void resolve_colors() {
        for (const ColorValue& entry : preset_.colors) {
            const ColorSlot* slot = find_renamed(appearance_.color_slots(), entry.name);
            const bool as_it_comes =
                slot != nullptr && slot->former_default == entry.color && is_from_earlier_model();
            if (as_it_comes) {
                as_they_come_.insert(slot->name);
            }
            keep(ColorValue{slot != nullptr ? slot->name : entry.name,
                            as_it_comes ? *slot->default_color : entry.color},
                 slot != nullptr, &Preset::colors, entry.name,
                 [&] { return appearance_.color(entry.name).error(); });
        }
    }

    void resolve_parts() {
        for (const TextValue& entry : parts_on_model(preset_, appearance_.part_slots())) {
            const PartSlot* slot = find_renamed(appearance_.part_slots(), entry.name);
            const PartChoice* choice =
                slot != nullptr ? find_renamed<PartChoice>(slot->choices, entry.text) : nullptr;
            if (choice != nullptr) {
                out_.usable.parts.push_back({slot->name, choice->name});
                for (const auto& [name, color] : choice->colors) {
                    if (preset_.worn_ids || as_they_come_.contains(name)) {
                        out_.usable.colors.push_back({name, color});
                    }
                }
            } else if (slot == nullptr && entry.text == no_choice) {
                out_.leftover.parts.push_back(entry);  // The look lacks nothing.
            } else {
                const TextValue missing{slot != nullptr ? slot->name : entry.name, entry.text};
                keep(missing, false, &Preset::parts, slot != nullptr ? entry.text : entry.name, [&] {
                    Error error = Appearance(appearance_).set_part(missing.name, missing.text).error();
                    if (slot == nullptr) {
                        error.message =
                            cat(quote(entry.text), " is not worn: ",
                                preset_.worn_ids ? "it was not imported with this model" : error.message);
                    }
                    return error;
                });
            }
        }
    }

    Result<void> assign(const AppearanceParameter& parameter, float value, const std::string& given_as) {
        const auto [earlier, fresh] = assigned_.emplace(parameter.name, NamedValue{given_as, value});
        if (!fresh && earlier->second.value != value) {
            return invalid("parameters: ", quote(earlier->second.name), " and ", quote(given_as),
                           " are both the slider ", quote(parameter.name), ", with different values; keep one");
        }
        out_.usable.parameters.push_back({parameter.name, value});
        return {};
    }

    Result<void> assign_renamed(const Renamed& renamed, const NamedValue& entry) {
        const AppearanceParameter& parameter = *renamed.parameter;
        const float pivot = parameter.negative.empty() ? parameter.min + parameter.max : 0;
        return assign(parameter, renamed.flipped ? pivot - entry.value : entry.value, entry.name);
    }

    Result<void> resolve_parameter(const NamedValue& entry) {
        if (!std::isfinite(entry.value)) {
            return invalid("parameters: the value of ", quote(entry.name), " must be a finite number");
        }
        if (const auto pin = pins_.find(entry.name); pin != pins_.end()) {
            return resolve_pinned(entry, *pin->second);
        }
        if (const AppearanceParameter* parameter = shapes_.find(entry.name)) {
            return assign(*parameter, entry.value, entry.name);
        }
        if (shapes_.weights().contains(entry.name)) {
            raw_parameters_.push_back(entry);
        } else if (const auto renamed = renamed_.find(entry.name); renamed != renamed_.end()) {
            return assign_renamed(renamed->second, entry);
        } else {
            keep(entry, false, &Preset::parameters, entry.name, [&] { return shapes_.handle(entry.name).error(); });
        }
        return {};
    }

    Result<void> resolve_pinned(const NamedValue& entry, const PairPin& pin) {
        if (const auto owner = by_target_.find(pin.positive); owner != by_target_.end() && !pin.negative.empty()) {
            const AppearanceParameter& parameter = *owner->second;
            if (parameter.negative == pin.negative || parameter.positive == pin.negative) {
                return assign(parameter, parameter.positive == pin.positive ? entry.value : -entry.value,
                              entry.name);
            }
        }
        const bool has_negative = shapes_.weights().contains(pin.negative);
        const bool has_positive = shapes_.weights().contains(pin.positive);
        if (const auto renamed = renamed_.find(entry.name);
            renamed != renamed_.end() && !has_negative && !has_positive) {
            return assign_renamed(renamed->second, entry);
        }
        if (has_negative) {
            out_.usable.weights.push_back({pin.negative, std::max(-entry.value, 0.0F)});
        }
        if (has_positive) {
            out_.usable.weights.push_back({pin.positive, std::max(entry.value, 0.0F)});
        }
        if (entry.value < 0 ? !has_negative : !has_positive) {
            out_.leftover.pairs.push_back(pin);
            const std::string& missing = entry.value < 0 ? pin.negative : pin.positive;
            keep(entry, false, &Preset::parameters, missing, [&] {
                return within(cat("parameter ", quote(entry.name)), shapes_.weights().handle(missing)).error();
            });
        }
        return {};
    }

    const Preset& preset_;
    const Appearance& appearance_;
    const MorphShapes& shapes_;
    NameMap<const PairPin*> pins_;
    NameMap<const AppearanceParameter*> by_target_;
    NameMap<Renamed> renamed_;
    NameMap<NamedValue> assigned_;
    std::vector<NamedValue> raw_parameters_;
    NameSet as_they_come_;  // Colours that the choices give.
    ResolvedPreset out_;
};

}  // namespace

Result<ResolvedPreset> detail::resolve_preset(const Preset& preset, const Appearance& appearance) {
    return Resolver(preset, appearance).resolve();
}

Result<void> detail::apply_resolved(const Preset& usable, Appearance& appearance) {
    LIKENESS_TRY(appearance.shapes().set_all(usable.parameters));
    for (const NamedValue& entry : usable.weights) {
        LIKENESS_TRY(appearance.shapes().weights().set(entry.name, entry.value));
    }
    for (const ColorValue& entry : usable.colors) {
        LIKENESS_TRY(appearance.set_color(entry.name, entry.color));
    }
    const auto is_given = [&](const std::string& slot) {
        return std::ranges::count(usable.colors, slot, &ColorValue::name) > 0;
    };
    for (const ColorSlot& slot : appearance.color_slots()) {
        if (!slot.same_as.empty() && !is_given(slot.name) && is_given(slot.same_as)) {
            LIKENESS_TRY(appearance.set_color(slot.name, *appearance.color(slot.same_as)));
        }
    }
    for (const TextValue& entry : usable.parts) {
        LIKENESS_TRY(appearance.set_part(entry.name, entry.text));
    }
    return {};
}

Result<PresetReport> apply_preset(const Preset& preset, Appearance& appearance, ApplyMode mode) {
    auto resolved = resolve_preset(preset, appearance);
    LIKENESS_TRY(resolved);
    Appearance next = appearance;
    if (mode == ApplyMode::replace) {
        next.reset();
    }
    LIKENESS_TRY(apply_resolved(resolved->usable, next));
    appearance = std::move(next);
    PresetReport report{preset.warnings};
    warn_of_clashes(resolved->usable.parts, appearance, report);
    const std::span<const TextValue> lacking = resolved->lacking;
    for (const TextValue& lack : lacking.first(std::min(lacking.size(), most_explained))) {
        report.warnings.push_back(lack.text);
    }
    if (lacking.size() > most_explained) {
        report.warnings.push_back(
            cat("and ", lacking.size() - most_explained, " more names that this model lacks"));
    }
    return report;
}

}  // namespace likeness
