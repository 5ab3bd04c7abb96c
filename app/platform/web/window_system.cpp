#include "platform/window_system.hpp"

#include "core/support/refusal.hpp"
#include "platform/web/page.hpp"

#include <GLFW/glfw3.h>
#include <emscripten/html5.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <chrono>

namespace likeness::app {

struct WindowSystem::State {
    Inbox* inbox = nullptr;
    ImVec2 size{1, 1};
    float density = 1;
    bool touch = emscripten::val::global("matchMedia")(std::string("(pointer: coarse)"))["matches"].as<bool>();
    ImGuiID scrolled = 0;  // The list that a finger last landed on.
    std::string clipboard;
    std::chrono::steady_clock::time_point last_frame;
};

namespace {

// A page has one canvas, and its events carry no pointer.
WindowSystem::State* canvas = nullptr;

void map_keys() {
    constexpr auto keys = std::to_array<std::pair<ImGuiKey, int>>({
        {ImGuiKey_Tab, GLFW_KEY_TAB},
        {ImGuiKey_LeftArrow, GLFW_KEY_LEFT},
        {ImGuiKey_RightArrow, GLFW_KEY_RIGHT},
        {ImGuiKey_UpArrow, GLFW_KEY_UP},
        {ImGuiKey_DownArrow, GLFW_KEY_DOWN},
        {ImGuiKey_PageUp, GLFW_KEY_PAGE_UP},
        {ImGuiKey_PageDown, GLFW_KEY_PAGE_DOWN},
        {ImGuiKey_Home, GLFW_KEY_HOME},
        {ImGuiKey_End, GLFW_KEY_END},
        {ImGuiKey_Insert, GLFW_KEY_INSERT},
        {ImGuiKey_Delete, GLFW_KEY_DELETE},
        {ImGuiKey_Backspace, GLFW_KEY_BACKSPACE},
        {ImGuiKey_Space, GLFW_KEY_SPACE},
        {ImGuiKey_Enter, GLFW_KEY_ENTER},
        {ImGuiKey_Escape, GLFW_KEY_ESCAPE},
        {ImGuiKey_KeyPadEnter, GLFW_KEY_KP_ENTER},
        {ImGuiKey_A, GLFW_KEY_A},
        {ImGuiKey_C, GLFW_KEY_C},
        {ImGuiKey_V, GLFW_KEY_V},
        {ImGuiKey_X, GLFW_KEY_X},
        {ImGuiKey_Y, GLFW_KEY_Y},
        {ImGuiKey_Z, GLFW_KEY_Z},
    });
    for (const auto& [key, code] : keys) {
        ImGui::GetIO().KeyMap[key] = code;
    }
}

/// The innermost list under a point that has somewhere to scroll to.
ImGuiWindow* list_at(ImVec2 point) {
    const ImVector<ImGuiWindow*>& windows = ImGui::GetCurrentContext()->Windows;
    ImGuiWindow* found = nullptr;
    for (ImGuiWindow* window : windows) {
        const bool takes_input =
            window->Active && !window->Hidden && (window->Flags & ImGuiWindowFlags_NoMouseInputs) == 0;
        found = takes_input && window->OuterRectClipped.Contains(point) ? window : found;
    }
    while (found != nullptr &&
           (found->ScrollMax.y <= 0 || (found->Flags & ImGuiWindowFlags_NoScrollWithMouse) != 0)) {
        found = (found->Flags & ImGuiWindowFlags_ChildWindow) != 0 ? found->ParentWindow : nullptr;
    }
    return found;
}

}  // namespace

WindowSystem::WindowSystem(Inbox& inbox) : state_(std::make_unique<State>()) {
    // The page has made the context, to know that it can.
    EmscriptenWebGLContextAttributes attributes{};
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    if (emscripten_webgl_make_context_current(emscripten_webgl_create_context("#view", &attributes)) != 0) {
        detail::refuse(ErrorCode::unsupported, "cannot start WebGL 2");
    }
    state_->inbox = &inbox;
    canvas = state_.get();
    map_keys();
    ImGui::GetIO().SetClipboardTextFn = [](void* /*user*/, const char* text) {
        page().call<void>("writeClipboard", std::string(text));
    };
    ImGui::GetIO().GetClipboardTextFn = [](void* /*user*/) {
        canvas->clipboard = page().call<std::string>("readClipboard");
        return canvas->clipboard.c_str();
    };
}

WindowSystem::~WindowSystem() {
    canvas = nullptr;
}

void WindowSystem::wait(double /*seconds*/) {}

void WindowSystem::begin_frame() {
    const auto now = std::chrono::steady_clock::now();
    const std::chrono::duration<float> passed = now - std::exchange(state_->last_frame, now);
    ImGui::GetIO().DeltaTime = std::max(passed.count(), 1e-4F);
    ImGui::GetIO().DisplaySize = state_->size;
}

void WindowSystem::feed_key(const Input& key) {
    ImGuiIO& io = ImGui::GetIO();
    if (key.code > 0 && key.code < IM_ARRAYSIZE(io.KeysDown)) {
        io.KeysDown[key.code] = key.action != GLFW_RELEASE;
    }
    io.KeyShift = (key.modifiers & GLFW_MOD_SHIFT) != 0;
    io.KeyCtrl = (key.modifiers & GLFW_MOD_CONTROL) != 0;
    io.KeyAlt = (key.modifiers & GLFW_MOD_ALT) != 0;
}

void WindowSystem::end_frame() {
    const ImGuiMouseCursor cursor = ImGui::GetMouseCursor();
    const bool is_text = cursor == ImGuiMouseCursor_TextInput;
    page().call<void>("setCursor", std::string(cursor == ImGuiMouseCursor_Hand ? "pointer"
                                               : is_text                       ? "text"
                                                                               : ""));
    page().call<void>("wantText", ImGui::GetIO().WantTextInput);
}

float WindowSystem::scale() const {
    // Browsers set text smaller than the desktop does, and a phone has no room to spare.
    return state_->density * (state_->touch ? 0.94F : 1);
}

bool WindowSystem::is_worked_by_touch() const {
    return state_->touch;
}

// The browser slows or stops the frames of a page that is not seen.
bool WindowSystem::is_minimized() const {
    return false;
}

bool WindowSystem::has_focus() const {
    return true;
}

void WindowSystem::set_title(const std::string& title) {
    page().call<void>("setTitle", title.substr(title.starts_with('*') ? 1 : 0));
}

GpuBlender::Loader WindowSystem::loader() {
    return nullptr;
}

LIKENESS_PAGE_EXPORT void likeness_page_resize(float width, float height, float density) {
    canvas->size = {width, height};
    canvas->density = density;
    canvas->inbox->stirred = true;
}

LIKENESS_PAGE_EXPORT void likeness_page_input(int kind, int code, int is_down, int modifiers, float x, float y) {
    canvas->inbox->input.push_back(
        {static_cast<Input::Kind>(kind), code, is_down != 0 ? GLFW_PRESS : GLFW_RELEASE, modifiers, {x, y}});
}

LIKENESS_PAGE_EXPORT bool likeness_page_scrolls_at(float x, float y) {
    const ImGuiWindow* list = list_at({x, y});
    canvas->scrolled = list == nullptr ? 0 : list->ID;
    return list != nullptr;
}

LIKENESS_PAGE_EXPORT void likeness_page_scroll(float pixels) {
    if (ImGuiWindow* list = ImGui::FindWindowByID(canvas->scrolled)) {
        const float from = list->ScrollTarget.y < FLT_MAX ? list->ScrollTarget.y : list->Scroll.y;
        ImGui::SetScrollY(list, std::clamp(std::round(from - pixels), 0.0F, list->ScrollMax.y));
        canvas->inbox->stirred = true;
    }
}

LIKENESS_PAGE_EXPORT void likeness_page_drop(const char* path, float x, float y) {
    canvas->inbox->events.dropped_files.emplace_back(path);
    canvas->inbox->events.dropped_at = {x, y};
    canvas->inbox->stirred = true;
}

LIKENESS_PAGE_EXPORT void likeness_page_choose(const char* path) {
    canvas->inbox->events.chosen_file = path;
    canvas->inbox->stirred = true;
}

}  // namespace likeness::app
