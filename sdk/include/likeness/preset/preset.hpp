#pragma once

#include <likeness/core/appearance.hpp>
#include <likeness/core/result.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Saved looks (docs/presets.md). Every call here is safe on untrusted input and from many threads.
namespace likeness {

/// The targets that a signed value meant when it was saved.
struct PairPin {
    std::string name;
    std::string negative;
    std::string positive;
};

struct ColorValue {
    std::string name;
    Color color;
};

struct TextValue {
    std::string name;
    std::string text;
};

/// A look, apart from any model. Plain data.
struct Preset {
    std::string name;
    std::vector<NamedValue> parameters;
    std::vector<PairPin> pairs;
    std::vector<NamedValue> weights;  ///< Raw targets, applied after the parameters.
    std::vector<ColorValue> colors;
    std::vector<TextValue> parts;
    std::vector<TextValue> unknown_keys;  ///< With their values as JSON.
    std::vector<std::string> warnings;    ///< What reading passed over. Reported on applying, and never saved.
    /// If set, everything that is worn, as a MakeHuman character lists it: each choice in `parts`, with an id that
    /// is looked for first among the choices' former names. Never saved.
    std::optional<std::vector<TextValue>> worn_ids;
};

enum class ApplyMode : std::uint8_t {
    replace,  ///< Start from the defaults.
    merge,    ///< Leave whatever the preset does not mention.
};

struct PresetReport {
    std::vector<std::string> warnings;  ///< Such as names that the model lacks.
};

/// Applies all of a preset that the appearance can hold, or on an error nothing.
[[nodiscard]] Result<PresetReport> apply_preset(const Preset& preset, Appearance& appearance,
                                                ApplyMode mode = ApplyMode::replace);

/// The exact state of `appearance`. Pass the presets that were applied to it as `loaded`, and their name,
/// their unknown keys and the values that this model lacks are kept too.
[[nodiscard]] Preset capture_preset(const Appearance& appearance, std::span<const Preset> loaded = {});

/// Reads JSON as people save it: UTF-8 or UTF-16, with comments, trailing commas or quoted numbers.
/// Errors start with `source` and a line number.
[[nodiscard]] Result<Preset> parse_preset(std::string_view text, std::string_view source = "preset");
/// The same text in any locale. Fails on a value that is not finite.
[[nodiscard]] Result<std::string> format_preset(const Preset& preset);

[[nodiscard]] Result<Preset> load_preset(const std::filesystem::path& path);
/// Replaces the file atomically: on an error the old one is intact.
[[nodiscard]] Result<void> save_preset(const std::filesystem::path& path, const Preset& preset);

}  // namespace likeness
