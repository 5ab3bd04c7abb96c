#include "io/painting/canvas.hpp"

#include "io/png.hpp"

namespace likeness::detail::brush {
namespace {

void put_dab(const Dab& dab, Pixels& pixels) {
    // Few levels of opacity compress well, and are enough.
    const double opacity = std::round(saturate(dab.opacity) * 51) / 51;
    for (const double level : {dab.color.r, dab.color.g, dab.color.b, opacity}) {
        pixels.rgba.push_back(static_cast<std::uint8_t>(std::lround(saturate(level) * 255)));
    }
}

}  // namespace

void for_each_pixel(const std::array<Vec2, 3>& corners, int side,
                    const std::function<void(std::size_t, Vec)>& visit) {
    const glm::dmat2 edges(corners[1] - corners[0], corners[2] - corners[0]);
    if (!(std::abs(glm::determinant(edges)) >= 1e-9)) {
        return;
    }
    const glm::dmat2 to_shares = glm::inverse(edges);
    const glm::ivec2 low(
        glm::clamp(glm::ceil(glm::min(corners[0], glm::min(corners[1], corners[2]))), 0.0, 1.0 * side));
    const glm::ivec2 high(glm::clamp(glm::max(corners[0], glm::max(corners[1], corners[2])), -1.0, side - 1.0));
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            const Vec2 along = to_shares * (Vec2(x, y) - corners[0]);
            if (const Vec shares(1 - along.x - along.y, along); std::min({shares.x, shares.y, shares.z}) > -1e-6) {
                visit(static_cast<std::size_t>(y) * static_cast<std::size_t>(side) + static_cast<std::size_t>(x),
                      shares);
            }
        }
    }
}

Image paint_image(std::string name, std::uint32_t side, const std::function<Dab(Vec2)>& dab_at) {
    Pixels pixels{side, side};
    for (std::uint32_t i = 0; i < side * side; ++i) {
        put_dab(dab_at((Vec2(glm::uvec2(i % side, i / side)) + 0.5) / static_cast<double>(side)), pixels);
    }
    return {std::move(name), encode_texture(std::move(pixels))};
}

Canvas::Canvas(const Mesh& mesh, std::span<const glm::vec3> places, std::uint32_t side)
    : side_(static_cast<int>(side)), points_(std::size_t{side} * side) {
    for (const Primitive& primitive : mesh.primitives) {
        for (std::size_t first = 0; first < primitive.indices.size(); first += 3) {
            std::array<Vec2, 3> pixels{};
            std::array<Vec, 3> points{};
            for (std::size_t i = 0; i < 3; ++i) {
                pixels[i] = Vec2(mesh.uvs[primitive.indices[first + i]]) * static_cast<double>(side) - 0.5;
                points[i] = places[primitive.indices[first + i]];
            }
            draw_triangle(pixels, points);
        }
    }
    spread_past_seams();
}

/// Where the inside of the mouth or of a lid lies behind the skin, the outer point wins.
void Canvas::draw_triangle(const std::array<Vec2, 3>& pixels, const std::array<Vec, 3>& points) {
    for_each_pixel(pixels, side_, [&](std::size_t pixel, Vec shares) {
        const glm::vec3 point(points[0] * shares.x + points[1] * shares.y + points[2] * shares.z);
        if (std::optional<glm::vec3>& shown = points_[pixel]; !shown || glm::length(point) > glm::length(*shown)) {
            shown = point;
        }
    });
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

Pixels Canvas::paint(const Brush& dab_at) const {
    const auto side = static_cast<std::uint32_t>(side_);
    Pixels pixels{side, side};
    pixels.rgba.reserve(4 * points_.size());
    for (std::uint32_t i = 0; i < points_.size(); ++i) {
        const Vec2 uv = (Vec2(glm::uvec2(i % side, i / side)) + 0.5) / static_cast<double>(side);
        put_dab(points_[i] ? dab_at(*points_[i], uv) : Dab{}, pixels);
    }
    return pixels;
}

void Canvas::add_layer(TextureLayer layer, const std::function<Dab(Vec)>& dab_at, ModelData& model) const {
    add_painted_layer(std::move(layer), paint([&](Vec point, Vec2 /*uv*/) { return dab_at(point); }), model);
}

void add_painted_layer(TextureLayer layer, const Pixels& whole, ModelData& model) {
    const glm::uvec2 sides(whole.width, whole.height);
    glm::uvec2 low = sides - 1U;
    glm::uvec2 high(0);
    for (std::uint32_t i = 0; i < sides.x * sides.y; ++i) {
        if (whole.rgba[std::size_t{4} * i + 3] > 0) {
            low = glm::min(low, glm::uvec2(i % sides.x, i / sides.x));
            high = glm::max(high, glm::uvec2(i % sides.x, i / sides.x) + 1U);
        }
    }
    high = glm::max(high, low + 1U);
    Pixels pixels{high.x - low.x, high.y - low.y};
    for (std::size_t y = low.y; y < high.y; ++y) {
        const std::uint8_t* row = &whole.rgba[4 * (y * sides.x + low.x)];
        pixels.rgba.insert(pixels.rgba.end(), row, row + std::size_t{4} * pixels.width);
    }
    const glm::vec2 centre = glm::vec2(low + high) / glm::vec2(2U * sides);
    const glm::vec2 size = glm::vec2(high - low) / glm::vec2(sides);
    layer.image = layer.name + ".png";
    layer.place = LayerPlace{{{{centre.x}, {centre.y}}}, {{{size.x}, {size.y}}}};
    model.images.push_back({layer.image, encode_png(pixels)});
    model.controls.layers.push_back(std::move(layer));
}

}  // namespace likeness::detail::brush
