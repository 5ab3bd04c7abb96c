#pragma once

#include <likeness/gl/gpu_blender.hpp>

// Otherwise the header includes windows.h for it, which makes MemoryBarrier a macro.
#if defined(_WIN32) && !defined(APIENTRY)
#define APIENTRY __stdcall
#endif
#include <GL/glcorearb.h>

#define LIKENESS_PASS_FUNCTIONS(X)                             \
    X(PFNGLBINDBUFFERPROC, BindBuffer)                         \
    X(PFNGLBINDBUFFERBASEPROC, BindBufferBase)                 \
    X(PFNGLBUFFERDATAPROC, BufferData)                         \
    X(PFNGLBUFFERSUBDATAPROC, BufferSubData)                   \
    X(PFNGLCREATESHADERPROGRAMVPROC, CreateShaderProgramv)     \
    X(PFNGLDELETEBUFFERSPROC, DeleteBuffers)                   \
    X(PFNGLDELETEPROGRAMPROC, DeleteProgram)                   \
    X(PFNGLDISPATCHCOMPUTEPROC, DispatchCompute)               \
    X(PFNGLGENBUFFERSPROC, GenBuffers)                         \
    X(PFNGLGETBUFFERPARAMETERI64VPROC, GetBufferParameteri64v) \
    X(PFNGLGETINTEGER64VPROC, GetInteger64v)                   \
    X(PFNGLGETINTEGERVPROC, GetIntegerv)                       \
    X(PFNGLGETPROGRAMINFOLOGPROC, GetProgramInfoLog)           \
    X(PFNGLGETPROGRAMIVPROC, GetProgramiv)                     \
    X(PFNGLGETSTRINGPROC, GetString)                           \
    X(PFNGLISBUFFERPROC, IsBuffer)                             \
    X(PFNGLMEMORYBARRIERPROC, MemoryBarrier)                   \
    X(PFNGLUNIFORM1IPROC, Uniform1i)                           \
    X(PFNGLUNIFORM1IVPROC, Uniform1iv)                         \
    X(PFNGLUNIFORM4UIPROC, Uniform4ui)                         \
    X(PFNGLUSEPROGRAMPROC, UseProgram)

namespace likeness::detail {

/// The OpenGL calls of the pass. They are one context's, and share no symbol with a host's loader.
struct GlFunctions {
#define LIKENESS_MEMBER(type, name) type name = nullptr;
    LIKENESS_PASS_FUNCTIONS(LIKENESS_MEMBER)
#undef LIKENESS_MEMBER

    /// Fails unless an OpenGL 4.3 context is current.
    [[nodiscard]] static Result<GlFunctions> load(GpuBlender::Loader loader);
};

}  // namespace likeness::detail
