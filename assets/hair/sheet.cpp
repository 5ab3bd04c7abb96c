#include "hair/sheet.hpp"

namespace likeness::character {

void add_sheet(Clay& clay, Paint paint, const SheetGrid& grid, const std::function<Vertex(Vec2)>& vertex_at) {
    const std::size_t first = clay.vertices.size();
    const std::size_t across = grid.closed ? grid.columns : grid.columns + 1;
    for (std::size_t row = 0; row <= grid.rows; ++row) {
        for (std::size_t column = 0; column < across; ++column) {
            clay.add(vertex_at({share(column, grid.columns), share(row, grid.rows)}));
        }
    }
    const auto at = [&](std::size_t row, std::size_t column) {
        return static_cast<std::uint32_t>(first + row * across + column % across);
    };
    for (std::size_t row = 0; row < grid.rows; ++row) {
        for (std::size_t column = 0; column < grid.columns; ++column) {
            clay.quad(paint, at(row, column), at(row, column + 1), at(row + 1, column + 1), at(row + 1, column));
        }
    }
}

}  // namespace likeness::character
