#pragma once

#include <likeness/io/composite.hpp>
#include <likeness/preset/controls_file.hpp>

#include "io/png.hpp"
#include "support/testing.hpp"

// Small models with layers. These need likeness::io.
namespace likeness::test {

using Rgba = std::array<int, 4>;

template <class ColorAt>
Image image_of(std::string name, glm::uvec2 size, ColorAt color_at) {
    Pixels pixels{size.x, size.y};
    for (std::uint32_t i = 0; i < size.x * size.y; ++i) {
        for (const int channel : color_at(i % size.x, i / size.x)) {
            pixels.rgba.push_back(static_cast<std::uint8_t>(channel));
        }
    }
    return {std::move(name), detail::encode_png(pixels)};
}

inline Image flat_image(std::string name, std::uint32_t side, Rgba color) {
    return image_of(std::move(name), glm::uvec2(side), [&](auto... /*place*/) { return color; });
}

inline Rgba pixel_at(const Pixels& pixels, std::uint32_t x, std::uint32_t y) {
    const std::uint8_t* pixel = &pixels.rgba.at(4 * (std::size_t{y} * pixels.width + x));
    return {pixel[0], pixel[1], pixel[2], pixel[3]};
}

/// A square with no targets, in the material "Skin". An image named "base" is its texture, if it is the first.
inline ModelData layered_data(std::vector<Image> images, std::string_view controls) {
    ModelData data = data_of({{.name = "Square",
                               .positions = {{0, 1, 0}, {1, 1, 0}, {0, 0, 0}, {1, 0, 0}},
                               .uvs = {{0, 0}, {1, 0}, {0, 1}, {1, 1}},
                               .primitives = {{.indices = {0, 2, 1, 1, 2, 3}, .material = 0}}}});
    data.materials = {{.name = "Skin", .base_color_texture = {images.at(0).name == "base" ? 0 : no_index}}};
    data.images = std::move(images);
    data.controls = ok(parse_controls(controls));
    return data;
}

inline Model layered_model(std::vector<Image> images, std::string_view controls) {
    return ok(Model::create(layered_data(std::move(images), controls)));
}

}  // namespace likeness::test
