#pragma once

#include <likeness/core/model.hpp>

namespace likeness::character {

/// The bundled character, the same each time.
[[nodiscard]] ModelData build_character();

}  // namespace likeness::character
