#pragma once

#include <likeness/core/variation.hpp>

#include "core/sliders/part_rules.hpp"

// These throw Refusal.
namespace likeness::detail {

/// The rule that something is under.
struct RuleOrigin {
    bool ruled = false;
    bool in_full = false;  // Not by a glob.
    std::uint32_t line = 0;
};

/// Rules on one model, which are known to be possible.
struct BoundRules : Allowed {
    BoundRules(const Rules& rules, const Appearance& appearance);

    [[nodiscard]] bool allows(std::size_t slider, float value) const {
        return value >= ranges[slider].x && value <= ranges[slider].y;
    }
    [[nodiscard]] bool allows(std::size_t slot, Color color) const;
    [[noreturn]] void reject(std::uint32_t line, std::string_view cause,
                             ErrorCode code = ErrorCode::invalid_argument) const;

    std::string source;
    std::vector<RuleOrigin> slider_rules;
    std::vector<RuleOrigin> part_rules;
    std::vector<RuleOrigin> color_rules;
    std::vector<std::vector<float>> times_listed;  // By part, and then by choice. 0 keeps the model's odds.
    std::vector<std::uint32_t> outfit;             // By part: choices that meet them all.
};

/// The slider whose draws it shares, so that a character stays symmetric.
[[nodiscard]] const AppearanceParameter& leading_twin(const MorphShapes& shapes,
                                                      const AppearanceParameter& parameter);

// outfit_search.cpp

/// By part, choices that the rules allow and that can be worn together. `wanted` has one for every part, and the
/// earlier ones come first where places clash. Locked parts get theirs, or else there is no result.
[[nodiscard]] std::optional<std::vector<std::uint32_t>> find_outfit(const BoundRules& rules,
                                                                    std::span<const PartSlot> parts,
                                                                    std::span<const ChoiceId> wanted,
                                                                    const Locks& locks = {});
/// Wears that outfit. It refuses only where locks stand in the way.
void wear_allowed(const BoundRules& rules, std::span<const ChoiceId> wanted, const Locks& locks, Appearance& look);

// sanitize.cpp

/// The nearest values within their ranges that sum to 1.
void fit_sum(const BoundRules& rules, std::span<const std::uint32_t> members, std::vector<float>& values);
/// Gives the slot's followers that still match it, and that no rule or lock holds, the match of its new colour.
void recolor(const BoundRules& rules, std::size_t slot, Color color, const Locks& locks, Appearance& look);
[[nodiscard]] Color nearest_color(std::span<const Color> colors, Color color);
std::vector<std::string> bring_inside(const BoundRules& rules, Appearance& look);

}  // namespace likeness::detail
