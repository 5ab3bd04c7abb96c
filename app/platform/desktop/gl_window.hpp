#pragma once

#include <string_view>

struct GLFWwindow;

// Both throw Refusal, with `advice` after the cause. glfwTerminate ends what they start.
namespace likeness::app {

void start_glfw(std::string_view advice);
/// A window with the hints given so far. Its OpenGL 3.3 context is current, and its functions are loaded.
[[nodiscard]] GLFWwindow* open_gl_window(int width, int height, std::string_view advice);

}  // namespace likeness::app
