#include "core/layers/paint.hpp"

#include "core/layers/paint_kernel.hpp"

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace likeness::detail {
namespace {

/// For red, green and blue: what each value becomes, times a linear factor.
using GroundTint = std::array<std::array<std::uint8_t, 256>, 3>;

GroundTint ground_tint(const glm::vec3& factor) {
    GroundTint tint{};
    for (std::size_t value = 0; value < 256; ++value) {
        const auto grey = static_cast<std::uint8_t>(value);
        const Color tinted = from_linear(to_linear({grey, grey, grey}) * factor);
        tint[0][value] = tinted.red;
        tint[1][value] = tinted.green;
        tint[2][value] = tinted.blue;
    }
    return tint;
}

/// Eight at a time, since storing single bytes would take longer than looking them up. Both runs have padding.
void look_up(const std::uint8_t* table, const std::uint8_t* source, int count, std::uint8_t* run) {
    for (int at = 0; at < count; at += 8) {
        const auto shifted = [&](int place) { return std::uint64_t{table[source[at + place]]} << (8 * place); };
        const std::uint64_t eight =
            shifted(0) | shifted(1) | shifted(2) | shifted(3) | shifted(4) | shifted(5) | shifted(6) | shifted(7);
        std::memcpy(run + at, &eight, sizeof eight);
    }
}

void lay_ground(const Planes* image, const std::optional<GroundTint>& tint, Strip& strip) {
    for (std::size_t channel = 0; channel < 4; ++channel) {
        const std::uint8_t* table = tint && channel < 3 ? (*tint)[channel].data() : nullptr;
        std::uint8_t* run = &strip.bytes[channel * Strip::stride];
        if (image == nullptr) {
            std::fill_n(run, strip.count, table != nullptr ? table[255] : std::uint8_t{255});
            continue;
        }
        const std::uint8_t* source = image->red_at(strip.start.x, strip.start.y) + channel * image->stride();
        if (table != nullptr) {
            look_up(table, source, strip.count, run);
        } else {
            std::copy_n(source, strip.count, run);
        }
    }
}

}  // namespace

void PixelBox::include(const PixelBox& other) {
    if (empty()) {
        *this = other;
    } else if (!other.empty()) {
        *this = {glm::min(first, other.first), glm::max(end, other.end)};
    }
}

Planes::Planes(const std::uint8_t* rgba, int width, const PixelBox& box)
    : box_(box), bytes_(4 * stride() * (box.end.y - box.first.y) + padding) {
    const std::size_t count = stride();
    std::uint8_t* row = bytes_.data();
    for (int y = box.first.y; y < box.end.y; ++y, row += 4 * count) {
        const std::uint8_t* pixel = rgba + 4 * (static_cast<std::size_t>(y) * width + box.first.x);
        for (std::size_t x = 0; x < count; ++x, pixel += 4) {
            row[x] = pixel[0];
            row[count + x] = pixel[1];
            row[2 * count + x] = pixel[2];
            row[3 * count + x] = pixel[3];
        }
    }
}

void place_decal(Stroke& stroke, std::span<const Texels> levels, glm::vec2 center, glm::vec2 size, float turn,
                 glm::ivec2 canvas) {
    constexpr float farthest = 1e3F;   // In UV space. Sliders are not clamped, and the kernel must stay finite.
    constexpr float thinnest = 1e-3F;  // In pixels.
    const double angle = glm::radians(std::fmod(double{turn}, 360.0));
    const glm::vec2 pixels(canvas);
    DecalFrame frame{&levels.front(), glm::clamp(center, -farthest, farthest) * pixels,
                     glm::vec2(std::cos(angle), std::sin(angle)), glm::clamp(size, -farthest, farthest) * pixels};
    const glm::vec2 extent = glm::abs(frame.size);
    stroke.decal = frame;
    stroke.box = {};
    if (!std::isfinite(angle) || std::min(extent.x, extent.y) < thinnest) {
        return;
    }
    // Its edge fades over one pixel, so it reaches half a pixel further.
    const glm::vec2 half = extent / 2.0F + 0.5F;
    const glm::vec2 axis = glm::abs(frame.across);
    const glm::vec2 reach(half.x * axis.x + half.y * axis.y, half.x * axis.y + half.y * axis.x);
    stroke.box = {glm::clamp(glm::floor(frame.center - reach + 0.5F), glm::vec2(0), pixels),
                  glm::clamp(glm::ceil(frame.center + reach - 0.5F), glm::vec2(0), pixels)};
    // Four taps miss little of an image that has up to this many texels to a pixel.
    constexpr float densest = 1.5F;
    const auto fits = [&](const Texels& level) {
        const glm::vec2 density = glm::vec2(level.size) / extent;
        return std::max(density.x, density.y) <= densest;
    };
    frame.image = &*std::find_if(levels.begin(), levels.end() - 1, fits);
    stroke.decal = frame;
}

void paint_layers(const Ground& ground, std::span<const Stroke> strokes, const PixelBox& box, int width,
                  std::uint8_t* canvas) {
    std::optional<GroundTint> tint;
    if (ground.factor != glm::vec3(1)) {
        tint = ground_tint(ground.factor);
    }
    Strip strip;
    for (int y = box.first.y; y < box.end.y; ++y) {
        for (int x = box.first.x; x < box.end.x; x += Strip::longest) {
            strip.start = {x, y};
            strip.count = std::min(Strip::longest, box.end.x - x);
            lay_ground(ground.image, tint, strip);
            paint_strip(strokes, strip);
            const std::size_t offset = static_cast<std::size_t>(y) * static_cast<std::size_t>(width) + x;
            std::memcpy(canvas + 4 * offset, strip.bytes.data(), 4 * static_cast<std::size_t>(strip.count));
        }
    }
}

}  // namespace likeness::detail
