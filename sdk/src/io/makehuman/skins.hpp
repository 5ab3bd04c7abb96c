#pragma once

#include "io/makehuman/icons.hpp"

namespace likeness::detail::makehuman {

/// The .mhmat files in folders named skins, and loose ones that are called skins and belong to no item.
[[nodiscard]] std::vector<std::filesystem::path> find_skins(const Library& library);

/// A .mhmat file as an add-on's data: a choice of the part `skin`, whose texture the colour `skin` tints. Nothing
/// for MakeHuman's default, which is only a colour that follows ancestry. Throws Refusal.
[[nodiscard]] std::optional<ModelData> read_skin(const std::filesystem::path& file, const std::string& name,
                                                 const Library& library, const Figure& figure,
                                                 const IconPainter& icons, Warnings& warnings);

}  // namespace likeness::detail::makehuman
