#pragma once

#include <likeness/core/blender.hpp>

namespace likeness::bench {

/// Every contender on every workload, each checked first. The mesh needs normals and targets, and must outlive
/// the timings.
void add_blend_timings(const MorphMesh& mesh);

/// Tells the standard error how far Likeness is from a blend in double precision.
void report_accuracy(const MorphMesh& mesh);

}  // namespace likeness::bench
