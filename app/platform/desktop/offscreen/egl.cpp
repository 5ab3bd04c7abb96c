#include "platform/offscreen.hpp"

#include "core/support/refusal.hpp"

#include <opengl.hpp>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

namespace likeness::app {

struct OffscreenContext::Handles {
    bool try_display(EGLDisplay offered);

    EGLDisplay display = EGL_NO_DISPLAY;
    EGLContext context = EGL_NO_CONTEXT;
};

OffscreenContext::OffscreenContext() : handles_(std::make_unique<Handles>()) {
    if (handles_->try_display(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr))) {
        return;
    }
    // NVIDIA's driver offers devices instead.
    std::array<EGLDeviceEXT, 8> devices{};
    EGLint count = 0;
    if (const auto query = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"))) {
        query(static_cast<EGLint>(devices.size()), devices.data(), &count);
    }
    for (EGLDeviceEXT device : std::span(devices).first(static_cast<std::size_t>(count))) {
        if (handles_->try_display(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr))) {
            return;
        }
    }
    detail::refuse(
        ErrorCode::unsupported,
        "cannot start OpenGL 3.3 through EGL; install a driver (on Debian, libegl-mesa0 and libgl1-mesa-dri)");
}

bool OffscreenContext::Handles::try_display(EGLDisplay offered) {
    if (offered == EGL_NO_DISPLAY || eglInitialize(offered, nullptr, nullptr) == EGL_FALSE) {
        return false;
    }
    // Drivers give their newest core version, so the GPU pass gets 4.3 wherever there is one.
    constexpr std::array<EGLint, 7> attributes{
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    eglBindAPI(EGL_OPENGL_API);
    context = eglCreateContext(offered, nullptr, EGL_NO_CONTEXT, attributes.data());
    if (context == EGL_NO_CONTEXT ||
        eglMakeCurrent(offered, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE || !load_opengl(loader())) {
        eglTerminate(offered);
        return false;
    }
    display = offered;
    return true;
}

OffscreenContext::~OffscreenContext() {
    eglMakeCurrent(handles_->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(handles_->display, handles_->context);
    eglTerminate(handles_->display);
}

GpuBlender::Loader OffscreenContext::loader() {
    return eglGetProcAddress;
}

}  // namespace likeness::app
