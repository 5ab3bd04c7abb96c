#pragma once

#include "core/layers/paint.hpp"

namespace likeness::detail {

/// A run of one row, short enough to stay in the first cache while every layer passes over it.
struct Strip {
    static constexpr int longest = 2048;
    static constexpr std::size_t stride = longest + Planes::padding;

    // These two hold a run of each channel, `stride` apart.
    alignas(64) std::array<std::uint8_t, 4 * stride> bytes{};   // The ground, then each decal in turn.
    alignas(64) std::array<std::int16_t, 4 * stride> values{};  // Times 128, so that rounding does not add up.
    glm::ivec2 start{0};
    int count = 0;
};

/// Paints over the ground but for its alpha, and leaves RGBA pixels in `bytes`.
/// It gives the same bytes on every instruction set.
void paint_strip(std::span<const Stroke> strokes, Strip& strip);

}  // namespace likeness::detail
