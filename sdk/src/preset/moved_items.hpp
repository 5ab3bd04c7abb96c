#pragma once

#include <likeness/preset/preset.hpp>

namespace likeness::detail {

/// The former name under which a choice keeps its UUID.
[[nodiscard]] std::string item_id(std::string_view uuid);

/// A preset's parts, with each item put in the part that has it on this model: by its id, or by its name if it was
/// a part of its own. Where the preset lists all that is worn, the other parts come first, as none.
[[nodiscard]] std::vector<TextValue> parts_on_model(const Preset& preset, std::span<const PartSlot> parts);

}  // namespace likeness::detail
