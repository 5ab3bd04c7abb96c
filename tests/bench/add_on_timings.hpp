#pragma once

#include <likeness/core/model.hpp>

#include <filesystem>

namespace likeness::bench {

/// Adding items to a model and wearing them. It writes their files in `scratch`. The model must outlive the
/// timings.
void add_add_on_timings(const Model& model, const std::filesystem::path& scratch);

}  // namespace likeness::bench
