#pragma once

#include "core/layers/paint.hpp"

namespace likeness::detail {

/// A run of one row, short enough to stay in the first cache while every layer passes over it.
struct Strip {
    static constexpr int longest = 1024;
    template <class Value>
    using Row = std::array<Value, longest + Texels::padding>;

    alignas(64) Row<std::uint32_t> words{};  // The ground, and then the result.
    Row<float> red{};  // From 0 to 255. Floats, so that rounding does not add up over the layers.
    Row<float> green{};
    Row<float> blue{};
    glm::ivec2 start{0};
    int count = 0;
};

/// Paints over `strip.words`, leaving their alpha alone. It gives the same bytes on every instruction set.
void paint_strip(std::span<const Stroke> strokes, Strip& strip);

}  // namespace likeness::detail
