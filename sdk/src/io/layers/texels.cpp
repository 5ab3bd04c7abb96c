#include "io/layers/texels.hpp"

#include "core/support/refusal.hpp"
#include "io/image_reduce.hpp"

#include <algorithm>
#include <cstring>

// A private copy with internal linkage, so that it cannot collide with a host's.
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_STATIC
#include <stb_image_resize.h>

namespace likeness::detail {
namespace {

/// The default weighs colour by alpha, so that clear texels leave no fringe.
struct Filtering {
    int alpha_channel = 3;
    stbir_filter filter = STBIR_FILTER_TRIANGLE;
    stbir_edge edge_u = STBIR_EDGE_CLAMP;
    stbir_edge edge_v = STBIR_EDGE_CLAMP;
};

glm::ivec2 size_of(const Pixels& pixels) {
    return {pixels.width, pixels.height};
}

Pixels resized(Pixels from, glm::ivec2 size, const Filtering& how) {
    const glm::ivec2 old = size_of(from);
    if (old == size) {
        return from;
    }
    Pixels to{static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y)};
    to.rgba.resize(std::size_t{4} * to.width * to.height);
    if (stbir_resize(from.rgba.data(), old.x, old.y, 0, to.rgba.data(), size.x, size.y, 0, STBIR_TYPE_UINT8, 4,
                     how.alpha_channel, 0, how.edge_u, how.edge_v, how.filter, how.filter, STBIR_COLORSPACE_LINEAR,
                     nullptr) == 0) {
        throw std::bad_alloc();
    }
    return to;
}

Pixels decode_at(const Image& image, glm::ivec2 size, const Filtering& how = {}) {
    // Only a vast image is reduced as it is decoded, which is cruder but bounds the memory.
    constexpr int roomy_side = 8192;
    return resized(
        require(decode_reduced(image, static_cast<std::uint32_t>(std::max({size.x, size.y, roomy_side})))), size,
        how);
}

PixelBox inked_box(const Pixels& pixels) {
    const glm::ivec2 size = size_of(pixels);
    PixelBox box;
    for (int y = 0; y < size.y; ++y) {
        const std::uint8_t* alphas = &pixels.rgba[std::size_t{4} * pixels.width * y + 3];
        const auto is_clear = [&](int x) { return alphas[std::size_t{4} * x] == 0; };
        int first = 0;
        int end = size.x;
        while (first < end && is_clear(first)) {
            ++first;
        }
        while (first < end && is_clear(end - 1)) {
            --end;
        }
        if (first < end) {
            box.include({{first, y}, {end, y + 1}});
        }
    }
    return box;
}

Texels texels_of(const Pixels& pixels) {
    Texels texels{size_of(pixels), std::vector<std::uint32_t>(pixels.rgba.size() / 4)};
    std::memcpy(texels.words.data(), pixels.rgba.data(), pixels.rgba.size());
    return texels;
}

stbir_edge edge_of(Wrap wrap) {
    return wrap == Wrap::repeat ? STBIR_EDGE_WRAP : STBIR_EDGE_CLAMP;
}

}  // namespace

Planes decode_ground(const Image& image, const Texture& texture, glm::ivec2 size) {
    const Filtering how{STBIR_ALPHA_CHANNEL_NONE, texture.nearest ? STBIR_FILTER_BOX : STBIR_FILTER_TRIANGLE,
                        edge_of(texture.wrap_u), edge_of(texture.wrap_v)};
    return {decode_at(image, size, how).rgba.data(), size.x, {{0, 0}, size}};
}

Planes decode_whole_layer(const Image& image, glm::ivec2 canvas) {
    const Pixels pixels = decode_at(image, canvas);
    return {pixels.rgba.data(), canvas.x, inked_box(pixels)};
}

std::vector<Texels> decode_decal(const Image& image, glm::ivec2 size, bool halves) {
    Pixels pixels = decode_at(image, size);
    std::vector<Texels> levels;
    levels.push_back(texels_of(pixels));
    while (halves && size != glm::ivec2(1)) {
        size = (size + 1) / 2;
        pixels = resized(std::move(pixels), size, {.filter = STBIR_FILTER_BOX});
        levels.push_back(texels_of(pixels));
    }
    return levels;
}

}  // namespace likeness::detail
