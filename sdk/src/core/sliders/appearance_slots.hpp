#pragma once

#include <likeness/core/appearance.hpp>

#include "core/support/name_map.hpp"

namespace likeness::detail {

/// The targets behind a slider, by name. Either may be empty.
struct SliderTargets {
    std::string negative;
    std::string positive;
};

/// What add-ons brought. Saves and share codes pass over these where they can, since add-ons come and go.
struct AddedSlots {
    NameSet colors;
    NameSet parts;
};

/// The colours and parts that an appearance's copies share.
struct AppearanceSlots {
    std::vector<ColorSlot> colors;
    std::vector<PartSlot> parts;
    std::size_t stated_colors = 0;  // The rest are a model's materials that its controls leave out.
    /// What each slider in the parts' odds meant, since adding a target can rename a slider.
    NameMap<SliderTargets> odds_inputs;
    AddedSlots added;
};

/// A randomiser's odds of a choice, at the present sliders.
[[nodiscard]] float odds_of(const Appearance& appearance, const PartChoice& choice);
[[nodiscard]] float odds_of(const Appearance& appearance, const ColorSlot& slot, Color color);
/// From 0 to 1: its odds on this character, as a part of those on whoever it suits best.
[[nodiscard]] float suitability(const Appearance& appearance, const PartChoice& choice);

/// What a slot that `follows` another, or is the `same_as` it, is while it matches that colour of its leader.
[[nodiscard]] Color following_color(const ColorSlot& slot, const ColorSlot& leader, Color color);

}  // namespace likeness::detail
