#pragma once

#include <likeness/core/model.hpp>

namespace likeness::bench {

/// What a host pays from setting a slider to having the vertices of every visible mesh.
void add_end_to_end_timings(const Model& model);

}  // namespace likeness::bench
