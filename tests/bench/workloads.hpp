#pragma once

#include <likeness/core/blender.hpp>

namespace likeness::bench {

/// What every contender writes: positions and unit normals, leaving the UVs alone.
struct Vertex {
    glm::vec3 position{0};
    glm::vec3 normal{0};
    glm::vec2 uv{0};
};

inline constexpr VertexLayout vertex_layout{.stride = sizeof(Vertex), .normal = 12};
inline constexpr std::size_t crowd_size = 1000;

using Weights = std::vector<float>;

struct Workload {
    std::string name;
    /// A drag goes back and forth between two; a crowd blends each into a buffer of its own.
    std::vector<Weights> characters;
    bool drag = false;
};

/// The same on every run and platform.
[[nodiscard]] std::vector<Workload> make_workloads(const Mesh& mesh);

}  // namespace likeness::bench
