#pragma once

#include "io/makehuman/icons.hpp"

namespace likeness::detail::makehuman {

/// A .mhmat file as an add-on's data: a choice of the part `skin`, whose texture the colour `skin` tints. Nothing
/// for MakeHuman's default, which is only a colour that follows ancestry. Throws Refusal.
[[nodiscard]] std::optional<ModelData> read_skin(const std::filesystem::path& file, const std::string& name,
                                                 const Library& library, const Figure& figure,
                                                 const IconPainter& icons, Warnings& warnings);

}  // namespace likeness::detail::makehuman
