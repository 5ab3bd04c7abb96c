#pragma once

#include <likeness/core/blender.hpp>

#include <glm/mat4x4.hpp>

namespace likeness::detail {

/// Vertices to carry through four joints each. Every index is one of `matrices`, which are affine and do not shear
/// or mirror, and the layout has a position and a normal.
struct SkinJob {
    const glm::mat4* matrices = nullptr;
    const glm::u16vec4* joints = nullptr;
    const glm::vec4* weights = nullptr;
    std::size_t influence_step = 1;  // 0 gives all vertices the first joints and weights.
    std::size_t count = 0;
    const std::byte* from = nullptr;
    std::byte* to = nullptr;
    VertexLayout layout;
};

/// False, with nothing written, where the processor has no vectors. Highway picks the instruction set at run time.
[[nodiscard]] bool skin_quickly(const SkinJob& job);

}  // namespace likeness::detail
