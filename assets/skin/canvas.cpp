#include "skin/canvas.hpp"

#include "io/png.hpp"

namespace likeness::character {
namespace {

void put_dab(const Dab& dab, Pixels& pixels) {
    // Few levels of opacity compress well, and are enough.
    const double opacity = std::round(saturate(dab.opacity) * 51) / 51;
    for (const double level : {dab.color.r, dab.color.g, dab.color.b, opacity}) {
        pixels.rgba.push_back(static_cast<std::uint8_t>(std::lround(saturate(level) * 255)));
    }
}

}  // namespace

Image paint_image(std::string name, std::uint32_t side, const std::function<Dab(Vec2)>& dab_at) {
    Pixels pixels{side, side};
    for (std::uint32_t i = 0; i < side * side; ++i) {
        put_dab(dab_at((Vec2(glm::uvec2(i % side, i / side)) + 0.5) / static_cast<double>(side)), pixels);
    }
    return {std::move(name), detail::encode_texture(std::move(pixels))};
}

Canvas::Canvas(const Piece& piece, std::uint32_t side)
    : side_(static_cast<int>(side)), points_(std::size_t{side} * side) {
    for (const Primitive& primitive : piece.mesh.primitives) {
        for (std::size_t first = 0; first < primitive.indices.size(); first += 3) {
            std::array<Vec2, 3> pixels{};
            std::array<Vec, 3> points{};
            for (std::size_t i = 0; i < 3; ++i) {
                pixels[i] = Vec2(piece.mesh.uvs[primitive.indices[first + i]]) * static_cast<double>(side) - 0.5;
                points[i] = piece.modelled_at(primitive.indices[first + i]);
            }
            draw_triangle(pixels, points);
        }
    }
    spread_past_seams();
}

/// Where the inside of the mouth or of a lid lies behind the skin, the outer point wins.
void Canvas::draw_triangle(const std::array<Vec2, 3>& pixels, const std::array<Vec, 3>& points) {
    const glm::dmat2 edges(pixels[1] - pixels[0], pixels[2] - pixels[0]);
    if (std::abs(glm::determinant(edges)) < 1e-9) {
        return;
    }
    const glm::dmat2 to_shares = glm::inverse(edges);
    const glm::ivec2 low = glm::max(glm::ivec2(glm::ceil(glm::min(pixels[0], glm::min(pixels[1], pixels[2])))), 0);
    const glm::ivec2 high = glm::min(glm::ivec2(glm::max(pixels[0], glm::max(pixels[1], pixels[2]))), side_ - 1);
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            const Vec2 shares = to_shares * (Vec2(x, y) - pixels[0]);
            const glm::vec3 point(points[0] + (points[1] - points[0]) * shares.x +
                                  (points[2] - points[0]) * shares.y);
            std::optional<glm::vec3>& shown = points_[static_cast<std::size_t>(y) * side_ + x];
            if (std::min({shares.x, shares.y, 1 - shares.x - shares.y}) > -1e-6 &&
                (!shown || glm::length(point) > glm::length(*shown))) {
                shown = point;
            }
        }
    }
}

void Canvas::spread_past_seams() {
    const auto row = static_cast<std::size_t>(side_);
    for (int round = 0; round < 4; ++round) {
        const auto before = points_;
        for (std::size_t i = row; i + row < points_.size(); ++i) {
            for (const std::size_t other : {i - 1, i + 1, i - row, i + row}) {
                points_[i] = points_[i] ? points_[i] : before[other];
            }
        }
    }
}

void Canvas::add_layer(TextureLayer layer, const std::function<Dab(Vec)>& dab_at, ModelData& model) const {
    std::vector<Dab> dabs(points_.size());
    glm::ivec2 low(side_);
    glm::ivec2 high(0);
    for (int i = 0; i < side_ * side_; ++i) {
        if (const std::optional<glm::vec3>& point = points_[i]) {
            dabs[i] = dab_at(*point);
            low = dabs[i].opacity > 0.01 ? glm::min(low, glm::ivec2(i % side_, i / side_)) : low;
            high = dabs[i].opacity > 0.01 ? glm::max(high, glm::ivec2(i % side_, i / side_) + 1) : high;
        }
    }
    Pixels pixels{static_cast<std::uint32_t>(high.x - low.x), static_cast<std::uint32_t>(high.y - low.y)};
    for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) {
            put_dab(dabs[static_cast<std::size_t>(y) * side_ + x], pixels);
        }
    }
    const glm::vec2 centre = glm::vec2(low + high) / static_cast<float>(2 * side_);
    const glm::vec2 size = glm::vec2(high - low) / static_cast<float>(side_);
    layer.image = layer.name + ".png";
    layer.place = LayerPlace{{{{centre.x}, {centre.y}}}, {{{size.x}, {size.y}}}};
    model.images.push_back({layer.image, detail::encode_png(pixels)});
    model.controls.layers.push_back(std::move(layer));
}

}  // namespace likeness::character
