#include "io/finish/atlas.hpp"

#include <glm/geometric.hpp>
#include <glm/mat2x2.hpp>

#include <deque>

namespace likeness::detail::finishing {
namespace {

glm::vec4 texel_at(const Pixels& image, int x, int y) {
    const std::uint8_t* bytes = &image.rgba[4 * (static_cast<std::size_t>(y) * image.width + x)];
    return {bytes[0], bytes[1], bytes[2], bytes[3]};
}

/// The mean of four texels with those shares.
glm::vec4 mean_of(const std::array<glm::vec4, 4>& texels, glm::vec4 shares, bool weighs_alpha) {
    const auto sum = [&] {
        return texels[0] * shares[0] + texels[1] * shares[1] + texels[2] * shares[2] + texels[3] * shares[3];
    };
    const glm::vec4 plain = sum();
    if (!weighs_alpha || plain.a < 1 || plain.a > 254) {
        return plain;
    }
    shares *= glm::vec4(texels[0].a, texels[1].a, texels[2].a, texels[3].a) / plain.a;
    return {glm::vec3(sum()), plain.a};
}

Pixels halved(const Pixels& image, bool weighs_alpha) {
    Pixels half{(image.width + 1) / 2, (image.height + 1) / 2};
    half.rgba.reserve(4 * std::size_t{half.width} * half.height);
    const glm::ivec2 last(image.width - 1, image.height - 1);
    for (int y = 0; y <= last.y; y += 2) {
        for (int x = 0; x <= last.x; x += 2) {
            const glm::ivec2 next = glm::min(glm::ivec2(x, y) + 1, last);
            const glm::u8vec4 mean = mean_of({texel_at(image, x, y), texel_at(image, next.x, y),
                                              texel_at(image, x, next.y), texel_at(image, next.x, next.y)},
                                             glm::vec4(0.25F), weighs_alpha) +
                                     0.5F;
            half.rgba.insert(half.rgba.end(), {mean.r, mean.g, mean.b, mean.a});
        }
    }
    return half;
}

int wrapped(int texel, int size, Wrap wrap) {
    if (texel >= 0 && texel < size) {
        return texel;
    }
    if (wrap == Wrap::clamp) {
        return std::clamp(texel, 0, size - 1);
    }
    const int period = wrap == Wrap::mirror ? 2 * size : size;
    const int within = (texel % period + period) % period;
    return within < size ? within : period - 1 - within;
}

/// As a renderer would read it.
glm::vec4 sample(const Pixels& image, const Ink& ink, const glm::vec2& uv, bool nearest) {
    const glm::ivec2 size(image.width, image.height);
    const glm::vec2 at = glm::clamp(uv * glm::vec2(size) - 0.5F, -1e9F, 1e9F);
    const glm::vec2 floor = glm::floor(at);
    const glm::vec2 part = nearest ? glm::round(at - floor) : at - floor;
    const glm::ivec2 first(floor);
    const int left = wrapped(first.x, size.x, ink.texture.wrap_u);
    const int right = wrapped(first.x + 1, size.x, ink.texture.wrap_u);
    const int top = wrapped(first.y, size.y, ink.texture.wrap_v);
    const int bottom = wrapped(first.y + 1, size.y, ink.texture.wrap_v);
    return mean_of({texel_at(image, left, top), texel_at(image, right, top), texel_at(image, left, bottom),
                    texel_at(image, right, bottom)},
                   {(1 - part.x) * (1 - part.y), part.x * (1 - part.y), (1 - part.x) * part.y, part.x * part.y},
                   ink.weighs_alpha);
}

}  // namespace

void paint_tiles(const Draws& draws, std::uint32_t material, const Ink& ink, Pixels& atlas) {
    const Texture& texture = ink.texture;
    const float cosine = std::cos(texture.rotation);
    const float sine = std::sin(texture.rotation);
    const glm::mat2 transform =
        glm::mat2(cosine, -sine, sine, cosine) * glm::mat2(texture.scale.x, 0, 0, texture.scale.y);
    std::deque<Pixels> halves;
    for (const Tile& tile : draws.tiles) {
        if (tile.material != material) {
            continue;
        }
        const glm::vec2 step = tile.uv_size / glm::vec2(tile.size);
        const Pixels* image = ink.image;
        const auto texels_in_a_step = [&] {
            const glm::vec2 size(image->width, image->height);
            return std::sqrt(glm::length(transform[0] * step.x * size) * glm::length(transform[1] * step.y * size));
        };
        for (std::size_t level = 0; image != nullptr && image->rgba.size() > 4 && texels_in_a_step() > 1.7F;
             ++level) {
            if (level == halves.size()) {
                halves.push_back(halved(*image, ink.weighs_alpha));
            }
            image = &halves[level];
        }
        const bool nearest = texture.nearest && image == ink.image;
        for (int y = -draws.padding; y < tile.size.y + draws.padding; ++y) {
            std::uint8_t* pixel = &atlas.rgba[4 * (static_cast<std::size_t>(tile.corner.y + y) * atlas.width +
                                                   tile.corner.x - draws.padding)];
            for (int x = -draws.padding; x < tile.size.x + draws.padding; ++x, pixel += 4) {
                // Padding repeats the tile's edge, since what lies beyond it may be another colour.
                const glm::vec2 inside = glm::clamp(glm::ivec2(x, y), glm::ivec2(0), tile.size - 1);
                const glm::vec2 uv = transform * (tile.uv_corner + (inside + 0.5F) * step) + texture.offset;
                const glm::u8vec4 read =
                    image == nullptr ? glm::vec4(255) : sample(*image, ink, uv, nearest) + 0.5F;
                for (int channel = 0; channel < 4; ++channel) {
                    pixel[channel] = ink.channels[channel] ? ink.curves[channel][read[channel]] : pixel[channel];
                }
            }
        }
    }
}

}  // namespace likeness::detail::finishing
