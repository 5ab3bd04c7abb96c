#include "gamepad.hpp"

#include <algorithm>
#include <cmath>

namespace likeness::detail {
namespace {

#if IMGUI_VERSION_NUM >= 18700

constexpr ImGuiKey pad_left = ImGuiKey_GamepadDpadLeft;
constexpr ImGuiKey pad_right = ImGuiKey_GamepadDpadRight;
constexpr ImGuiKey pad_left_shoulder = ImGuiKey_GamepadL1;
constexpr ImGuiKey pad_right_shoulder = ImGuiKey_GamepadR1;
constexpr ImGuiKey pad_window_switch = ImGuiKey_GamepadFaceLeft;

bool is_pad_down(ImGuiKey button) {
    return ImGui::IsKeyDown(button);
}

bool is_pad_pressed(ImGuiKey button, bool repeats) {
    return ImGui::IsKeyPressed(button, repeats);
}

#else

constexpr ImGuiNavInput pad_left = ImGuiNavInput_DpadLeft;
constexpr ImGuiNavInput pad_right = ImGuiNavInput_DpadRight;
constexpr ImGuiNavInput pad_left_shoulder = ImGuiNavInput_FocusPrev;
constexpr ImGuiNavInput pad_right_shoulder = ImGuiNavInput_FocusNext;
constexpr ImGuiNavInput pad_window_switch = ImGuiNavInput_Menu;

bool is_pad_down(ImGuiNavInput button) {
    return ImGui::GetIO().NavInputsDownDuration[button] >= 0;
}

bool is_pad_pressed(ImGuiNavInput button, bool repeats) {
    const ImGuiIO& io = ImGui::GetIO();
    const float held = io.NavInputsDownDuration[button];
    const auto repeats_by = [&](float time) { return std::floor((time - io.KeyRepeatDelay) / io.KeyRepeatRate); };
    return held == 0 ||
           (repeats && held >= io.KeyRepeatDelay && repeats_by(held) > repeats_by(held - io.DeltaTime));
}

#endif

/// While that button is held, the D-pad and the shoulders belong to ImGui's window switcher.
bool is_pad_free() {
    return (ImGui::GetIO().ConfigFlags & ImGuiConfigFlags_NavEnableGamepad) != 0 && !is_pad_down(pad_window_switch);
}

}  // namespace

int dpad_step() {
    return is_pad_free() ? int{is_pad_pressed(pad_right, true)} - int{is_pad_pressed(pad_left, true)} : 0;
}

int shoulder_step() {
    return is_pad_free()
               ? int{is_pad_pressed(pad_right_shoulder, false)} - int{is_pad_pressed(pad_left_shoulder, false)}
               : 0;
}

bool is_dpad_sideways() {
    return is_pad_free() && (is_pad_down(pad_left) || is_pad_down(pad_right));
}

void begin_list(const char* id, ImVec2 size, ImGuiWindowFlags flags) {
#if IMGUI_VERSION_NUM >= 19090
    ImGui::BeginChild(id, size, ImGuiChildFlags_NavFlattened, flags);
#else
    ImGui::BeginChild(id, size, false, flags | ImGuiWindowFlags_NavFlattened);
#endif
}

void reveal_neighbours() {
    if (!ImGui::IsItemFocused() || !ImGui::GetIO().NavVisible || ImGui::GetScrollMaxY() <= 0) {
        return;
    }
    const float scroll = ImGui::GetScrollY();
    const float top = ImGui::GetItemRectMin().y - ImGui::GetWindowPos().y + scroll;
    // Only on arriving, so that the wheel and the stick can still scroll away.
    constexpr ImGuiID last_top_key = 0x6C6B6679;
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    if (std::abs(storage.GetFloat(last_top_key, -1) - top) < 1) {
        return;
    }
    storage.SetFloat(last_top_key, top);
    const float spare = std::max(0.0F, ImGui::GetWindowHeight() - ImGui::GetItemRectSize().y);
    const float margin = std::min(2.5F * ImGui::GetFrameHeightWithSpacing(), spare / 2);
    ImGui::SetScrollY(std::max(0.0F, std::min(std::max(scroll, top + margin - spare), top - margin)));
}

}  // namespace likeness::detail
