#include "platform/window.hpp"

#include "core/support/numbers.hpp"
#include "core/support/refusal.hpp"
#include "platform/gl_window.hpp"
#include "platform/process.hpp"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui_internal.h>
#include <opengl.hpp>

#include <algorithm>
#include <utility>

namespace likeness::app {
using namespace detail;

namespace {

constexpr std::string_view without_window = "; \"likeness render -o picture.png\" needs no display";

/// LIKENESS_SCALE overrides the desktop's.
float wanted_scale(float desktop) {
    const std::optional<double> given = parse_number(environment_variable("LIKENESS_SCALE"));
    return std::clamp(static_cast<float>(given.value_or(desktop)), 0.5F, 4.0F);
}

/// A popup gets its window a frame after it is opened, when the pointer slides from one menu to the next.
/// ImGui 1.86 follows that null pointer on Escape or a gamepad's cancel button, so such a popup is closed here
/// first.
void cancel_windowless_popup() {
    const ImGuiIO& io = ImGui::GetIO();
    const ImVector<ImGuiPopupData>& popups = ImGui::GetCurrentContext()->OpenPopupStack;
    const bool cancelling = io.KeysDown[GLFW_KEY_ESCAPE] || io.NavInputs[ImGuiNavInput_Cancel] > 0;
    if (!cancelling) {
        return;
    }
    while (!popups.empty() && popups.back().Window == nullptr) {
        ImGui::ClosePopupToLevel(popups.Size - 1, true);
    }
}

}  // namespace

Window::Window() {
    start_glfw(without_window);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "likeness");
    glm::vec2 desktop(1);
    glfwGetMonitorContentScale(glfwGetPrimaryMonitor(), &desktop.x, &desktop.y);
    const GLFWvidmode& screen = *glfwGetVideoMode(glfwGetPrimaryMonitor());
    const glm::ivec2 size(glm::vec2(1280, 800) * wanted_scale(desktop.x));
    window_ = open_gl_window(std::min(size.x, screen.width), std::min(size.y, screen.height), without_window);
    leave_own_console();
    glfwSetWindowSizeLimits(window_, 640, 480, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwSwapInterval(1);

    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard | ImGuiConfigFlags_NavEnableGamepad;
    ImGui_ImplGlfw_InitForOpenGL(window_, false);
    ImGui_ImplOpenGL3_Init("#version 330 core");
    listen();
}

Window::~Window() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwTerminate();
}

Window& Window::of(GLFWwindow* window) {
    Window& self = *static_cast<Window*>(glfwGetWindowUserPointer(window));
    self.stirred_ = true;
    return self;
}

void Window::listen() {
    using Kind = Input::Kind;
    glfwSetWindowUserPointer(window_, this);
    glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
        of(window).input_.push_back({.kind = Kind::move, .amount = {static_cast<float>(x), static_cast<float>(y)}});
    });
    glfwSetCursorEnterCallback(window_, [](GLFWwindow* window, int entered) {
        if (entered == GLFW_FALSE && !ImGui::IsAnyMouseDown()) {
            of(window).input_.push_back({.kind = Kind::move, .amount = {-FLT_MAX, -FLT_MAX}});
        }
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int modifiers) {
        of(window).input_.push_back({Kind::button, button, action, modifiers});
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* window, double /*x*/, double y) {
        of(window).input_.push_back({.kind = Kind::wheel, .amount = {0, static_cast<float>(y)}});
    });
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int /*scancode*/, int action, int modifiers) {
        of(window).queue_key(key, action, modifiers);
    });
    glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned code_point) {
        of(window).input_.push_back({Kind::character, static_cast<int>(code_point)});
    });
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
        of(window).events_.dropped_files.assign(paths, paths + count);
        glm::dvec2 cursor(0);
        glfwGetCursorPos(window, &cursor.x, &cursor.y);
        of(window).events_.dropped_at = cursor;
    });
    glfwSetWindowCloseCallback(window_, [](GLFWwindow* window) {
        of(window).events_.close_requested = true;
        glfwSetWindowShouldClose(window, GLFW_FALSE);
    });
    glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { of(window); });
    glfwSetFramebufferSizeCallback(window_, [](GLFWwindow* window, int /*width*/, int /*height*/) { of(window); });
}

void Window::queue_key(int us_key, int action, int modifiers) {
    // A key is released as what it was pressed as, or a change of layout in between would leave it held.
    if (action == GLFW_PRESS) {
        pressed_as_[us_key] = key_in_layout(us_key);
    }
    const int key = pressed_as_.try_emplace(us_key, us_key).first->second;
    // French keyboards have their digits under Shift.
    if (key >= GLFW_KEY_0 && key <= GLFW_KEY_9) {
        modifiers &= ~GLFW_MOD_SHIFT;
    }
    input_.push_back({Input::Kind::key, key, action, modifiers});
}

/// ImGui 1.86 sees only the state at each frame. So a frame takes the queued input as far as the next click or
/// command key, and nothing is lost or reordered however slowly frames come.
void Window::feed_input() {
    bool moved_or_typed = false;
    while (!input_.empty()) {
        const Input input = input_.front();
        const bool types_text = input.code < GLFW_KEY_ESCAPE && input.code != GLFW_KEY_SPACE &&
                                (input.modifiers & GLFW_MOD_CONTROL) == 0;
        const bool needs_own_frame =
            input.kind == Input::Kind::button || (input.kind == Input::Kind::key && !types_text);
        if (needs_own_frame && moved_or_typed) {
            break;
        }
        input_.pop_front();
        feed(input);
        if (needs_own_frame) {
            break;
        }
        moved_or_typed |= input.kind == Input::Kind::move || input.kind == Input::Kind::character;
    }
    ImGui::GetIO().MousePos = cursor_;
    std::copy(buttons_.begin(), buttons_.end(), ImGui::GetIO().MouseDown);
}

void Window::feed(const Input& input) {
    const auto held = [&](int modifier) { return (input.modifiers & modifier) != 0; };
    switch (input.kind) {
        case Input::Kind::move:
            cursor_ = input.amount;
            break;
        case Input::Kind::wheel:
            ImGui::GetIO().MouseWheel += input.amount.y;
            break;
        case Input::Kind::character:
            ImGui::GetIO().AddInputCharacter(static_cast<unsigned>(input.code));
            fonts_.require(static_cast<unsigned>(input.code));
            break;
        case Input::Kind::button:
            if (const auto button = static_cast<std::size_t>(input.code); button < buttons_.size()) {
                buttons_[button] = input.action == GLFW_PRESS;
            }
            break;
        case Input::Kind::key:
            ImGui_ImplGlfw_KeyCallback(window_, input.code, 0, input.action, input.modifiers);
            if (input.action != GLFW_RELEASE) {
                events_.keys.push_back(
                    {input.code, held(GLFW_MOD_CONTROL), held(GLFW_MOD_SHIFT), held(GLFW_MOD_ALT)});
            }
            break;
    }
}

bool Window::poll_gamepad() {
    constexpr float dead_zone = 0.25F;
    GLFWgamepadstate pad{};
    if (glfwGetGamepadState(GLFW_JOYSTICK_1, &pad) == GLFW_FALSE) {
        return false;
    }
    const auto tilt = [&](int axis) { return std::abs(pad.axes[axis]) > dead_zone ? pad.axes[axis] : 0.0F; };
    events_.right_stick = {tilt(GLFW_GAMEPAD_AXIS_RIGHT_X), tilt(GLFW_GAMEPAD_AXIS_RIGHT_Y)};
    stirred_ |= events_.right_stick != glm::vec2(0) || tilt(GLFW_GAMEPAD_AXIS_LEFT_X) != 0 ||
                tilt(GLFW_GAMEPAD_AXIS_LEFT_Y) != 0 ||
                std::count(std::begin(pad.buttons), std::end(pad.buttons), GLFW_PRESS) > 0;
    return true;
}

bool Window::wait(double seconds) {
    // A gamepad sends no events, and has to be asked.
    constexpr double gamepad_interval = 1.0 / 30;
    seconds = poll_gamepad() ? std::min(seconds, gamepad_interval) : seconds;
    if (seconds > 0 && input_.empty() && !stirred_ && !fonts_.stale()) {
        glfwWaitEventsTimeout(seconds);
    } else {
        glfwPollEvents();
    }
    return std::exchange(stirred_, false) || !input_.empty() || fonts_.stale();
}

WindowEvents Window::begin_frame() {
    glm::vec2 desktop(1);
    glfwGetWindowContentScale(window_, &desktop.x, &desktop.y);
    if (const float scale = wanted_scale(desktop.x); scale != scale_ || fonts_.stale()) {
        scale_ = scale;
        apply_theme(scale);
        fonts_.rebuild(scale);
        // Only the texture is made again: once ImGui 1.86 remakes its buffers, it no longer sizes them.
        ImGui_ImplOpenGL3_NewFrame();
        ImGui_ImplOpenGL3_DestroyFontsTexture();
        ImGui_ImplOpenGL3_CreateFontsTexture();
    }
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    feed_input();
    cancel_windowless_popup();
    // A slow frame must not look like a held key or a slow double click.
    ImGui::GetIO().DeltaTime = std::min(ImGui::GetIO().DeltaTime, 0.1F);
    ImGui::NewFrame();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    const ImVec4 background = ImGui::GetStyleColorVec4(ImGuiCol_WindowBg);
    glClearColor(background.x, background.y, background.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    return std::exchange(events_, {});
}

void Window::end_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    glfwSwapBuffers(window_);
}

bool Window::is_minimized() const {
    return glfwGetWindowAttrib(window_, GLFW_ICONIFIED) == GLFW_TRUE;
}

bool Window::has_focus() const {
    return glfwGetWindowAttrib(window_, GLFW_FOCUSED) == GLFW_TRUE;
}

void Window::set_title(const std::string& title) {
    if (title != title_) {
        title_ = title;
        glfwSetWindowTitle(window_, title.c_str());
    }
}

GpuBlender::Loader Window::loader() {
    return glfwGetProcAddress;
}

}  // namespace likeness::app
