#include <likeness/core/color.hpp>

#include "core/support/errors.hpp"
#include "core/support/numbers.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace likeness {

Result<Color> parse_color(std::string_view text) {
    std::string_view digits = detail::trim(text);
    digits.remove_prefix(digits.starts_with('#') ? 1 : 0);
    const auto value = detail::parse_unsigned(digits, 16);
    if ((digits.size() != 6 && digits.size() != 3) || !value) {
        return detail::invalid(detail::quote(text), " is not a colour; write it like \"#c68642\"");
    }
    const auto channel = [&](unsigned place) {
        return static_cast<std::uint8_t>(digits.size() == 6 ? *value >> (8 * place)
                                                            : ((*value >> (4 * place)) & 15U) * 17);
    };
    return Color{channel(2), channel(1), channel(0)};
}

std::string to_string(Color color) {
    constexpr std::string_view hex = "0123456789abcdef";
    std::string text = "#";
    for (const unsigned channel : {color.red, color.green, color.blue}) {
        text += {hex[channel >> 4U], hex[channel & 15U]};
    }
    return text;
}

glm::vec3 to_linear(Color color) {
    // In double, so that white is exactly 1.
    const auto channel = [](double encoded) {
        return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
    };
    return {channel(color.red / 255.0), channel(color.green / 255.0), channel(color.blue / 255.0)};
}

Color from_linear(const glm::vec3& linear) {
    const auto channel = [](float value) {
        value = std::clamp(value, 0.0F, 1.0F);
        // Libraries differ in the last bit of a float's power, and default colours reach share codes.
        const auto power = static_cast<float>(std::pow(double{value}, double{1 / 2.4F}));
        const float encoded = value < 0.0031308F ? value * 12.92F : power * 1.055F - 0.055F;
        return static_cast<std::uint8_t>(std::lround(encoded * 255));
    };
    return {channel(linear.r), channel(linear.g), channel(linear.b)};
}

}  // namespace likeness
