#pragma once

#include "tools/clay.hpp"

namespace likeness::character {

struct SheetGrid {
    std::size_t rows = 1;  // Of faces, like the next.
    std::size_t columns = 1;
    bool closed = false;  // Its last column joins its first.
};

/// A surface over the unit square. From its front, x runs to the right and y runs up.
void add_sheet(Clay& clay, Paint paint, const SheetGrid& grid, const std::function<Vertex(Vec2)>& vertex_at);

}  // namespace likeness::character
