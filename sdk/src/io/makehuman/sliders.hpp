#pragma once

#include <likeness/core/controls.hpp>

#include "io/makehuman/formats.hpp"

namespace likeness::detail::makehuman {

struct TargetFiles {
    std::string name;
    std::vector<std::filesystem::path> paths;  // Averaged.
    float default_weight = 0;
};

/// The adult targets in the order of MakeHuman's panels, and the controls that work them.
struct Sliders {
    std::vector<TargetFiles> targets;
    Controls controls;
};

/// Throws Refusal.
[[nodiscard]] Sliders read_sliders(const std::filesystem::path& data);

}  // namespace likeness::detail::makehuman
