#pragma once

#include <likeness/gl/gpu_blender.hpp>

#include <memory>

namespace likeness::app {

/// An OpenGL context with no window, current while it lives. It needs a display only where there is no EGL.
/// Throws Refusal.
class OffscreenContext {
public:
    OffscreenContext();
    OffscreenContext(const OffscreenContext&) = delete;
    OffscreenContext& operator=(const OffscreenContext&) = delete;
    ~OffscreenContext();

    [[nodiscard]] static GpuBlender::Loader loader();

private:
    struct Handles;
    std::unique_ptr<Handles> handles_;
};

}  // namespace likeness::app
