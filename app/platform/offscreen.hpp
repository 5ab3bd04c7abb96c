#pragma once

#include <likeness/gl/gpu_blender.hpp>

namespace likeness::app {

/// An OpenGL context with no window and no display, current while it lives. Throws Refusal.
class OffscreenContext {
public:
    OffscreenContext();
    OffscreenContext(const OffscreenContext&) = delete;
    OffscreenContext& operator=(const OffscreenContext&) = delete;
    ~OffscreenContext();

    [[nodiscard]] static GpuBlender::Loader loader();

private:
    bool try_display(void* display);
    void* display_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace likeness::app
