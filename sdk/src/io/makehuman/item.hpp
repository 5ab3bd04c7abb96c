#pragma once

#include "io/makehuman/figure.hpp"

namespace likeness::detail::makehuman {

/// A material with the images that it counts from, and the slot that tints it.
struct Surface {
    Material material;
    std::vector<Image> images;
    ColorSlot color;
    bool complete = true;  // False if its texture is missing, so that it does not look as it was meant to.
};

/// Something worn, from a file or made here.
struct Item {
    std::string name;
    std::string kind;  // MakeHuman's folder: "clothes", "hair" and so on.
    Piece piece;
    Surface surface;
    std::string part;
    PartChoice choice;
    std::filesystem::path file;  // Empty if it is made here.
    std::string node;            // Its name, unless a bone has that.
};

/// Reads a .mhclo file, with its mesh, weights and material. Throws Refusal.
[[nodiscard]] Item read_item(const std::filesystem::path& file, std::string kind, const Library& library,
                             const Figure& figure, Warnings& warnings);

/// Makes a choice hide what MakeHuman would beneath `outer`: its share of the skin, and of `inner` if that is
/// lower.
void hide_skin(const Item& outer, const Figure& figure, PartChoice& choice);
void hide_if_lower(const Item& outer, const Item& inner, PartChoice& choice);

/// The slot of that name, which is added if the model has none.
ColorSlot& join_slot(ColorSlot slot, ModelData& model);
/// The part of that name. If the model has none, it gains one whose only choice is `none`, with odds of 0.
PartSlot& join_part(const std::string& name, ModelData& model);
/// Puts a choice last but for `none`.
void add_choice(PartChoice choice, PartSlot& part);
/// Adds a skinned node and its material, both under the names that they have.
void add_node(const std::string& name, Mesh mesh, Surface surface, ModelData& model);

}  // namespace likeness::detail::makehuman
