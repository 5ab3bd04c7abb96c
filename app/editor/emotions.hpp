#pragma once

#include <likeness/core/morph_shapes.hpp>

namespace likeness::app {

struct Emotion {
    std::string_view name;  // Static.
    std::vector<NamedValue> targets;
};

/// Those that the model's expression sliders can show, going by the names of their targets.
[[nodiscard]] std::vector<Emotion> find_emotions(const MorphShapes& shapes);

}  // namespace likeness::app
