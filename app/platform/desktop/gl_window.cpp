#include "platform/desktop/gl_window.hpp"

#include "core/support/refusal.hpp"

#include <GLFW/glfw3.h>
#include <opengl.hpp>

namespace likeness::app {
using namespace detail;

namespace {

[[noreturn]] void refuse_window(std::string_view what, std::string_view advice) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    const std::string reason = cause == nullptr ? "" : cat(" (", cause, ')');
    glfwTerminate();
    refuse(ErrorCode::unsupported, what, reason, advice);
}

}  // namespace

void start_glfw(std::string_view advice) {
    if (glfwInit() == GLFW_FALSE || glfwGetPrimaryMonitor() == nullptr) {
        refuse_window("cannot open a display", advice);
    }
}

GLFWwindow* open_gl_window(int width, int height, std::string_view advice) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);  // macOS has no other kind.
    GLFWwindow* window = glfwCreateWindow(width, height, "Likeness", nullptr, nullptr);
    if (window != nullptr) {
        glfwMakeContextCurrent(window);
    }
    if (window == nullptr || !load_opengl(glfwGetProcAddress)) {
        refuse_window("cannot open a window with OpenGL 3.3", advice);
    }
    return window;
}

}  // namespace likeness::app
