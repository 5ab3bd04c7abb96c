#pragma once

#include <likeness/core/check.hpp>
#include <likeness/preset/preset.hpp>

#include <vector>

namespace likeness {

/// A missing_name finding for each name that the preset needs and the model lacks, unless its controls exempt it.
/// Fails where apply_preset would. Safe from many threads.
[[nodiscard]] Result<std::vector<Finding>> check_preset(const Preset& preset, const Model& model);

}  // namespace likeness
