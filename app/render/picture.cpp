#include "render/picture.hpp"

#include <likeness/core/color.hpp>

#include "core/support/refusal.hpp"

#include <stb/stb_image_write.h>

#include <algorithm>

namespace likeness::app {
using namespace detail;

namespace {

/// Engines filter colour apart from alpha, and would draw the black of clear pixels into the outline.
void spread_edge_colors(Pixels& pixels) {
    const auto at = [&](std::size_t x, std::size_t y) { return &pixels.rgba[4 * (y * pixels.width + x)]; };
    for (std::size_t y = 0; y < pixels.height; ++y) {
        for (std::size_t x = 0; x < pixels.width; ++x) {
            if (at(x, y)[3] != 0) {
                continue;
            }
            const std::uint8_t* densest = at(x, y);
            for (std::size_t row = y == 0 ? 0 : y - 1; row <= y + 1 && row < pixels.height; ++row) {
                for (std::size_t column = x == 0 ? 0 : x - 1; column <= x + 1 && column < pixels.width; ++column) {
                    densest = at(column, row)[3] > densest[3] ? at(column, row) : densest;
                }
            }
            if (densest != at(x, y)) {
                std::copy_n(densest, 3, at(x, y));
            }
        }
    }
}

}  // namespace

void straighten_alpha(Pixels& pixels) {
    for (std::size_t at = 0; at < pixels.rgba.size(); at += 4) {
        std::uint8_t* pixel = &pixels.rgba[at];
        if (pixel[3] != 0 && pixel[3] != 255) {
            const Color color =
                from_linear(to_linear({pixel[0], pixel[1], pixel[2]}) * (255 / static_cast<float>(pixel[3])));
            pixel[0] = color.red;
            pixel[1] = color.green;
            pixel[2] = color.blue;
        }
    }
    spread_edge_colors(pixels);
}

std::vector<std::byte> encode_png(const Pixels& pixels) {
    std::vector<std::byte> png;
    const auto append = [](void* context, void* data, int size) {
        auto& file = *static_cast<std::vector<std::byte>*>(context);
        const auto* bytes = static_cast<const std::byte*>(data);
        file.insert(file.end(), bytes, bytes + size);
    };
    if (stbi_write_png_to_func(append, &png, static_cast<int>(pixels.width), static_cast<int>(pixels.height), 4,
                               pixels.rgba.data(), 0) == 0) {
        refuse(ErrorCode::limit_exceeded, "there is not enough memory to encode the picture");
    }
    return png;
}

}  // namespace likeness::app
