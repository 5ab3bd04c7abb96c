#pragma once

#include <likeness/preset/preset.hpp>

namespace likeness::detail::makehuman {

/// Eight people, each in the first of their chosen things that the wardrobe has. Throws Refusal.
[[nodiscard]] std::vector<Preset> starter_presets(const Appearance& defaults);

}  // namespace likeness::detail::makehuman
