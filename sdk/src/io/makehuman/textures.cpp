#include "io/makehuman/textures.hpp"

#include <likeness/core/limits.hpp>

#include "core/support/quoting.hpp"
#include "core/support/refusal.hpp"
#include "io/image_probe.hpp"
#include "io/image_reduce.hpp"
#include "preset/files/files.hpp"

#include <glm/glm.hpp>

#include <algorithm>

namespace likeness::detail::makehuman {
namespace {

glm::vec4 texel(const Pixels& pixels, std::size_t index) {
    const std::uint8_t* rgba = &pixels.rgba[4 * index];
    return glm::vec4(rgba[0], rgba[1], rgba[2], rgba[3]) / 255.0F;
}

void put_color(Pixels& pixels, std::size_t index, glm::vec3 srgb) {
    // Highlights are squeezed in, not cut off.
    constexpr float knee = 0.88F;
    for (int i = 0; i < 3; ++i) {
        const float level = srgb[i] < knee ? srgb[i] : 1 - (1 - knee) * std::exp((knee - srgb[i]) / (1 - knee));
        pixels.rgba[4 * index + static_cast<std::size_t>(i)] = static_cast<std::uint8_t>(std::lround(level * 255));
    }
}

float lightness(glm::vec3 srgb) {
    return glm::dot(srgb, glm::vec3(0.3F, 0.55F, 0.15F)) + 0.02F;
}

}  // namespace

Image read_image(const std::filesystem::path& path) {
    Image image{printable(to_utf8(path.filename())), require(read_file(path, limits::model_file_bytes))};
    require(probe_image(image.bytes));
    return image;
}

Pixels pixels_of(const Image& image) {
    return require(decode_reduced(image, 2048));
}

glm::vec4 texel_at(const Pixels& pixels, glm::vec2 uv) {
    const glm::uvec2 size(pixels.width, pixels.height);
    const glm::uvec2 at = glm::min(glm::uvec2(glm::fract(uv) * glm::vec2(size)), size - 1U);
    return texel(pixels, std::size_t{at.y} * size.x + at.x);
}

Color color_of(glm::vec3 srgb) {
    const glm::u8vec3 levels(glm::round(glm::clamp(srgb, 0.0F, 1.0F) * 255.0F));
    return {levels.r, levels.g, levels.b};
}

Color bleach_hair(Pixels& pixels, float contrast) {
    const std::size_t count = pixels.rgba.size() / 4;
    glm::dvec4 sum(0, 0, 0, 1e-9);
    double squares = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const glm::vec4 value = texel(pixels, i);
        sum += glm::dvec4(glm::vec3(value) * value.a, value.a);
        squares += static_cast<double>(lightness(value) * lightness(value) * value.a);
    }
    const glm::vec3 mean(sum / sum.a);
    const float usual = lightness(mean);
    const float spread = std::sqrt(std::max(static_cast<float>(squares / sum.a) - usual * usual, 1e-6F)) / usual;
    constexpr float pale = 0.8F;
    const float power = std::min(1.0F, contrast / spread);
    for (std::size_t i = 0; i < count; ++i) {
        // Clear pixels get the same grey, or filtering would give each strand a fringe.
        const glm::vec4 value = texel(pixels, i);
        put_color(pixels, i,
                  glm::vec3(pale * std::pow(lightness(value) / usual, power * std::min(1.0F, 4 * value.a))));
    }
    return color_of(mean / pale);
}

Color bleach_skin(Pixels& pixels, std::span<const glm::vec2> samples) {
    glm::vec3 sum(0);
    for (const glm::vec2 uv : samples) {
        sum += glm::vec3(texel_at(pixels, uv));
    }
    constexpr float headroom = 0.92F;
    const glm::vec3 tone = glm::clamp(sum / (headroom * static_cast<float>(samples.size())), 0.02F, 1.0F);
    for (std::size_t i = 0; i < pixels.rgba.size() / 4; ++i) {
        put_color(pixels, i, glm::vec3(texel(pixels, i)) / tone);
    }
    return color_of(tone);
}

}  // namespace likeness::detail::makehuman
