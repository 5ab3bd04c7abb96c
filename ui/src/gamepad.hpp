#pragma once

#include <imgui.h>

#include <cstdint>

// What the panel adds to ImGui's navigation, and all that differs in it between ImGui's versions.
namespace likeness::detail {

/// -1 or 1 when the D-pad goes left or right, repeating while it is held. Otherwise 0, like the next.
[[nodiscard]] int dpad_step();
[[nodiscard]] int shoulder_step();
[[nodiscard]] bool is_dpad_sideways();

/// Begins a child window that the D-pad crosses into with no button to press. End it with ImGui::EndChild.
void begin_list(const char* id, ImVec2 size = {0, 0}, ImGuiWindowFlags flags = 0);

/// The same below a heading. In a panel as short as a phone's, the heading scrolls away with the list.
template <class Heading>
void begin_list_under(const char* id, Heading draw_heading) {
    const bool is_cramped = ImGui::GetContentRegionAvail().y < 9 * ImGui::GetFrameHeightWithSpacing();
    if (!is_cramped) {
        draw_heading();
    }
    begin_list(id);
    if (is_cramped) {
        draw_heading();
    }
}

/// Call it after each item that can take the focus. It scrolls the neighbours of a newly focused one into view;
/// otherwise ImGui would find the widgets outside the list nearer, and leave the list before its end.
void reveal_neighbours();

}  // namespace likeness::detail
