#pragma once

#include <likeness/core/morph_shapes.hpp>

#include "core/sliders/target_table.hpp"
#include "core/support/name_map.hpp"
#include "core/support/once.hpp"

namespace likeness::detail {

/// Where a value lives: in one or two targets, or else among the macros.
struct ValueSource {
    std::uint32_t negative = no_index;
    std::uint32_t positive = no_index;
    std::uint32_t macro = no_index;
    std::uint32_t sum = no_index;  // The set that it belongs to.
    bool only_paints = false;      // A macro that nothing but layers reads.
};

/// An alias, with where each term of its mix lives. Adding targets moves none of those.
struct BoundAlias {
    std::string name;
    std::vector<AliasTerm> mix;
    std::vector<ValueSource> sources;
};

/// The controls that concern sliders, checked, with every entry that is not a macro naming its targets.
struct SliderRules {
    std::vector<ParameterControl> parameters;
    std::vector<DrivenTarget> driven;
    std::vector<std::string> unpaired;
    std::vector<OppositeWords> opposites;
    std::vector<std::vector<std::string>> sums;
    std::vector<BoundAlias> aliases;
    NameSet parameter_names;
    NameSet layer_inputs;  // Those that nothing but layers reads.
    /// A target of each slider that a `mirror` names, since adding a target can rename that slider.
    NameMap<std::string> mirror_targets;
};

struct DriverInput {
    ValueSource source;
    std::vector<glm::vec2> points;
};

struct Driver {
    std::uint32_t target = 0;
    float scale = 1;
    std::vector<DriverInput> inputs;
};

/// The drivers again, from their inputs on. Many share a curve, which is then evaluated once.
struct DriverGraph {
    struct Input {
        ValueSource source;
        std::vector<std::uint32_t> curves;
    };
    struct Curve {
        std::vector<glm::vec2> points;
        std::vector<std::uint32_t> drivers;
    };
    std::vector<Input> inputs;
    std::vector<Curve> curves;
    std::vector<std::vector<std::uint32_t>> curves_of;  // By driver, in its own order.
};
[[nodiscard]] DriverGraph graph_of(std::span<const Driver> drivers);

/// Everything that follows from the targets and the rules.
struct ParameterTable {
    std::vector<std::string> names;
    std::vector<AppearanceParameter> parameters;
    std::vector<ValueSource> sources;
    NameMap<std::uint32_t> by_name;
    std::vector<Driver> drivers;
    DriverGraph graph;
    std::vector<bool> driven;  // By target.
    std::vector<std::vector<std::uint32_t>> sums;
    std::vector<BoundAlias> aliases;  // Filled by add_aliases, like the next.
    NameMap<std::size_t> alias_by_name;
    std::uint64_t fingerprint = 1;
};

/// Built on first use, by whichever character gets there first.
struct ParameterCache {
    std::shared_ptr<const SliderRules> rules;
    Once built;
    ParameterTable table;
};

[[nodiscard]] ParameterTable build_parameter_table(const TargetTable& targets, const SliderRules& rules);

/// Checks `controls` against the targets. The opposites and unpaired targets of `earlier` still hold.
[[nodiscard]] Result<SliderRules> make_slider_rules(const TargetTable& targets, const Controls& controls,
                                                    const SliderRules& earlier);

[[nodiscard]] Result<void> check_opposites(const OppositeWords& words);
[[nodiscard]] Result<void> check_curve(const DriverCurve& curve, std::string_view path);

[[nodiscard]] float evaluate_curve(std::span<const glm::vec2> points, float value);

}  // namespace likeness::detail
