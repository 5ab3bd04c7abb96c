#pragma once

#include <likeness/core/model.hpp>
#include <likeness/io/image.hpp>

#include "io/painting/brush.hpp"

#include <array>
#include <functional>

namespace likeness::detail::brush {

/// What a layer puts on one pixel.
struct Dab {
    double opacity = 0;
    Vec color{1};  // In sRGB.
};

/// Takes a point of a surface, and its UV.
using Brush = std::function<Dab(Vec, Vec2)>;

/// Visits each pixel of a square image that a triangle covers, with its index and its barycentric shares.
void for_each_pixel(const std::array<Vec2, 3>& corners, int side,
                    const std::function<void(std::size_t, Vec)>& visit);

/// A PNG of a square, given each pixel's UV.
[[nodiscard]] Image paint_image(std::string name, std::uint32_t side, const std::function<Dab(Vec2)>& dab_at);

/// Only the rectangle that has paint is kept, and the layer is placed there.
void add_painted_layer(TextureLayer layer, const Pixels& whole, ModelData& model);

/// Knows which point of a mesh each pixel of its texture shows, so that it is painted in space.
class Canvas {
public:
    /// `places` has a point for each vertex.
    Canvas(const Mesh& mesh, std::span<const glm::vec3> places, std::uint32_t side);

    /// Clear where no face lies.
    [[nodiscard]] Pixels paint(const Brush& dab_at) const;
    void add_layer(TextureLayer layer, const std::function<Dab(Vec)>& dab_at, ModelData& model) const;

private:
    void draw_triangle(const std::array<Vec2, 3>& pixels, const std::array<Vec, 3>& points);
    void spread_past_seams();

    int side_;
    std::vector<std::optional<glm::vec3>> points_;
};

}  // namespace likeness::detail::brush
