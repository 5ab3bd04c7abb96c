#pragma once

#include "io/makehuman/item.hpp"

#include <likeness/io/image.hpp>

namespace likeness::detail::makehuman {

/// Draws small pictures of items on a mannequin, with no graphics driver.
class IconPainter {
public:
    /// Both in metres, with their default weights.
    IconPainter(const Mesh& body, const Mesh& eyes);

    /// `mesh` is the item's, as the figure wears it.
    [[nodiscard]] Image of_item(const Item& item, const Mesh& mesh) const;
    [[nodiscard]] Image of_skin(const std::string& name, const Pixels& texture, Color tone) const;

private:
    Mesh body_;
    Mesh eyes_;
};

}  // namespace likeness::detail::makehuman
