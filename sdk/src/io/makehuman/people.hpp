#pragma once

#include <likeness/core/controls.hpp>

// What people in a street look like: the ranges, palettes and odds that the randomiser draws from.
namespace likeness::detail::makehuman {

void set_macro_odds(ParameterControl& control);
/// `folder` is the one that MakeHuman keeps its targets in.
void set_detail_odds(ParameterControl& control, std::string_view folder);

/// Curves that favour the people whom the words name, such as "old asian female". Other words are passed over.
[[nodiscard]] std::vector<DriverCurve> suits(std::string_view words);

/// A slot with no materials yet. "skin", "eyes", "hair" and "eyebrows" get natural colours, "top", "bottom" and
/// "shoes" those of everyday clothes, and so on. Any other kind gets a palette for cloth.
[[nodiscard]] ColorSlot color_slot(std::string_view kind);
/// The skin of someone with those shares of African, Asian and Caucasian ancestry.
[[nodiscard]] Color skin_of_ancestry(glm::vec3 shares);

}  // namespace likeness::detail::makehuman
