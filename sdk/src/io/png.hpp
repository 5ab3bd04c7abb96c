#pragma once

#include <likeness/io/image.hpp>

namespace likeness::detail {

/// With alpha. Throws Refusal.
[[nodiscard]] std::vector<std::byte> encode_png(const Pixels& pixels);
/// The same, but smaller, with no alpha if every pixel is opaque.
[[nodiscard]] std::vector<std::byte> encode_texture(Pixels pixels);

}  // namespace likeness::detail
