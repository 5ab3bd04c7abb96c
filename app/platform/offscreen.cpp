#include "platform/offscreen.hpp"

#include "core/support/refusal.hpp"

#include <glad/gl.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

namespace likeness::app {

OffscreenContext::OffscreenContext() {
    if (try_display(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr))) {
        return;
    }
    // NVIDIA's driver offers devices instead.
    std::array<EGLDeviceEXT, 8> devices{};
    EGLint count = 0;
    if (const auto query = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"))) {
        query(static_cast<EGLint>(devices.size()), devices.data(), &count);
    }
    for (EGLDeviceEXT device : std::span(devices).first(static_cast<std::size_t>(count))) {
        if (try_display(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr))) {
            return;
        }
    }
    detail::refuse(
        ErrorCode::unsupported,
        "cannot start OpenGL 3.3 through EGL; install a driver (on Debian, libegl-mesa0 and libgl1-mesa-dri)");
}

bool OffscreenContext::try_display(void* display) {
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) {
        return false;
    }
    // Drivers give their newest core version, so the GPU pass gets 4.3 wherever there is one.
    constexpr std::array<EGLint, 7> attributes{
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    eglBindAPI(EGL_OPENGL_API);
    context_ = eglCreateContext(display, nullptr, EGL_NO_CONTEXT, attributes.data());
    if (context_ == EGL_NO_CONTEXT ||
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_FALSE ||
        gladLoadGL(loader()) == 0) {
        eglTerminate(display);
        return false;
    }
    display_ = display;
    return true;
}

OffscreenContext::~OffscreenContext() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
    eglTerminate(display_);
}

GpuBlender::Loader OffscreenContext::loader() {
    return eglGetProcAddress;
}

}  // namespace likeness::app
