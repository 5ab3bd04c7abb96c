#pragma once

#include <likeness/core/appearance.hpp>
#include <likeness/core/result.hpp>
#include <likeness/core/rules.hpp>

#include <cstdint>
#include <functional>
#include <set>
#include <span>
#include <string>

// New looks from old ones. Safe from many threads.
namespace likeness {

/// Names of parameters, colour slots and parts that must not change. A name holds everything so called.
using Locks = std::set<std::string, std::less<>>;

struct RandomOptions {
    std::uint64_t seed = 0;
    std::uint64_t index = 0;  ///< Which character of that seed. Each is independent of the others.
    float strength = 1;       ///< From 0, no change, through 1, a new person, to 2.
    std::string group;        ///< Only this group's sliders. Otherwise all of them, with colours and parts.
    Locks locks;
    Rules rules;  ///< The result meets them, whatever `start` is. A lock that they forbid is an error.
};

/// A symmetric, plausible variation of `start` with its expression untouched, the same on every platform.
/// Controls say what is plausible; without them, sliders stay near their defaults.
[[nodiscard]] Result<Appearance> randomize(const Appearance& start, const RandomOptions& options);

struct InheritOptions {
    std::uint64_t seed = 0;
    std::uint64_t index = 0;  ///< Which of that seed's siblings.
    Rules rules;
};

/// A child of two looks of one model: features near one parent or between them, each colour and part from one of
/// them, and an age and a gender of its own. The same on every platform.
[[nodiscard]] Result<Appearance> inherit(const Appearance& first, const Appearance& second,
                                         const InheritOptions& options = {});

struct MixShare {
    const Appearance* appearance = nullptr;  ///< The caller owns it.
    float share = 0;
};

/// The weighted mean of parameters and colours, with the parts that have most weight. The appearances are of
/// one model; shares are at least 0, and are scaled to sum to 1.
[[nodiscard]] Result<Appearance> mix(std::span<const MixShare> shares);

}  // namespace likeness
