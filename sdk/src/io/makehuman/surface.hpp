#pragma once

#include "io/makehuman/item.hpp"

namespace likeness::detail::makehuman {

/// From a .mhmat file, or plain for an empty path. Whatever is wrong with it goes to `warn`. The slot is named
/// after the kind.
[[nodiscard]] Surface read_surface(const std::filesystem::path& file, const std::string& kind,
                                   const Library& library, const std::function<void(const std::string&)>& warn);

/// For something made here, with a pale texture for the slot of that kind to tint.
[[nodiscard]] Surface tinted_surface(std::string_view kind, Image texture, float roughness, AlphaMode alpha);

}  // namespace likeness::detail::makehuman
