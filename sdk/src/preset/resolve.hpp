#pragma once

#include <likeness/preset/preset.hpp>

namespace likeness::detail {

/// A preset in one model's terms.
struct ResolvedPreset {
    Preset usable;                   // Its parameters and weights have this model's names, and it has no pins.
    Preset leftover;                 // What the model cannot hold, as the preset had it.
    std::vector<TextValue> lacking;  // Each name that the model lacks, with a message.
};

[[nodiscard]] Result<ResolvedPreset> resolve_preset(const Preset& preset, const Appearance& appearance);

/// Sets the parameters as one batch, then the weights, colours and parts.
[[nodiscard]] Result<void> apply_resolved(const Preset& usable, Appearance& appearance);

}  // namespace likeness::detail
