#pragma once

#include "io/makehuman/item.hpp"

// What a bare checkout of MakeHuman lacks, made by formula on its standard base mesh. They throw Refusal.
namespace likeness::detail::makehuman {

/// A pale texture for the colour `skin` to tint, with lips, lids and the shade in creases.
[[nodiscard]] Image paint_skin(const Figure& figure, const Library& library);
/// Brows, cropped hair, beards, make-up, freckles and the lines of age, as layers with their parts and colours.
void paint_face(const Figure& figure, const Library& library, ModelData& model);
/// Shows the cropped hair's layer under that style too, to fill the gaps between its strands.
void add_scalp_under(const std::string& style, const ModelData& body, ModelData& add_on);
/// Makes the irises a layer that the colour `eyes` tints, and paints the whites too if the eyes have no texture.
void add_irises(Item& eyes, ModelData& model);

/// A top, trousers and shoes; and with `more`, other choices for those parts. Any other base mesh gets its tights.
[[nodiscard]] std::vector<Item> plain_clothes(const Figure& figure, bool more);
/// Lashes, teeth and a tongue. None on any other base mesh, like the next.
[[nodiscard]] std::vector<Item> plain_features(const Figure& figure);
[[nodiscard]] std::vector<Item> hair_styles(const Figure& figure);

}  // namespace likeness::detail::makehuman
