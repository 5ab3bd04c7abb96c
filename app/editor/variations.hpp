#pragma once

#include <likeness/core/variation.hpp>

#include <vector>

// Sets of looks to pick from. These throw Refusal.
namespace likeness::app {

inline constexpr std::size_t variation_count = 9;

struct VariationSettings {
    float distance = 0.6F;  // From 0, the same, to 1, as far as one stranger is from another.
    bool restyles = false;  // Colours and parts may change too.
    Locks locks;
};

[[nodiscard]] std::vector<Appearance> looks_like(const Appearance& look, const VariationSettings& settings,
                                                 std::uint64_t seed);
[[nodiscard]] std::vector<Appearance> children_of(const Appearance& first, const Appearance& second,
                                                  std::uint64_t seed);

}  // namespace likeness::app
