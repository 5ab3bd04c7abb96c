#pragma once

#include <likeness/core/blender.hpp>
#include <likeness/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

// Blending in an OpenGL 4.3 compute shader. The context given to GpuBlender::create must be current for every
// call here, destructors included, and they are for its thread alone.
namespace likeness {

namespace detail {
struct GpuProgram;
struct GpuDeltas;
}  // namespace detail

/// A mesh's base and deltas in GPU memory, at 16 bytes a delta. Copies share them, as should a crowd.
class GpuMesh {
    friend class GpuBlender;
    std::shared_ptr<const detail::GpuDeltas> deltas_;
};

/// Copies share the shader.
class GpuBlender {
public:
    using GlFunction = void (*)();
    /// Such as glfwGetProcAddress or eglGetProcAddress.
    using Loader = GlFunction (*)(const char* name);

    /// Fails with ErrorCode::unsupported below OpenGL 4.3.
    [[nodiscard]] static Result<GpuBlender> create(Loader loader);

    /// Fails with ErrorCode::limit_exceeded if the deltas pass the driver's largest storage buffer.
    [[nodiscard]] Result<GpuMesh> upload(const MorphMesh& mesh) const;

    /// As blend() does, but into the caller's buffer object from `offset` bytes on, in one dispatch for any number
    /// of targets, and a second where normals are recomputed or the mesh has none. The offset and the layout are in
    /// multiples of 4. It ends with a memory barrier, changes shader storage bindings 0 to 4, and does not
    /// allocate.
    [[nodiscard]] Result<void> blend(const GpuMesh& mesh, std::span<const float> weights, std::uint32_t buffer,
                                     const VertexLayout& layout, NormalMode normals = NormalMode::renormalized,
                                     std::size_t offset = 0) const;

private:
    explicit GpuBlender(std::shared_ptr<const detail::GpuProgram> program);
    std::shared_ptr<const detail::GpuProgram> program_;
};

}  // namespace likeness
