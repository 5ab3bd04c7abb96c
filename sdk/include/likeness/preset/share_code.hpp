#pragma once

#include <likeness/core/appearance.hpp>
#include <likeness/core/result.hpp>
#include <likeness/preset/preset.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// A look as one line of URL-safe text (docs/presets.md). Safe on untrusted input and from many threads.
namespace likeness {

/// "lk1_" and exactly what differs from the model's defaults. Fails if two of its names share a hash.
[[nodiscard]] Result<std::string> make_share_code(const Appearance& appearance);

/// "lk2_" and the same in about a quarter of the length, with sliders rounded by up to 0.005.
[[nodiscard]] Result<std::string> make_short_code(const Appearance& appearance);
/// That code as bytes, for a network.
[[nodiscard]] Result<std::vector<std::byte>> make_short_code_bytes(const Appearance& appearance);

/// Reads a code of either form against the names of `appearance`, ready for apply_preset. A mistyped code is
/// refused, but a made-up one can hold any value: see sanitize().
[[nodiscard]] Result<Preset> parse_share_code(std::string_view code, const Appearance& appearance);
[[nodiscard]] Result<Preset> parse_short_code_bytes(std::span<const std::byte> bytes, const Appearance& appearance);

}  // namespace likeness
