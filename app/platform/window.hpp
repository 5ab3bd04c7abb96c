#pragma once

#include "editor/theme.hpp"
#include "platform/window_system.hpp"

#include <array>

namespace likeness::app {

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
    void redraw() { inbox_.stirred = true; }
    [[nodiscard]] WindowEvents begin_frame();
    /// Draws ImGui over whatever is in the window.
    void end_frame();

    [[nodiscard]] bool is_minimized() const { return system_.is_minimized(); }
    [[nodiscard]] bool has_focus() const { return system_.has_focus(); }
    [[nodiscard]] bool is_worked_by_touch() const { return system_.is_worked_by_touch(); }
    void set_title(const std::string& title);
    [[nodiscard]] Fonts& fonts() { return fonts_; }
    [[nodiscard]] static GpuBlender::Loader loader() { return WindowSystem::loader(); }

private:
    void feed_input();
    void feed(const Input& input);

    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> imgui_{ImGui::CreateContext(), ImGui::DestroyContext};
    Inbox inbox_;
    WindowSystem system_{inbox_};
    Fonts fonts_;
    float scale_ = 0;
    std::string title_;
    ImVec2 cursor_{-FLT_MAX, -FLT_MAX};
    std::array<bool, 3> buttons_{};
};

}  // namespace likeness::app
