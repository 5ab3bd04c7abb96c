#pragma once

#include "platform/keyboard.hpp"

#include <likeness/gl/gpu_blender.hpp>

#include <imgui.h>

#include <deque>
#include <memory>
#include <string>
#include <vector>

namespace likeness::app {

/// What happened since the last frame, beyond what ImGui was told.
struct WindowEvents {
    std::vector<KeyPress> keys;
    std::vector<std::string> dropped_files;
    glm::vec2 dropped_at{0};
    std::string chosen_file;  // The answer to ask_for_file.
    bool close_requested = false;
    glm::vec2 right_stick{0};
};

/// Keys, buttons, actions and modifiers are numbered as GLFW does, in a browser too.
struct Input {
    enum class Kind : std::uint8_t { move, button, wheel, key, character } kind = Kind::move;
    int code = 0;
    int action = 0;
    int modifiers = 0;
    ImVec2 amount;
};

/// What has come from the user and is not yet drawn.
struct Inbox {
    std::deque<Input> input;
    WindowEvents events;
    bool stirred = true;
};

/// A window or a canvas, with a current OpenGL context. ImGui's context and the inbox must outlive it. Throws
/// Refusal.
class WindowSystem {
public:
    explicit WindowSystem(Inbox& inbox);
    WindowSystem(const WindowSystem&) = delete;
    WindowSystem& operator=(const WindowSystem&) = delete;
    ~WindowSystem();

    /// Fills the inbox, and sleeps up to that long for something to put there. A browser never sleeps.
    void wait(double seconds);
    /// Tells ImGui the window's size and the time.
    void begin_frame();
    void feed_key(const Input& key);
    void end_frame();

    /// How large to draw the interface.
    [[nodiscard]] float scale() const;
    [[nodiscard]] bool is_worked_by_touch() const;
    [[nodiscard]] bool is_minimized() const;
    [[nodiscard]] bool has_focus() const;
    void set_title(const std::string& title);
    [[nodiscard]] static GpuBlender::Loader loader();

    struct State;

private:
    std::unique_ptr<State> state_;
};

}  // namespace likeness::app
