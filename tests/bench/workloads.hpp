#pragma once

#include <likeness/core/blender.hpp>

#include <functional>
#include <memory>

namespace likeness::bench {

/// What every contender writes: positions and unit normals, leaving the UVs alone.
struct Vertex {
    glm::vec3 position{0};
    glm::vec3 normal{0};
    glm::vec2 uv{0};
};

inline constexpr VertexLayout vertex_layout{.stride = sizeof(Vertex), .normal = 12};

using Weights = std::vector<float>;

struct Workload {
    std::string name;
    /// A drag goes back and forth between two; a crowd blends each into a buffer of its own.
    std::vector<Weights> characters;
    bool drag = false;
};

[[nodiscard]] std::vector<Workload> make_workloads(const Mesh& mesh);

/// Blends each of the characters into the buffer beside it.
using Run = std::function<void(std::span<const Weights> characters, std::span<std::vector<Vertex>> buffers)>;

struct Contender {
    std::string name;
    Run from_scratch;
    Run drag;                // If it can do better than starting again.
    bool is_a_blend = true;  // The limit only touches the memory.
};

[[nodiscard]] Contender likeness_contender(const MorphMesh& mesh);
/// Built for this very processor. They view the mesh.
[[nodiscard]] std::vector<Contender> plain_contenders(const Mesh& mesh);
[[nodiscard]] Contender ogre_contender(const Mesh& mesh);
[[nodiscard]] Contender osg_contender(const Mesh& mesh);

/// Makes a Run of a function that blends one character.
template <class Blend>
Run one_by_one(Blend blend) {
    return [shared = std::make_shared<Blend>(std::move(blend))](std::span<const Weights> characters,
                                                                std::span<std::vector<Vertex>> buffers) {
        for (std::size_t i = 0; i < characters.size(); ++i) {
            (*shared)(characters[i], buffers[i]);
        }
    };
}

/// A target's deltas at every vertex: a position and a normal for each.
[[nodiscard]] std::vector<glm::vec3> dense_deltas(const Mesh& mesh, const MorphTarget& target);

}  // namespace likeness::bench
