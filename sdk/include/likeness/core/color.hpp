#pragma once

#include <likeness/core/result.hpp>

#include <glm/vec3.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace likeness {

/// An sRGB colour, as presets store it.
struct Color {
    std::uint8_t red = 255;
    std::uint8_t green = 255;
    std::uint8_t blue = 255;

    bool operator==(const Color&) const = default;
};

/// Reads "#rrggbb" or "#rgb" in either case; the "#" is optional.
[[nodiscard]] Result<Color> parse_color(std::string_view text);
/// Writes "#rrggbb".
[[nodiscard]] std::string to_string(Color color);
[[nodiscard]] glm::vec3 to_linear(Color color);
/// Clamps each channel to 0..1.
[[nodiscard]] Color from_linear(const glm::vec3& linear);

}  // namespace likeness
