#pragma once

#include <likeness/io/export.hpp>

#include <array>
#include <string_view>

// What the command and the dialog call the choices of an export, in the order of their enumerations.
namespace likeness::app {

inline constexpr std::array<std::string_view, 3> profile_names{"desktop", "mobile", "crowd"};
inline constexpr std::array<std::string_view, 3> rig_names{"keep", "mixamo", "unreal"};

/// Its counts and size, in words.
[[nodiscard]] std::string describe(const Exported& exported);

}  // namespace likeness::app
