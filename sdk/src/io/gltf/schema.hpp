#pragma once

#include "io/gltf/repair.hpp"

// These throw Refusal.
namespace likeness::detail {

void check_gltf_version(const Json& root);

/// Checks the type and range of every property that Likeness follows. Whole numbers written as 3.0 or "3" become
/// integers, and an index of -1 is dropped.
void check_gltf_schema(Json& root, Repairs& repairs);

}  // namespace likeness::detail
