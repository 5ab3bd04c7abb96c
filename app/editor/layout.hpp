#pragma once

#include <imgui.h>

#include <optional>
#include <string>

namespace likeness::app {

/// True for a window too narrow for two columns, as on a phone held upright.
[[nodiscard]] bool is_upright();
/// Puts the next item beside the last, or in an upright window below it.
void next_column(float gap);
/// Begins a plain window that fills that rectangle. End it with ImGui::End.
void begin_fixed(const char* name, ImVec2 corner, ImVec2 size, ImGuiWindowFlags flags = 0);
/// In the middle of the window, while a model opens.
void draw_progress(const std::string& name, const char* step, std::optional<float> done = {});
/// In the middle of the window, behind everything else.
void draw_hint(std::string_view hint);

}  // namespace likeness::app
