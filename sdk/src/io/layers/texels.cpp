#include "io/layers/texels.hpp"

#include "core/support/refusal.hpp"
#include "io/image_reduce.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cstring>

// A private copy with internal linkage, so that it cannot collide with a host's.
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_STATIC
#include <stb/stb_image_resize.h>

namespace likeness::detail {
namespace {

/// The default weighs colour by alpha, so that clear texels leave no fringe.
struct Filtering {
    int alpha_channel = 3;
    stbir_filter filter = STBIR_FILTER_TRIANGLE;
    stbir_edge edge_u = STBIR_EDGE_CLAMP;
    stbir_edge edge_v = STBIR_EDGE_CLAMP;
};

Texels blank_texels(const PixelBox& box) {
    const glm::ivec2 size = box.end - box.first;
    return {box, std::vector<std::uint32_t>(static_cast<std::size_t>(size.x) * size.y + Texels::padding)};
}

Texels resized(const void* rgba, glm::ivec2 from, glm::ivec2 to, const Filtering& how) {
    Texels texels = blank_texels({{0, 0}, to});
    if (from == to) {
        std::memcpy(texels.words.data(), rgba, std::size_t{4} * to.x * to.y);
    } else if (stbir_resize(rgba, from.x, from.y, 0, texels.words.data(), to.x, to.y, 0, STBIR_TYPE_UINT8, 4,
                            how.alpha_channel, 0, how.edge_u, how.edge_v, how.filter, how.filter,
                            STBIR_COLORSPACE_LINEAR, nullptr) == 0) {
        throw std::bad_alloc();
    }
    return texels;
}

Texels decode_at(const Image& image, glm::ivec2 size, const Filtering& how = {}) {
    // Only a vast image is reduced as it is decoded, which is cruder but bounds the memory.
    constexpr int roomy_side = 8192;
    const Pixels pixels =
        require(decode_reduced(image, static_cast<std::uint32_t>(std::max({size.x, size.y, roomy_side}))));
    return resized(pixels.rgba.data(), glm::ivec2(pixels.width, pixels.height), size, how);
}

PixelBox inked_box(const Texels& texels) {
    const auto inked = [](std::uint32_t word) { return word >> 24U != 0; };
    PixelBox box;
    for (int y = 0; y < texels.size().y; ++y) {
        const std::span row(texels.at(0, y), static_cast<std::size_t>(texels.size().x));
        const auto first = std::find_if(row.begin(), row.end(), inked);
        if (first != row.end()) {
            const auto end = std::find_if(row.rbegin(), row.rend(), inked).base();
            box.include({glm::ivec2(first - row.begin(), y), glm::ivec2(end - row.begin(), y + 1)});
        }
    }
    return box;
}

stbir_edge edge_of(Wrap wrap) {
    return wrap == Wrap::repeat ? STBIR_EDGE_WRAP : STBIR_EDGE_CLAMP;
}

}  // namespace

Texels decode_ground(const Image& image, const Texture& texture, glm::ivec2 size) {
    return decode_at(image, size,
                     {STBIR_ALPHA_CHANNEL_NONE, texture.nearest ? STBIR_FILTER_BOX : STBIR_FILTER_TRIANGLE,
                      edge_of(texture.wrap_u), edge_of(texture.wrap_v)});
}

Texels decode_whole_layer(const Image& image, glm::ivec2 canvas) {
    Texels whole = decode_at(image, canvas);
    const PixelBox box = inked_box(whole);
    if (box == whole.box) {
        return whole;
    }
    Texels cropped = blank_texels(box);
    std::uint32_t* next = cropped.words.data();
    for (int y = box.first.y; y < box.end.y; ++y) {
        next = std::copy_n(whole.at(box.first.x, y), cropped.size().x, next);
    }
    return cropped;
}

std::vector<Texels> decode_decal(const Image& image, glm::ivec2 size, bool halves) {
    std::vector<Texels> levels;
    levels.push_back(decode_at(image, size));
    while (halves && size != glm::ivec2(1)) {
        const glm::ivec2 half = (size + 1) / 2;
        levels.push_back(resized(levels.back().words.data(), size, half, {.filter = STBIR_FILTER_BOX}));
        size = half;
    }
    return levels;
}

}  // namespace likeness::detail
