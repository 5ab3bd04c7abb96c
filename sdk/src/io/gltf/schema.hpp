#pragma once

#include "preset/json/json.hpp"

namespace likeness::detail {

/// Checks the version, the required extensions, and the type and range of every property that Likeness follows.
/// Whole numbers written as 3.0 become integers, and nulls are dropped. Throws Refusal.
void check_gltf_schema(Json& root);

/// True if the file uses an extension that might refer to accessors or buffer views in ways unknown here.
[[nodiscard]] bool uses_unknown_extension(const Json& root);

}  // namespace likeness::detail
