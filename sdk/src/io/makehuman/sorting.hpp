#pragma once

#include "io/makehuman/item.hpp"

// Where an item goes in a wardrobe, and what it is called there.
namespace likeness::detail::makehuman {

/// The zones of the body that a piece lies over.
struct Cover {
    bool chest = false;
    bool hips = false;
    bool thighs = false;
    bool feet = false;
    bool hands = false;
    bool scalp = false;
};
[[nodiscard]] Cover cover_of(const Piece& piece, const Figure& figure);

/// Adds the skin that an opaque garment wraps closely. Authors mark too little for a fit that is not MakeHuman's
/// own.
void add_enclosed_skin(const Piece& garment, const Figure& figure, std::vector<glm::uvec2>& hidden);

/// For a download that is in none of MakeHuman's folders, from its name and tags.
[[nodiscard]] std::string guess_kind(const std::filesystem::path& file);
/// Sets its part, its label, its places and its odds.
void sort_item(Item& item, const Figure& figure);
/// The odds of wearing nothing in a part that only add-ons have.
[[nodiscard]] float odds_of_none(std::string_view part, float item_count);

/// "female_casualsuit01" becomes "Women's casual outfit". A first word that shortens the author's name is dropped.
[[nodiscard]] std::string plain_label(std::string_view name, std::string_view kind, std::string_view author = {});

// Underwear takes these from the plain clothes, so that those do not come back over it.
inline constexpr const char* under_top = "under the top";
inline constexpr const char* under_bottom = "under the bottom";

}  // namespace likeness::detail::makehuman
