#pragma once

#include "workloads.hpp"

#include <string_view>

namespace likeness::bench {

/// The worst differences from a blend in double precision.
struct Deviation {
    double position = 0;  // As a part of the mesh's diagonal.
    double normal = 0;    // Between the sums, before they are made unit length.
    double degrees = 0;
};

/// Infinite where `out` holds a NaN.
[[nodiscard]] Deviation deviation_of(const Mesh& mesh, std::span<const float> weights, std::span<const Vertex> out);

/// Throws Refusal, naming `who`, unless `out` is right to within what 16-bit deltas allow.
void check_answer(const Mesh& mesh, std::span<const float> weights, std::span<const Vertex> out,
                  std::string_view who);

}  // namespace likeness::bench
