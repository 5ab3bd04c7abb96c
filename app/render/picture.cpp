#include "render/picture.hpp"

#include <likeness/core/color.hpp>

#include <algorithm>

namespace likeness::app {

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

}  // namespace likeness::app
