#pragma once

#include <likeness/core/result.hpp>

#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <vector>

namespace likeness {

static_assert(sizeof(glm::vec3) == 12 && alignof(glm::vec4) == 4,
              "Likeness needs GLM's packed types: include it without GLM_FORCE_DEFAULT_ALIGNED_GENTYPES");

/// Stands for "none" wherever an index is optional.
inline constexpr std::uint32_t no_index = 0xFFFFFFFF;

/// An axis-aligned box. It starts empty, with min above max.
struct Bounds {
    glm::vec3 min{-std::numeric_limits<float>::lowest()};  // Not max(), which windows.h makes a macro.
    glm::vec3 max{std::numeric_limits<float>::lowest()};

    [[nodiscard]] bool empty() const { return min.x > max.x; }
    void include(const glm::vec3& point);
    void include(const Bounds& other);
};

/// What one target adds to a mesh at weight 1, in the mesh's own units. Plain data.
/// Each list of deltas is either empty or has one entry for each of `vertices`.
struct MorphTarget {
    std::string name;
    std::vector<std::uint32_t> vertices;  ///< Strictly ascending.
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec3> tangents;
    std::vector<glm::vec2> uvs;
    std::vector<glm::vec4> colors;
};

/// Makes a target from a delta per vertex, leaving out vertices that do not change. Either list may be empty.
[[nodiscard]] Result<MorphTarget> target_from_deltas(std::string name, std::span<const glm::vec3> positions,
                                                     std::span<const glm::vec3> normals = {});

enum class Topology : std::uint8_t { points, lines, triangles };

/// The faces of a mesh that share a material.
struct Primitive {
    std::vector<std::uint32_t> indices;  ///< Into the mesh's vertices: a plain list, never a strip.
    Topology topology = Topology::triangles;
    std::uint32_t material = no_index;
    bool flat = false;  ///< Shade from the morphed faces, as glTF asks when a primitive has no normals.
};

/// Editable geometry: plain data, checked when a MorphMesh or a Model is made from it.
/// Every attribute but `positions` is either empty or has one entry per position.
struct Mesh {
    std::string name;
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec4> tangents;  ///< w is the handedness, which targets leave alone.
    std::vector<glm::vec2> uvs;
    std::vector<glm::vec2> second_uvs;
    std::vector<glm::vec4> colors;     ///< Linear RGBA.
    std::vector<glm::u16vec4> joints;  ///< Into the joints of the node's skin.
    std::vector<glm::vec4> joint_weights;
    std::vector<Primitive> primitives;
    std::vector<MorphTarget> targets;
    std::vector<float> weights;  ///< Defaults, one per target; empty means zeros.
};

/// Makes a target from a sculpt of `base`: absolute positions, and optionally normals, one per vertex.
[[nodiscard]] Result<MorphTarget> target_from_shape(std::string name, const Mesh& base,
                                                    std::span<const glm::vec3> positions,
                                                    std::span<const glm::vec3> normals = {});

}  // namespace likeness
