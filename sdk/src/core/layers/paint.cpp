#include "core/layers/paint.hpp"

#include "core/layers/paint_kernel.hpp"

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace likeness::detail {
namespace {

static_assert(std::endian::native == std::endian::little, "a pixel's bytes are read as one word");

/// Each channel's 256 values times a linear factor, shifted to their place in a word.
class GroundTint {
public:
    explicit GroundTint(const glm::vec3& factor) {
        for (std::uint32_t value = 0; value < 256; ++value) {
            const auto grey = static_cast<std::uint8_t>(value);
            const Color tinted = from_linear(to_linear({grey, grey, grey}) * factor);
            red_[value] = tinted.red;
            green_[value] = std::uint32_t{tinted.green} << 8U;
            blue_[value] = std::uint32_t{tinted.blue} << 16U;
        }
    }

    [[nodiscard]] std::uint32_t operator()(std::uint32_t word) const {
        return red_[word & 255U] | green_[word >> 8U & 255U] | blue_[word >> 16U & 255U] | (word & 0xFF000000U);
    }

private:
    std::array<std::uint32_t, 256> red_{};
    std::array<std::uint32_t, 256> green_{};
    std::array<std::uint32_t, 256> blue_{};
};

void lay_ground(const Ground& ground, const std::optional<GroundTint>& tint, Strip& strip) {
    constexpr std::uint32_t white = 0xFFFFFFFF;
    if (ground.image == nullptr) {
        std::fill_n(strip.words.begin(), strip.count, tint ? (*tint)(white) : white);
        return;
    }
    const std::uint32_t* source = ground.image->at(strip.start.x, strip.start.y);
    if (tint) {
        std::transform(source, source + strip.count, strip.words.begin(), std::cref(*tint));
    } else {
        std::copy_n(source, strip.count, strip.words.begin());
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

void place_decal(Stroke& stroke, std::span<const Texels> levels, glm::vec2 center, glm::vec2 size, float turn,
                 glm::ivec2 canvas) {
    constexpr float farthest = 1e3F;   // In UV space. Sliders are not clamped, and the kernel must stay finite.
    constexpr float thinnest = 1e-3F;  // In pixels.
    const double angle = glm::radians(std::fmod(double{turn}, 360.0));
    const glm::vec2 pixels(canvas);
    const DecalFrame frame{glm::clamp(center, -farthest, farthest) * pixels,
                           glm::vec2(std::cos(angle), std::sin(angle)),
                           glm::clamp(size, -farthest, farthest) * pixels};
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
        const glm::vec2 density = glm::vec2(level.size()) / extent;
        return std::max(density.x, density.y) <= densest;
    };
    stroke.image = &*std::find_if(levels.begin(), levels.end() - 1, fits);
}

void paint_layers(const Ground& ground, std::span<const Stroke> strokes, const PixelBox& box, int width,
                  std::uint8_t* canvas) {
    std::optional<GroundTint> tint;
    if (ground.factor != glm::vec3(1)) {
        tint.emplace(ground.factor);
    }
    Strip strip;
    for (int y = box.first.y; y < box.end.y; ++y) {
        for (int x = box.first.x; x < box.end.x; x += Strip::longest) {
            strip.start = {x, y};
            strip.count = std::min(Strip::longest, box.end.x - x);
            lay_ground(ground, tint, strip);
            paint_strip(strokes, strip);
            const std::size_t offset = static_cast<std::size_t>(y) * static_cast<std::size_t>(width) + x;
            std::memcpy(canvas + 4 * offset, strip.words.data(), 4 * static_cast<std::size_t>(strip.count));
        }
    }
}

}  // namespace likeness::detail
