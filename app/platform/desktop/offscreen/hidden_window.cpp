#include "platform/desktop/gl_window.hpp"
#include "platform/offscreen.hpp"

#include <GLFW/glfw3.h>

namespace likeness::app {

struct OffscreenContext::Handles {};

OffscreenContext::OffscreenContext() {
    constexpr std::string_view advice = "; drawing needs a desktop and a graphics driver";
    start_glfw(advice);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    static_cast<void>(open_gl_window(64, 64, advice));
}

OffscreenContext::~OffscreenContext() {
    glfwTerminate();
}

GpuBlender::Loader OffscreenContext::loader() {
    return glfwGetProcAddress;
}

}  // namespace likeness::app
