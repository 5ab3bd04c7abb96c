#include "editor/layout.hpp"

#include "widgets.hpp"

#include <cmath>

namespace likeness::app {
using namespace detail;

bool is_upright() {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    return display.y > display.x && display.x < 40 * ImGui::GetFontSize();
}

void next_column(float gap) {
    if (!is_upright()) {
        ImGui::SameLine(0, gap);
    }
}

void begin_fixed(const char* name, ImVec2 corner, ImVec2 size, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::Begin(
        name, nullptr,
        ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse | flags);
    ImGui::PopStyleVar();
}

void draw_progress(const std::string& name, const char* step, std::optional<float> done) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float width = std::min(20 * ImGui::GetFontSize(), 0.8F * display.x);
    ImGui::SetNextWindowPos({display.x / 2, display.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::Begin("loading", nullptr,
                 ImGuiWindowFlags_Tooltip | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                     ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::Text(done ? "Making %s" : "Opening %s", name.c_str());
    ImGui::TextDisabled("%s", step);
    ImGui::Dummy({width, ImGui::GetFontSize() / 3});
    const ImVec2 low = ImGui::GetItemRectMin();
    const float start = done ? 0 : width * 0.35F * (1 - static_cast<float>(std::cos(ImGui::GetTime() * 3)));
    ImGui::GetWindowDrawList()->AddRectFilled(low, ImGui::GetItemRectMax(), ImGui::GetColorU32(ImGuiCol_FrameBg),
                                              3);
    ImGui::GetWindowDrawList()->AddRectFilled(
        {low.x + start, low.y}, {low.x + start + width * done.value_or(0.3F), ImGui::GetItemRectMax().y},
        ImGui::GetColorU32(ImGuiCol_SliderGrab), 3);
    ImGui::End();
}

void draw_hint(std::string_view hint) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::GetBackgroundDrawList()->AddText(
        {std::floor((display.x - text_width(hint)) / 2), std::floor(display.y / 2)},
        ImGui::GetColorU32(ImGuiCol_TextDisabled), hint.data(), hint.data() + hint.size());
}

}  // namespace likeness::app
