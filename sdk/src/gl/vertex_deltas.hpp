#pragma once

#include "core/blend/surface.hpp"

namespace likeness::detail {

/// Every attribute is morphed as a vector of three: position, normal, tangent, colour, then UV with alpha.
inline constexpr std::uint32_t gpu_attributes = 5;

struct GpuDelta {
    glm::vec3 delta;
    std::uint32_t key;  // The target, plus the attribute times 2^16.
};

/// Deltas grouped by vertex, so that each invocation gathers its own and nothing races.
struct VertexDeltas {
    std::vector<glm::vec4> base;       // gpu_attributes for each vertex; the tangent's has its handedness.
    std::vector<std::uint32_t> first;  // For each vertex, and one past the last. append_corners adds more.
    std::vector<GpuDelta> deltas;
};

[[nodiscard]] VertexDeltas group_by_vertex(const Mesh& mesh);

/// Appends where each vertex's corners start and end in `table`, and then the corners. They share a buffer with
/// VertexDeltas::first, so that the pass takes no more of the host's bindings.
void append_corners(const Surface& surface, std::size_t vertex_count, std::vector<std::uint32_t>& table);

}  // namespace likeness::detail
