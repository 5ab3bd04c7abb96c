#include "platform/window_system.hpp"

#include "core/support/numbers.hpp"
#include "platform/desktop/gl_window.hpp"
#include "platform/process.hpp"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <glm/common.hpp>

#include <algorithm>
#include <map>

namespace likeness::app {
using namespace detail;

namespace {

constexpr std::string_view without_window = "; \"likeness render -o picture.png\" needs no display";

/// LIKENESS_SCALE overrides the desktop's.
float wanted_scale(float desktop) {
    const std::optional<double> given = parse_number(environment_variable("LIKENESS_SCALE"));
    return std::clamp(static_cast<float>(given.value_or(desktop)), 0.5F, 4.0F);
}

/// With its frame, and clear of the taskbar.
void fit_on_screen(GLFWwindow* window) {
    glm::ivec2 corner(0);
    glm::ivec2 room(0);
    glm::ivec2 size(0);
    glm::ivec4 frame(0);  // Left, top, right and bottom.
    glfwGetMonitorWorkarea(glfwGetPrimaryMonitor(), &corner.x, &corner.y, &room.x, &room.y);
    glfwGetWindowFrameSize(window, &frame.x, &frame.y, &frame.z, &frame.w);
    glfwGetWindowSize(window, &size.x, &size.y);
    room -= glm::ivec2(frame.x + frame.z, frame.y + frame.w);
    if (room.x > 0 && room.y > 0 && (size.x > room.x || size.y > room.y)) {
        size = glm::min(size, room);
        corner += glm::ivec2(frame.x, frame.y) + (room - size) / 2;
        glfwSetWindowSize(window, size.x, size.y);
        glfwSetWindowPos(window, corner.x, corner.y);
    }
}

}  // namespace

struct WindowSystem::State {
    static State& of(GLFWwindow* window);
    void listen();
    void queue_key(int us_key, int action, int modifiers);
    [[nodiscard]] bool poll_gamepad() const;

    Inbox* inbox = nullptr;
    GLFWwindow* handle = nullptr;
    std::map<int, int> pressed_as;  // By the place of the key.
};

WindowSystem::WindowSystem(Inbox& inbox) : state_(std::make_unique<State>()) {
    start_glfw(without_window);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "likeness");
    glm::vec2 desktop(1);
    glfwGetMonitorContentScale(glfwGetPrimaryMonitor(), &desktop.x, &desktop.y);
    const GLFWvidmode& screen = *glfwGetVideoMode(glfwGetPrimaryMonitor());
    const glm::ivec2 size(glm::vec2(1280, 800) * wanted_scale(desktop.x));
    GLFWwindow* window =
        open_gl_window(std::min(size.x, screen.width), std::min(size.y, screen.height), without_window);
    fit_on_screen(window);
    leave_own_console();
    glfwSetWindowSizeLimits(window, 640, 480, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwSwapInterval(1);

    ImGui_ImplGlfw_InitForOpenGL(window, false);
    state_->inbox = &inbox;
    state_->handle = window;
    state_->listen();
}

WindowSystem::~WindowSystem() {
    ImGui_ImplGlfw_Shutdown();
    glfwTerminate();
}

WindowSystem::State& WindowSystem::State::of(GLFWwindow* window) {
    State& self = *static_cast<State*>(glfwGetWindowUserPointer(window));
    self.inbox->stirred = true;
    return self;
}

void WindowSystem::State::listen() {
    using Kind = Input::Kind;
    glfwSetWindowUserPointer(handle, this);
    glfwSetCursorPosCallback(handle, [](GLFWwindow* window, double x, double y) {
        of(window).inbox->input.push_back(
            {.kind = Kind::move, .amount = {static_cast<float>(x), static_cast<float>(y)}});
    });
    glfwSetCursorEnterCallback(handle, [](GLFWwindow* window, int entered) {
        if (entered == GLFW_FALSE && !ImGui::IsAnyMouseDown()) {
            of(window).inbox->input.push_back({.kind = Kind::move, .amount = {-FLT_MAX, -FLT_MAX}});
        }
    });
    glfwSetMouseButtonCallback(handle, [](GLFWwindow* window, int button, int action, int modifiers) {
        of(window).inbox->input.push_back({Kind::button, button, action, modifiers});
    });
    glfwSetScrollCallback(handle, [](GLFWwindow* window, double /*x*/, double y) {
        of(window).inbox->input.push_back({.kind = Kind::wheel, .amount = {0, static_cast<float>(y)}});
    });
    glfwSetKeyCallback(handle, [](GLFWwindow* window, int key, int /*scancode*/, int action, int modifiers) {
        of(window).queue_key(key, action, modifiers);
    });
    glfwSetCharCallback(handle, [](GLFWwindow* window, unsigned code_point) {
        of(window).inbox->input.push_back({Kind::character, static_cast<int>(code_point)});
    });
    glfwSetDropCallback(handle, [](GLFWwindow* window, int count, const char** paths) {
        of(window).inbox->events.dropped_files.assign(paths, paths + count);
        glm::dvec2 cursor(0);
        glfwGetCursorPos(window, &cursor.x, &cursor.y);
        of(window).inbox->events.dropped_at = cursor;
    });
    glfwSetWindowCloseCallback(handle, [](GLFWwindow* window) {
        of(window).inbox->events.close_requested = true;
        glfwSetWindowShouldClose(window, GLFW_FALSE);
    });
    glfwSetWindowRefreshCallback(handle, [](GLFWwindow* window) { of(window); });
    glfwSetFramebufferSizeCallback(handle, [](GLFWwindow* window, int /*width*/, int /*height*/) { of(window); });
}

void WindowSystem::State::queue_key(int us_key, int action, int modifiers) {
    // A key is released as what it was pressed as, or a change of layout in between would leave it held.
    if (action == GLFW_PRESS) {
        pressed_as[us_key] = key_in_layout(us_key);
    }
    const int key = pressed_as.try_emplace(us_key, us_key).first->second;
    // French keyboards have their digits under Shift.
    if (key >= GLFW_KEY_0 && key <= GLFW_KEY_9) {
        modifiers &= ~GLFW_MOD_SHIFT;
    }
    inbox->input.push_back({Input::Kind::key, key, action, modifiers});
}

bool WindowSystem::State::poll_gamepad() const {
    constexpr float dead_zone = 0.25F;
    GLFWgamepadstate pad{};
    if (glfwGetGamepadState(GLFW_JOYSTICK_1, &pad) == GLFW_FALSE) {
        return false;
    }
    const auto tilt = [&](int axis) { return std::abs(pad.axes[axis]) > dead_zone ? pad.axes[axis] : 0.0F; };
    inbox->events.right_stick = {tilt(GLFW_GAMEPAD_AXIS_RIGHT_X), tilt(GLFW_GAMEPAD_AXIS_RIGHT_Y)};
    inbox->stirred |= inbox->events.right_stick != glm::vec2(0) || tilt(GLFW_GAMEPAD_AXIS_LEFT_X) != 0 ||
                      tilt(GLFW_GAMEPAD_AXIS_LEFT_Y) != 0 ||
                      std::count(std::begin(pad.buttons), std::end(pad.buttons), GLFW_PRESS) > 0;
    return true;
}

void WindowSystem::wait(double seconds) {
    // A gamepad sends no events, and has to be asked.
    constexpr double gamepad_interval = 1.0 / 30;
    seconds = state_->poll_gamepad() ? std::min(seconds, gamepad_interval) : seconds;
    if (seconds > 0 && !state_->inbox->stirred) {
        glfwWaitEventsTimeout(seconds);
    } else {
        glfwPollEvents();
    }
}

void WindowSystem::begin_frame() {
    ImGui_ImplGlfw_NewFrame();
}

void WindowSystem::feed_key(const Input& key) {
    ImGui_ImplGlfw_KeyCallback(state_->handle, key.code, 0, key.action, key.modifiers);
}

void WindowSystem::end_frame() {
    glfwSwapBuffers(state_->handle);
}

float WindowSystem::scale() const {
    glm::vec2 desktop(1);
    glfwGetWindowContentScale(state_->handle, &desktop.x, &desktop.y);
    // Where a window is measured in points, as on macOS, its framebuffer already holds the scale.
    return wanted_scale(desktop.x / ImGui::GetIO().DisplayFramebufferScale.x);
}

bool WindowSystem::is_worked_by_touch() const {
    return false;
}

bool WindowSystem::is_minimized() const {
    return glfwGetWindowAttrib(state_->handle, GLFW_ICONIFIED) == GLFW_TRUE;
}

bool WindowSystem::has_focus() const {
    return glfwGetWindowAttrib(state_->handle, GLFW_FOCUSED) == GLFW_TRUE;
}

void WindowSystem::set_title(const std::string& title) {
    glfwSetWindowTitle(state_->handle, title.c_str());
}

GpuBlender::Loader WindowSystem::loader() {
    return glfwGetProcAddress;
}

}  // namespace likeness::app
