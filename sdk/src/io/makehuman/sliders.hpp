#pragma once

#include <likeness/core/controls.hpp>

#include "io/makehuman/formats.hpp"
#include "io/makehuman/library.hpp"

namespace likeness::detail::makehuman {

enum class TargetRole : std::uint8_t {
    sex,  ///< The macros of sex, age and ancestry, and any other that is on by default.
    body,
    face,
    expression,
};

struct TargetFiles {
    std::string name;
    std::vector<std::pair<std::filesystem::path, float>> paths;  // Summed, each times its share.
    TargetRole role = TargetRole::body;
    float default_weight = 0;
    bool downloaded = false;  // A fault in it is a warning.
};

/// The adult targets in the order of MakeHuman's panels, and the controls that work them.
struct Sliders {
    std::vector<TargetFiles> targets;
    Controls controls;
};

/// MakeHuman's own. Throws Refusal.
[[nodiscard]] Sliders read_sliders(const std::filesystem::path& data);
/// Appends face units, visemes, custom targets and what can be mixed from MakeHuman's own.
void add_extra_sliders(const Library& library, Sliders& sliders);

}  // namespace likeness::detail::makehuman
