#pragma once

#include "piece.hpp"

namespace likeness::character {

/// What a layer puts on one pixel.
struct Dab {
    double opacity = 0;
    Vec color{1};  // In sRGB.
};

/// A PNG of a square, given each pixel's UV.
[[nodiscard]] Image paint_image(std::string name, std::uint32_t side, const std::function<Dab(Vec2)>& dab_at);

/// Knows which point of a piece each pixel of the skin's image shows, so that layers are drawn in space.
class Canvas {
public:
    Canvas(const Piece& piece, std::uint32_t side);

    /// Only the rectangle that has paint is kept, and the layer is placed there.
    void add_layer(TextureLayer layer, const std::function<Dab(Vec)>& dab_at, ModelData& model) const;

private:
    void draw_triangle(const std::array<Vec2, 3>& pixels, const std::array<Vec, 3>& points);
    void spread_past_seams();

    int side_;
    std::vector<std::optional<glm::vec3>> points_;
};

}  // namespace likeness::character
