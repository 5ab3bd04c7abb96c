#pragma once

#include <likeness/io/image.hpp>

namespace likeness::detail {

/// With alpha. Throws Refusal.
[[nodiscard]] std::vector<std::byte> encode_png(const Pixels& pixels);
/// The same, but smaller, with no alpha if every pixel is opaque.
[[nodiscard]] std::vector<std::byte> encode_texture(Pixels pixels);
/// For an opaque photograph, which it makes several times smaller.
[[nodiscard]] std::vector<std::byte> encode_jpeg(const Pixels& pixels);

}  // namespace likeness::detail
