#pragma once

#include "editor/theme.hpp"
#include "platform/keyboard.hpp"

#include <likeness/gl/gpu_blender.hpp>

#include <array>
#include <deque>
#include <map>
#include <string>
#include <vector>

struct GLFWwindow;

namespace likeness::app {

/// What happened since the last frame, beyond what ImGui was told.
struct WindowEvents {
    std::vector<KeyPress> keys;
    std::vector<std::string> dropped_files;
    glm::vec2 dropped_at{0};
    bool close_requested = false;
    glm::vec2 right_stick{0};
};

/// The window, its OpenGL context and its ImGui context. Throws Refusal.
class Window {
public:
    Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Sleeps until there is input, or for that long. Returns true if there is any to draw.
    bool wait(double seconds);
    /// Makes the next wait return at once, as input would.
    void redraw() { stirred_ = true; }
    [[nodiscard]] WindowEvents begin_frame();
    /// Draws ImGui over whatever is in the window.
    void end_frame();

    [[nodiscard]] bool is_minimized() const;
    [[nodiscard]] bool has_focus() const;
    void set_title(const std::string& title);
    [[nodiscard]] Fonts& fonts() { return fonts_; }
    [[nodiscard]] static GpuBlender::Loader loader();

private:
    struct Input {
        enum class Kind : std::uint8_t { move, button, wheel, key, character } kind = Kind::move;
        int code = 0;
        int action = 0;
        int modifiers = 0;
        ImVec2 amount;
    };

    static Window& of(GLFWwindow* window);
    void listen();
    void queue_key(int us_key, int action, int modifiers);
    void feed_input();
    void feed(const Input& input);
    bool poll_gamepad();

    GLFWwindow* window_ = nullptr;
    Fonts fonts_;
    float scale_ = 0;
    std::string title_;
    std::deque<Input> input_;
    std::map<int, int> pressed_as_;  // By the place of the key.
    ImVec2 cursor_{-FLT_MAX, -FLT_MAX};
    std::array<bool, 3> buttons_{};
    WindowEvents events_;
    bool stirred_ = true;
};

}  // namespace likeness::app
