#pragma once

#include <likeness/preset/preset.hpp>

#include "preset/codes/bit_stream.hpp"
#include "preset/codes/code_names.hpp"

// What the writer and the reader of short codes agree on. docs/presets.md has the layout.
namespace likeness::detail::short_code {

inline constexpr std::uint32_t version = 2;
inline constexpr int version_bits = 4;
inline constexpr int digest_bits = 16;
inline constexpr int count_bits = 10;
inline constexpr int whole_hash_bits = 32;
inline constexpr int short_hash_bits = 24;
inline constexpr int body_color_bits = 12;
inline constexpr std::size_t longest_run = std::size_t{1} << count_bits;

/// Values in hundredths lie on both grids, so rounding does not take a look past the end of such a range.
struct Grid {
    int bits = 0;
    float steps = 0;

    /// The stored number that stands for zero.
    [[nodiscard]] constexpr int zero() const { return 1 << (bits - 1); }
};
// Stored numbers that are not on a grid.
inline constexpr int float_follows = 0;
inline constexpr int at_default = 1;
inline constexpr Grid run_grid{9, 200};
inline constexpr Grid single_grid{13, 2000};

/// A slider goes by the name that outlasts its gaining another half.
[[nodiscard]] inline const std::string& key_of(const AppearanceParameter& parameter) {
    return parameter.positive.empty() ? parameter.name : parameter.positive;
}

/// What the slider at a place of a run adds to the run's digest.
[[nodiscard]] inline std::uint32_t run_term(std::uint32_t hash, std::size_t place) {
    return hash * static_cast<std::uint32_t>(2 * place + 1);
}

[[nodiscard]] inline std::uint32_t choice_hash(const std::string& part, const std::string& choice) {
    return name_hash(cat(part, '=', choice));
}

/// A name that a slider has, or may have had.
struct SliderName {
    std::uint32_t hash = 0;
    std::uint32_t slider = 0;
    bool flipped = false;
    bool stated = false;  // By `formerly`.
};

/// Finds things by the low bits of a hash. Present names come before former ones, and older things before newer, so
/// the first match stays the first as a model grows.
class NameTables {
public:
    explicit NameTables(const Appearance& appearance);

    // These are null if nothing matches.
    [[nodiscard]] const SliderName* slider(std::uint32_t hash, int bits) const;
    [[nodiscard]] const ColorSlot* color(std::uint32_t hash, int bits) const;
    [[nodiscard]] const TextValue* choice(std::uint32_t hash, int bits) const;

    std::vector<std::vector<SliderName>> other_names;  // By slider.

private:
    // By hash_key.
    std::unordered_map<std::uint64_t, SliderName> sliders_;
    std::unordered_map<std::uint64_t, const ColorSlot*> colors_;
    std::unordered_map<std::uint64_t, TextValue> choices_;
};

// These throw Refusal. The bytes have no checksum.
[[nodiscard]] Bytes write(const Appearance& appearance);
[[nodiscard]] Preset read(std::span<const std::byte> bytes, const Appearance& appearance);

}  // namespace likeness::detail::short_code
