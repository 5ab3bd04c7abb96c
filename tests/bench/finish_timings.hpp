#pragma once

#include <likeness/core/model.hpp>

namespace likeness::bench {

/// Of a random look. The model must outlive the timings.
void add_finish_timings(const Model& model);

}  // namespace likeness::bench
