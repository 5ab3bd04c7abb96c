#include "core/faces/aliases.hpp"

#include <likeness/core/faces.hpp>

#include "core/faces/spellings.hpp"
#include "core/support/access.hpp"
#include "core/support/errors.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace likeness::detail {
namespace {

std::vector<std::string> slider_and_target_names(const TargetTable& targets, const ParameterTable& sliders) {
    std::vector<std::string> names = sliders.names;
    std::ranges::copy_if(targets.names, std::back_inserter(names),
                         [&](const std::string& target) { return !sliders.by_name.contains(target); });
    return names;
}

/// The targets that may be a standard shape: not correctives, nor what the controls call a part of the character.
std::vector<NamedShape> face_candidates(const TargetTable& targets, const SliderRules& rules,
                                        const ParameterTable& table) {
    NameSet identity;
    for (const ParameterControl& control : rules.parameters) {
        if (!control.expression.value_or(true)) {
            identity.insert(control.name);
        }
    }
    std::vector<NamedShape> shapes;
    for (std::size_t slider = 0; slider < table.sources.size(); ++slider) {
        for (const std::uint32_t target : {table.sources[slider].negative, table.sources[slider].positive}) {
            if (target == no_index || identity.contains(table.names[slider])) {
                continue;
            }
            shapes.push_back({targets.names[target], table.parameters[slider].expression});
            for (const WeightSlot slot : targets.slots[target]) {
                shapes.back().nodes.push_back(slot.node);
            }
        }
    }
    return shapes;
}

class AliasCollector {
public:
    AliasCollector(const TargetTable& targets, ParameterTable& table) : targets_(targets), table_(table) {}

    /// The first to claim a name has it. A target needs no alias, and a slider's stands for that slider.
    void claim(BoundAlias alias) {
        if (targets_.find(alias.name) != no_index || !claimed_.insert(alias.name).second) {
            return;
        }
        if (const auto slider = table_.by_name.find(alias.name); slider != table_.by_name.end()) {
            alias.mix = {AliasTerm{alias.name}};
            alias.sources = {table_.sources[slider->second]};
        }
        if (!alias.mix.empty()) {
            table_.alias_by_name.emplace(alias.name, table_.aliases.size());
            table_.aliases.push_back(std::move(alias));
        }
    }

    void detect(std::span<const NamedShape> shapes) {
        for (SpelledShape& found : find_standard_shapes(shapes)) {
            BoundAlias alias{std::move(found.standard)};
            for (const auto& [shape, weight] : found.mix) {
                alias.mix.push_back({std::string(shapes[shape].name), weight});
                alias.sources.push_back({.positive = targets_.find(shapes[shape].name)});
            }
            claim(std::move(alias));
        }
    }

private:
    const TargetTable& targets_;
    ParameterTable& table_;
    NameSet claimed_;
};

Result<void> add_mix(MorphShapes& shapes, const BoundAlias& alias, float value) {
    std::vector<NamedValue> targets;
    std::vector<NamedValue> macros;
    spread_alias(
        alias, value,
        [&](std::uint32_t target, float amount) {
            targets.push_back({shapes.weights().names()[target], amount});
        },
        [&](std::uint32_t macro, float amount) {
            macros.push_back({shapes.names()[macro], amount});
        });
    for (const auto& [name, amount] : targets) {
        if (amount != 0) {
            LIKENESS_TRY(shapes.weights().set(name, *shapes.weights().get(name) + amount));
        }
    }
    for (const auto& [name, amount] : macros) {
        LIKENESS_TRY(shapes.set(name, *shapes.get(name) + amount));
    }
    return {};
}

Error no_such_setting(const MorphShapes& shapes, const std::string& name) {
    if (shapes.weights().contains(name)) {
        return shapes.handle(name).error();
    }
    if (is_standard_name(name)) {
        return {ErrorCode::unknown_name, cat("this model has no shape for ", quote(name),
                                             "; if its targets can make one, give it an alias in the controls")};
    }
    std::vector<std::string> names(shapes.names().begin(), shapes.names().end());
    std::ranges::move(names_of(aliases_of(shapes)), std::back_inserter(names));
    if (const auto nearest = nearest_names(name, names); !nearest.empty() && !shapes.contains(nearest[0])) {
        return unknown_name("parameter or alias", name, names).value();
    }
    return shapes.handle(name).error();
}

}  // namespace

Result<BoundAlias> bind_alias(const Alias& alias, const TargetTable& targets, const ParameterTable& sliders) {
    const std::string path = cat("aliases.", printable(alias.name));
    BoundAlias bound{alias.name, alias.mix};
    NameSet listed;
    for (const AliasTerm& term : alias.mix) {
        if (!listed.insert(term.name).second) {
            return invalid(path, ": ", quote(term.name), " is listed twice");
        }
        if (!std::isfinite(term.weight)) {
            return invalid(path, ": the weight of ", quote(term.name), " must be a finite number");
        }
        if (const auto slider = sliders.by_name.find(term.name); slider != sliders.by_name.end()) {
            bound.sources.push_back(sliders.sources[slider->second]);
        } else if (const std::uint32_t target = targets.find(term.name); target != no_index) {
            bound.sources.push_back({.positive = target});
        } else if (is_standard_name(term.name)) {
            return fail(ErrorCode::unknown_name, path, ": no slider or target named ", quote(term.name),
                        "; an alias cannot be made of other aliases");
        } else {
            return within<BoundAlias>(
                path, unknown_name("slider or target", term.name, slider_and_target_names(targets, sliders)));
        }
    }
    return bound;
}

void add_aliases(const TargetTable& targets, const SliderRules& rules, ParameterTable& table) {
    AliasCollector collector(targets, table);
    for (const BoundAlias& alias : rules.aliases) {
        collector.claim(alias);
    }
    const std::vector<NamedShape> all = face_candidates(targets, rules, table);
    // The body goes first, so that an add-on with a better spelling does not take its blink away.
    std::vector<NamedShape> of_body;
    std::ranges::copy_if(all, std::back_inserter(of_body), [&](const NamedShape& shape) {
        return targets.nodes[shape.nodes.front()] < targets.first_added_node;
    });
    collector.detect(of_body);
    if (of_body.size() < all.size()) {
        collector.detect(all);
    }
    // Playing reaches only targets, so a slider with a standard name needs an alias too.
    for (const auto standard : {arkit_names(), viseme_names()}) {
        for (const std::string_view name : standard) {
            collector.claim({std::string(name)});
        }
    }
}

std::span<const BoundAlias> aliases_of(const MorphShapes& shapes) {
    return Access::parameters(shapes).aliases;
}

const BoundAlias* find_alias(const MorphShapes& shapes, std::string_view name) {
    const ParameterTable& table = Access::parameters(shapes);
    const auto found = table.alias_by_name.find(name);
    return found == table.alias_by_name.end() ? nullptr : &table.aliases[found->second];
}

bool is_standard_name(std::string_view name) {
    return std::ranges::count(arkit_names(), name) + std::ranges::count(viseme_names(), name) > 0;
}

bool same_mix(std::span<const AliasTerm> a, std::span<const AliasTerm> b) {
    return std::ranges::is_permutation(
        a, b, [](const AliasTerm& x, const AliasTerm& y) { return x.name == y.name && x.weight == y.weight; });
}

Result<void> set_with_aliases(MorphShapes& shapes, std::span<const NamedValue> values) {
    std::vector<NamedValue> sliders;
    std::vector<NamedValue> others;
    for (const NamedValue& entry : values) {
        const bool is_standard_target = is_standard_name(entry.name) && shapes.weights().contains(entry.name);
        if (shapes.contains(entry.name)) {
            sliders.push_back(entry);
        } else if (is_standard_target || find_alias(shapes, entry.name) != nullptr) {
            // The last value of a name counts, as for a slider.
            std::erase_if(others, [&](const NamedValue& earlier) { return earlier.name == entry.name; });
            others.push_back(entry);
        } else {
            return tl::unexpected(no_such_setting(shapes, entry.name));
        }
    }
    LIKENESS_TRY(shapes.set_all(sliders));
    for (const auto& [name, value] : others) {
        const BoundAlias* alias = find_alias(shapes, name);
        LIKENESS_TRY(alias != nullptr ? add_mix(shapes, *alias, value) : shapes.weights().set(name, value));
    }
    return {};
}

}  // namespace likeness::detail
