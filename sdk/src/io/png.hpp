#pragma once

#include <likeness/io/image.hpp>

namespace likeness::detail {

/// With alpha. Throws Refusal.
[[nodiscard]] std::vector<std::byte> encode_png(const Pixels& pixels);
/// The same, but smaller, with no alpha if every pixel is opaque.
[[nodiscard]] std::vector<std::byte> encode_texture(Pixels pixels);
/// The same, but if that takes more than `room` bytes, its colours move by up to 3 levels to come nearer to it.
[[nodiscard]] std::vector<std::byte> encode_compact_texture(Pixels pixels, std::size_t room);
/// For an opaque photograph, which it makes several times smaller.
[[nodiscard]] std::vector<std::byte> encode_jpeg(const Pixels& pixels);

}  // namespace likeness::detail
