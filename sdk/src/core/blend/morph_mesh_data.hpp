#pragma once

#include <likeness/core/blender.hpp>

#include "core/blend/kernel.hpp"
#include "core/blend/surface.hpp"

#include <mutex>
#include <optional>

namespace likeness::detail {

struct MorphMeshData {
    Mesh source;
    BlockDeltas shape;
    std::optional<BlockDeltas> tangents;
    std::vector<std::uint32_t> painting_targets;  // Those with UV or colour deltas, which are rare.
    std::vector<float> zero_weights;
    float largest_weight = 0;  // Up to here no sum can overflow.

    /// Built on first use.
    [[nodiscard]] const Surface& surface() const;

private:
    mutable std::once_flag surface_built_;
    mutable std::unique_ptr<Surface> surface_;
};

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
