#include "platform/window.hpp"

#include "platform/graphics.hpp"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui_internal.h>
#include <opengl.hpp>

#include <algorithm>
#include <utility>

namespace likeness::app {
namespace {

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
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard | ImGuiConfigFlags_NavEnableGamepad;
    ImGui_ImplOpenGL3_Init(shader_version());
}

Window::~Window() {
    ImGui_ImplOpenGL3_Shutdown();
}

/// ImGui 1.86 sees only the state at each frame. So a frame takes the queued input as far as the next click or
/// command key, and nothing is lost or reordered however slowly frames come.
void Window::feed_input() {
    bool moved_or_typed = false;
    while (!inbox_.input.empty()) {
        const Input input = inbox_.input.front();
        const bool types_text = input.code < GLFW_KEY_ESCAPE && input.code != GLFW_KEY_SPACE &&
                                (input.modifiers & GLFW_MOD_CONTROL) == 0;
        const bool needs_own_frame =
            input.kind == Input::Kind::button || (input.kind == Input::Kind::key && !types_text);
        if (needs_own_frame && moved_or_typed) {
            break;
        }
        inbox_.input.pop_front();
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
            system_.feed_key(input);
            if (input.action != GLFW_RELEASE) {
                inbox_.events.keys.push_back(
                    {input.code, held(GLFW_MOD_CONTROL), held(GLFW_MOD_SHIFT), held(GLFW_MOD_ALT)});
            }
            break;
    }
}

bool Window::wait(double seconds) {
    system_.wait(inbox_.input.empty() && !inbox_.stirred && !fonts_.stale() ? seconds : 0);
    return std::exchange(inbox_.stirred, false) || !inbox_.input.empty() || fonts_.stale();
}

WindowEvents Window::begin_frame() {
    if (const float scale = system_.scale(); scale != scale_ || fonts_.stale()) {
        scale_ = scale;
        apply_theme(scale, is_worked_by_touch());
        fonts_.rebuild(scale);
        // Only the texture is made again: once ImGui 1.86 remakes its buffers, it no longer sizes them.
        ImGui_ImplOpenGL3_NewFrame();
        ImGui_ImplOpenGL3_DestroyFontsTexture();
        ImGui_ImplOpenGL3_CreateFontsTexture();
    }
    ImGui_ImplOpenGL3_NewFrame();
    system_.begin_frame();
    feed_input();
    cancel_windowless_popup();
    // A slow frame must not look like a held key or a slow double click.
    ImGui::GetIO().DeltaTime = std::min(ImGui::GetIO().DeltaTime, 0.1F);
    ImGui::NewFrame();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    const ImVec4 background = ImGui::GetStyleColorVec4(ImGuiCol_WindowBg);
    glClearColor(background.x, background.y, background.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    return std::exchange(inbox_.events, {});
}

void Window::end_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    system_.end_frame();
}

void Window::set_title(const std::string& title) {
    if (title != title_) {
        title_ = title;
        system_.set_title(title);
    }
}

}  // namespace likeness::app
