#pragma once

#include <imgui.h>

#include <filesystem>

namespace game {

/// The panel takes all of its colours and sizes from ImGui's style. Returns the font for titles.
inline ImFont* apply_theme(const std::filesystem::path& font_file) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {16, 12};
    style.FramePadding = {14, 5};
    style.ItemSpacing = {8, 7};
    style.WindowRounding = style.PopupRounding = 18;
    style.FrameRounding = style.GrabRounding = style.ScrollbarRounding = 12;
    style.WindowBorderSize = style.PopupBorderSize = 3;
    style.ScrollbarSize = 10;
    const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImU32 color) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
        }
    };
    paint({ImGuiCol_WindowBg, ImGuiCol_PopupBg}, IM_COL32(255, 247, 228, 255));
    paint({ImGuiCol_Text}, IM_COL32(74, 46, 28, 255));
    paint({ImGuiCol_TextDisabled}, IM_COL32(140, 112, 88, 255));
    paint({ImGuiCol_Border, ImGuiCol_ScrollbarGrab, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive},
          IM_COL32(196, 146, 88, 255));
    paint({ImGuiCol_FrameBg, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive}, IM_COL32(243, 230, 202, 255));
    paint({ImGuiCol_Button, ImGuiCol_Header}, IM_COL32(244, 221, 174, 255));
    paint({ImGuiCol_ButtonHovered}, IM_COL32(252, 208, 130, 255));
    paint({ImGuiCol_ButtonActive}, IM_COL32(255, 178, 66, 255));
    paint({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}, IM_COL32(236, 128, 40, 255));
    paint({ImGuiCol_NavHighlight}, IM_COL32(24, 140, 132, 255));
    paint({ImGuiCol_PlotHistogram}, IM_COL32(168, 56, 36, 255));  // The panel's notices and padlocks.
    paint({ImGuiCol_ScrollbarBg}, IM_COL32(0, 0, 0, 0));
    paint({ImGuiCol_ModalWindowDimBg}, IM_COL32(40, 24, 12, 110));

    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    if (std::error_code ignored; !std::filesystem::is_regular_file(font_file, ignored)) {
        return fonts.AddFontDefault();
    }
    ImFontConfig config;
    config.RasterizerMultiply = 1.5F;
    fonts.AddFontFromFileTTF(font_file.string().c_str(), 20, &config);
    return fonts.AddFontFromFileTTF(font_file.string().c_str(), 32, &config);
}

}  // namespace game
