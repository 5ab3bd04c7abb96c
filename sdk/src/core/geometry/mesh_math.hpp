#pragma once

#include <likeness/core/mesh.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace likeness::detail {

/// Coordinates and deltas stay below this, so that their squares and sums fit a float.
inline constexpr float largest_coordinate = 1e15F;

/// False for NaN too. `Value` is a float, or a vector or matrix of floats.
template <class Value>
[[nodiscard]] bool all_moderate(std::span<const Value> values) {
    const std::span<const std::byte> bytes = std::as_bytes(values);
    unsigned excessive = 0;
    const auto check = [&](std::size_t at) {
        float number = 0;
        std::memcpy(&number, &bytes[at], sizeof(float));
        excessive |= std::abs(number) <= largest_coordinate ? 0U : 1U;
    };
    // A fixed count is what lets the compiler vectorise it.
    constexpr std::size_t batch = 64;
    std::size_t at = 0;
    for (; at + batch * sizeof(float) <= bytes.size(); at += batch * sizeof(float)) {
        for (std::size_t i = 0; i < batch; ++i) {
            check(at + i * sizeof(float));
        }
    }
    for (; at < bytes.size(); at += sizeof(float)) {
        check(at);
    }
    return excessive == 0;
}

[[nodiscard]] Result<void> check_mesh(const Mesh& mesh);

/// Adds weight * delta of each target to `values`, which starts as the base attribute.
template <class Value>
void add_deltas(const Mesh& mesh, std::vector<Value> MorphTarget::*attribute, std::span<const float> weights,
                std::span<Value> values) {
    for (std::size_t t = 0; t < std::min(weights.size(), mesh.targets.size()); ++t) {
        const MorphTarget& target = mesh.targets[t];
        const std::vector<Value>& deltas = target.*attribute;
        if (weights[t] == 0) {
            continue;
        }
        for (std::size_t i = 0; i < deltas.size(); ++i) {
            values[target.vertices[i]] += weights[t] * deltas[i];
        }
    }
}

/// From the float deltas, so with no quantisation.
[[nodiscard]] std::vector<glm::vec3> morphed_positions(const Mesh& mesh, std::span<const float> weights);

/// Unit length, or `fallback` for a vector shorter than `shortest`.
[[nodiscard]] glm::vec3 unit_or(const glm::vec3& vector, const glm::vec3& fallback, float shortest = 1e-4F);

/// What a triangle adds to the normal of its corner: its own unit normal times the angle there.
[[nodiscard]] glm::vec3 corner_normal(const glm::vec3& corner, const glm::vec3& next, const glm::vec3& previous);

/// For each vertex of a triangle list, the sum of corner_normal over its triangles.
[[nodiscard]] std::vector<glm::vec3> corner_sums(std::span<const glm::vec3> positions,
                                                 std::span<const std::uint32_t> triangles);

/// Smooth normals for a triangle list; a vertex in no triangle gets +Z.
[[nodiscard]] std::vector<glm::vec3> smooth_normals(std::span<const glm::vec3> positions,
                                                    std::span<const std::uint32_t> triangles);

[[nodiscard]] constexpr std::size_t corners_of(Topology topology) {
    return static_cast<std::size_t>(topology) + 1;
}

/// The faces that have a corner which is not hidden. An empty `hidden` hides nothing.
[[nodiscard]] std::vector<std::uint32_t> uncovered_faces(const Primitive& primitive,
                                                         const std::vector<bool>& hidden);

/// Of all its triangle primitives.
[[nodiscard]] std::vector<std::uint32_t> triangles_of(const Mesh& mesh, const std::vector<bool>& hidden = {});

/// For each vertex, whether it ends an edge that only one triangle has.
[[nodiscard]] std::vector<bool> on_open_edges(std::span<const std::uint32_t> triangles, std::size_t vertex_count);

/// The runs of set flags, as inclusive ranges.
[[nodiscard]] std::vector<glm::uvec2> ranges_of(const std::vector<bool>& flags);

/// The vertices that a level tape round `candidates` would touch, in order.
[[nodiscard]] std::vector<std::uint32_t> girth_through(std::span<const glm::vec3> positions,
                                                       std::vector<std::uint32_t> candidates);

/// For each target, the index of the first one with the same deltas. A third of MakeHuman's are copies.
[[nodiscard]] std::vector<std::uint32_t> find_originals(std::span<const MorphTarget> targets);

/// For each position, the index of the first one that equals it.
[[nodiscard]] std::vector<std::uint32_t> first_at_each_place(std::span<const glm::vec3> positions);

}  // namespace likeness::detail
