#pragma once

#include <likeness/core/blender.hpp>
#include <likeness/core/morph_shapes.hpp>

#include "core/blend/kernel.hpp"
#include "core/blend/surface.hpp"
#include "core/support/once.hpp"

#include <atomic>
#include <functional>
#include <optional>

namespace likeness::detail {

/// Each target's name and default weight.
using TargetList = std::vector<NamedValue>;

/// How to make a mesh that may never be needed, such as an add-on's.
struct MeshRecipe {
    /// Has the result's vertex count, attributes and first targets, but not its places or material indices.
    std::shared_ptr<const Mesh> draft;
    /// Nodes whose meshes have the very same list share one set of weights.
    std::shared_ptr<const TargetList> targets;
    std::function<Mesh()> make;        // Gives a sound mesh.
    std::uint32_t first_material = 0;  // Added to the draft's indices.
    bool compact = false;
};

struct MorphMeshData {
    Mesh source;
    BlockDeltas shape;
    std::optional<BlockDeltas> tangents;
    std::vector<std::uint32_t> painting_targets;  // Those with UV or colour deltas, which are rare.
    std::vector<float> zero_weights;
    float largest_weight = 0;  // Up to here no sum can overflow.

    std::optional<MeshRecipe> recipe;  // With one, `source` and then all the rest above are made on first use.
    Once made;
    Once laid_out;
    std::atomic<std::size_t> delta_bytes{0};
    std::atomic<std::uint32_t> joints_needed{0};  // Until it is first asked for.

    bool compact = false;  // The targets of `source` have lost their deltas, but for those that paint.
    Once restored_once;
    Mesh restored;

    /// Built on first use.
    [[nodiscard]] const Surface& surface() const;

private:
    mutable Once surface_built_;
    mutable std::unique_ptr<Surface> surface_;
};

enum class MeshForm : std::uint8_t { whole, compact, deferred };
/// Checks it. If `originals` is given, as find_originals would, the other targets have only their names yet.
[[nodiscard]] Result<MorphMesh> make_mesh(Mesh mesh, MeshForm form, std::span<const std::uint32_t> originals);
[[nodiscard]] MorphMesh deferred_mesh(MeshRecipe recipe);
/// For a mesh that is known to be sound. Only its blender's layout waits.
[[nodiscard]] MorphMesh deferred_mesh(Mesh mesh);

[[nodiscard]] bool paints(const MorphTarget& target);
/// Leaves a new mesh, which nothing else has yet, with the blender's deltas alone.
void make_compact(MorphMeshData& mesh);
/// A target of a compact mesh, with its deltas rebuilt.
[[nodiscard]] MorphTarget restore_target(const MorphMeshData& mesh, std::size_t target);
/// Gives `visit` a target with its deltas, which a compact mesh then does not keep.
void visit_target(const MorphMesh& mesh, std::size_t target, const std::function<void(const MorphTarget&)>& visit);
/// From the float deltas, or for a compact mesh from the blender. Weights that are missing are zero.
[[nodiscard]] std::vector<glm::vec3> morphed_positions(const MorphMesh& mesh, std::span<const float> weights);

[[nodiscard]] Result<void> check_layout(const Mesh& mesh, const VertexLayout& layout, NormalMode normals);
[[nodiscard]] Result<void> check_buffer(const Mesh& mesh, const VertexLayout& layout, std::size_t bytes);
[[nodiscard]] Result<void> check_weights(const MorphMeshData& mesh, std::span<const float> weights);

[[nodiscard]] bool recomputes_normals(const Mesh& mesh, const VertexLayout& layout, NormalMode normals);
[[nodiscard]] ChannelOutput shape_output(const Mesh& mesh, std::byte* vertices, const VertexLayout& layout,
                                         NormalMode normals);
[[nodiscard]] ChannelOutput tangent_output(std::byte* vertices, const VertexLayout& layout, NormalMode normals);

/// Writes what the kernel does not, where the layout asks for it: tangent handedness, UVs and colours.
void write_plain_attributes(const MorphMeshData& mesh, std::span<const float> weights, std::byte* vertices,
                            const VertexLayout& layout);

}  // namespace likeness::detail
