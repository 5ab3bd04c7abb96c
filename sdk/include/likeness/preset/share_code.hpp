#pragma once

#include <likeness/core/appearance.hpp>
#include <likeness/core/result.hpp>
#include <likeness/preset/preset.hpp>

#include <string>
#include <string_view>

// A look as one line of URL-safe text (docs/presets.md). Safe on untrusted input and from many threads.
namespace likeness {

/// "lk1_" and exactly what differs from the model's defaults. Fails if two of its names share a hash.
[[nodiscard]] Result<std::string> make_share_code(const Appearance& appearance);

/// Reads a code against the names of `appearance`, ready for apply_preset. A mistyped code is refused.
[[nodiscard]] Result<Preset> parse_share_code(std::string_view code, const Appearance& appearance);

}  // namespace likeness
