#pragma once

#include <likeness/core/model.hpp>

namespace likeness::bench {

/// The rest of a frame: clips, poses and skinning, for one character and for 200. The model must outlive the run.
void add_motion_timings(const Model& model);

}  // namespace likeness::bench
