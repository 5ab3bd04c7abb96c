#pragma once

#include <likeness/core/controls.hpp>

#include "preset/json/json_field.hpp"

// Controls inside other JSON, such as a glTF's extras. These throw Refusal.
namespace likeness::detail {

inline constexpr std::string_view controls_format = "likeness-controls";
/// Controls are written with the oldest version that holds them, so that earlier releases still read plain ones.
inline constexpr std::uint32_t newest_controls_version = 2;
/// In the order of MeasurementKind.
inline constexpr std::array<std::string_view, 3> measurement_kinds{"distance", "girth", "height"};

[[nodiscard]] Controls read_controls(const JsonField& root);
[[nodiscard]] Json write_controls(const Controls& controls);
/// True if the JSON from write_controls holds anything but its format and version.
[[nodiscard]] inline bool holds_controls(const Json& written) {
    return written.size() > 2;
}

}  // namespace likeness::detail
