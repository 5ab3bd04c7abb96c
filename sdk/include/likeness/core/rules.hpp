#pragma once

#include <likeness/core/appearance.hpp>
#include <likeness/core/result.hpp>

#include <cstdint>
#include <string>
#include <vector>

// What a character may be (docs/rules.md). Plain data; every call is safe from many threads.
namespace likeness {

// A rule's name may be a glob (`*`, `?`), and so may a choice's. A name given in full wins over globs, and a later
// glob over an earlier one. `line` is for messages, or 0.

struct RangeRule {
    std::string name;
    float min = 0;
    float max = 0;
    std::uint32_t line = 0;
};

struct ChoiceRule {
    std::string name;
    std::vector<std::string> choices;  ///< Those named in full are drawn as often as they are listed, if they suit.
    std::uint32_t line = 0;
    bool keeps_odds = false;  ///< Draws them by the model's odds instead, as a glob's matches are.
};

struct ColorRule {
    std::string name;
    std::vector<Color> colors;
    std::uint32_t line = 0;
};

/// Whatever they do not name may be anything that the model offers.
struct Rules {
    std::vector<RangeRule> parameters;
    std::vector<ChoiceRule> parts;
    std::vector<ColorRule> colors;
    std::string source;  ///< For messages.
};

/// What rules leave open on one model, for a host's own interface. Each list is in the order of the appearance's.
struct Allowed {
    std::vector<glm::vec2> ranges;           ///< By slider: its least and greatest value.
    std::vector<std::vector<bool>> choices;  ///< By part, and then by choice.
    std::vector<std::vector<Color>> colors;  ///< By slot. None means any.
};

/// Fails, with the rule's line, if one names nothing on this model or cannot be met.
[[nodiscard]] Result<Allowed> allowed_by(const Rules& rules, const Appearance& appearance);

/// Moves a look to the nearest one that is inside the rules and the model's own ranges, and that sliders alone can
/// make. Returns a line for each change, so none for an honest look. Call it on every look from a stranger.
[[nodiscard]] Result<std::vector<std::string>> sanitize(Appearance& look, const Rules& rules = {});

}  // namespace likeness
