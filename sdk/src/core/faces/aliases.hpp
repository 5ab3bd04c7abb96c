#pragma once

#include "core/sliders/parameter_table.hpp"

namespace likeness::detail {

/// Checks an alias of the controls against the sliders and targets. Errors name it by its JSON path.
[[nodiscard]] Result<BoundAlias> bind_alias(const Alias& alias, const TargetTable& targets,
                                            const ParameterTable& sliders);

/// Fills the table's aliases: those that the rules state, and then those that the names of the targets spell.
void add_aliases(const TargetTable& targets, const SliderRules& rules, ParameterTable& table);

/// Those in force, stated or detected. They last until the layout changes, like the next.
[[nodiscard]] std::span<const BoundAlias> aliases_of(const MorphShapes& shapes);
/// Null if the name is none, as when a target has it.
[[nodiscard]] const BoundAlias* find_alias(const MorphShapes& shapes, std::string_view name);

[[nodiscard]] bool is_standard_name(std::string_view name);
/// In any order.
[[nodiscard]] bool same_mix(std::span<const AliasTerm> a, std::span<const AliasTerm> b);

/// Sets sliders as MorphShapes::set_all does. An alias has no value of its own to set, so it then adds its mix to
/// the look, as it does when it is played.
[[nodiscard]] Result<void> set_with_aliases(MorphShapes& shapes, std::span<const NamedValue> values);

/// Calls on_target(index, amount) or on_macro(index, amount) for all that the alias moves at this value. Both
/// halves of a pair are visited, one of them with nothing.
template <class OnTarget, class OnMacro>
void spread_alias(const BoundAlias& alias, float value, OnTarget on_target, OnMacro on_macro) {
    for (std::size_t term = 0; term < alias.sources.size(); ++term) {
        const ValueSource& source = alias.sources[term];
        const float amount = value * alias.mix[term].weight;
        if (source.macro != no_index) {
            on_macro(source.macro, amount);
        } else if (source.negative == no_index) {
            on_target(source.positive, amount);
        } else {
            on_target(source.positive, amount < 0 ? 0 : amount);
            on_target(source.negative, amount < 0 ? -amount : 0);
        }
    }
}

}  // namespace likeness::detail
