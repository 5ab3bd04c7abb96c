#pragma once

#include <likeness/core/mesh.hpp>
#include <likeness/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace likeness {

namespace detail {
struct MorphMeshData;
struct BlenderState;
struct Access;
}  // namespace detail

/// A checked, immutable Mesh, laid out for blending. Copies share it, and any number of threads may use it.
/// An add-on's is fitted by the first call that reads it, and laid out by the first that blends it: those allocate.
class MorphMesh {
public:
    /// Safe on untrusted data.
    [[nodiscard]] static Result<MorphMesh> create(Mesh mesh);

    /// The mesh as given, sparse float deltas included, for hosts with a morphing path of their own. On a compact
    /// mesh (LoadOptions::compact), the first call rebuilds those from the blender's, to its accuracy, and
    /// allocates.
    [[nodiscard]] const Mesh& source() const;
    /// The same, but a compact mesh's targets may have only their names. It is all that drawing needs.
    [[nodiscard]] const Mesh& geometry() const;
    /// What the blender's own form of the deltas takes, beside source(). Zero until it is laid out.
    [[nodiscard]] std::size_t delta_bytes() const;

private:
    friend struct detail::Access;
    explicit MorphMesh(std::shared_ptr<detail::MorphMeshData> data);
    std::shared_ptr<detail::MorphMeshData> data_;
};

/// Where each attribute lies in a vertex, in bytes, at any alignment. All are floats.
/// An attribute at no_index is not written, and neither is any other byte of the vertex.
struct VertexLayout {
    std::uint32_t stride = 12;
    std::uint32_t position = 0;        ///< 3 floats.
    std::uint32_t normal = no_index;   ///< 3 floats. Recomputed if the mesh has none, which needs `position`.
    std::uint32_t tangent = no_index;  ///< 4 floats. This and the next two need a mesh that has them.
    std::uint32_t uv = no_index;       ///< 2 floats.
    std::uint32_t color = no_index;    ///< 4 floats.

    bool operator==(const VertexLayout&) const = default;
};

enum class NormalMode : std::uint8_t {
    renormalized,  ///< Unit length. One that the targets cancel (under 1e-4) falls back to the base normal.
    unnormalized,  ///< base + sum of weight * delta, for a shader that normalises.
    recomputed,    ///< From the morphed faces, welded across UV seams, keeping hard edges. Needs positions
                   ///< in the layout.
};

/// Writes base + sum of weight * delta into `vertices` and returns the bounds of the positions.
/// `weights` has one finite value per target. Keeps no state, never writes NaN, and writes nothing if it fails.
///
/// Deltas and sums are rounded. Beyond the result's own rounding to a float, each target whose weight w is not 0
/// adds at most |w| * (2e-5 * r + 1e-7 * D) + 5e-7 * max(D, S) to the error of a coordinate, where
///   r is the largest coordinate of that target's deltas, without its sign,
///   S is the sum of |w| * r over all targets, and
///   D is the diagonal of the base positions' bounds, or the largest r if that is 0.
/// The same holds for normals and tangents before they are made unit length, with D = 10.
///
/// Allocates only an error's message, and a mesh's adjacency the first time that its normals are recomputed,
/// whether by NormalMode::recomputed or because it has none.
[[nodiscard]] Result<Bounds> blend(const MorphMesh& mesh, std::span<const float> weights,
                                   std::span<std::byte> vertices, const VertexLayout& layout,
                                   NormalMode normals = NormalMode::renormalized);

/// One character of a crowd. The caller owns both spans.
struct BlendJob {
    std::span<const float> weights;
    std::span<std::byte> vertices;
    Bounds bounds;  ///< Set by blend_crowd.
};

/// Gives each job what blend() would, and allocates only what it would. Each job's buffer is fetched while the one
/// before it is blended. To use several threads, give each its own part of the jobs.
[[nodiscard]] Result<void> blend_crowd(const MorphMesh& mesh, std::span<BlendJob> jobs, const VertexLayout& layout,
                                       NormalMode normals = NormalMode::renormalized);

struct VertexRange {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// Keeps one vertex buffer up to date, redoing only what changed weights move. The result has the very bits
/// of blend(), however many updates came before. Takes up to about 37 bytes a vertex, counted in
/// steps of 512 vertices, as many for tangents, and 9 bytes a target. One thread at a time.
class Blender {
public:
    /// Allocates all that updates need, with the mesh's adjacency if they recompute normals. A layout that does not
    /// suit the mesh, or a lack of memory, is reported by update().
    Blender(MorphMesh mesh, const VertexLayout& layout, NormalMode normals = NormalMode::renormalized);
    Blender(Blender&& other) noexcept;
    Blender& operator=(Blender&& other) noexcept;
    Blender(const Blender&) = delete;
    Blender& operator=(const Blender&) = delete;
    ~Blender();

    /// Returns the ranges written, ascending and valid until the next call: none if no weight changed.
    /// `vertices` must still hold the last result; a buffer at another address is written whole.
    /// Allocates only an error's message.
    [[nodiscard]] Result<std::span<const VertexRange>> update(std::span<const float> weights,
                                                              std::span<std::byte> vertices);
    /// Makes the next update write every vertex, for a buffer whose contents were lost.
    void invalidate();
    /// Of the positions after the last update, worked out on demand; empty before the first.
    [[nodiscard]] Bounds bounds();

private:
    std::unique_ptr<detail::BlenderState> state_;
};

}  // namespace likeness
