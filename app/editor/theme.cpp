#include "editor/theme.hpp"

#include "platform/locations.hpp"
#include "preset/files/files.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

namespace likeness::app {
namespace {

constexpr float font_pixels = 18;
constexpr unsigned last_latin_1 = 0xFF;

void paint(std::initializer_list<ImGuiCol> parts, unsigned rgb, unsigned alpha = 255) {
    for (const ImGuiCol part : parts) {
        ImGui::GetStyle().Colors[part] =
            ImGui::ColorConvertU32ToFloat4(IM_COL32(rgb >> 16U, (rgb >> 8U) & 255U, rgb & 255U, alpha));
    }
}

}  // namespace

void apply_theme(float scale, bool for_fingers) {
    ImGuiStyle& style = ImGui::GetStyle();
    style = ImGuiStyle();
    style.WindowPadding = {12, 10};
    style.FramePadding = {10, for_fingers ? 9.0F : 5.0F};
    style.ItemSpacing = {8, 7};
    style.ItemInnerSpacing = {7, 5};
    style.ScrollbarSize = 12;
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = 5;
    style.WindowRounding = style.PopupRounding = style.ChildRounding = 8;
    style.DisabledAlpha = 0.45F;
    style.ScaleAllSizes(scale);

    paint({ImGuiCol_Text}, 0xE9ECF1);
    paint({ImGuiCol_TextDisabled}, 0x939CAB);
    paint({ImGuiCol_WindowBg}, 0x22262E);
    paint({ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive}, 0x2A2F39);
    paint({ImGuiCol_MenuBarBg, ImGuiCol_FrameBg}, 0x171A20);
    paint({ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive}, 0x1D222B);
    paint({ImGuiCol_Header}, 0x303642);
    paint({ImGuiCol_Button, ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab}, 0x3A4150);
    paint({ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrabHovered}, 0x4A5366);
    paint({ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrabActive, ImGuiCol_TextSelectedBg},
          0x1F7F96);
    paint({ImGuiCol_SliderGrab, ImGuiCol_CheckMark, ImGuiCol_NavHighlight}, 0x4CC2DC);
    paint({ImGuiCol_SliderGrabActive}, 0xB4EEFA);
    paint({ImGuiCol_PlotHistogram}, 0xF0B95B);
    paint({ImGuiCol_ScrollbarBg}, 0, 0);
    paint({ImGuiCol_ModalWindowDimBg}, 0x0C0E12, 140);
}

void Fonts::require(std::string_view text) {
    for (const char* at = text.data(); at < text.data() + text.size();) {
        unsigned code_point = 0;
        at += std::max(1, ImTextCharFromUtf8(&code_point, at, text.data() + text.size()));
        require(code_point);
    }
}

void Fonts::require(unsigned code_point) {
    if (code_point > last_latin_1 && code_point <= IM_UNICODE_CODEPOINT_MAX) {
        stale_ |= extra_.insert(static_cast<ImWchar>(code_point)).second;
    }
}

void Fonts::rebuild(float scale) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    ImFontGlyphRangesBuilder builder;
    builder.AddRanges(atlas.GetGlyphRangesDefault());
    for (const ImWchar glyph : extra_) {
        builder.AddChar(glyph);
    }
    ranges_.clear();
    builder.BuildRanges(&ranges_);
    const float size = std::round(font_pixels * scale);
    ImFontConfig config;
    // ImGui aborts on a missing file.
    if (const auto own = interface_font(); !own.empty()) {
        config.RasterizerMultiply = 1.2F;
        atlas.AddFontFromFileTTF(detail::to_utf8(own).c_str(), size, &config, ranges_.Data);
    } else {
        atlas.AddFontDefault();
    }
    config.MergeMode = true;
    for (const std::filesystem::path& cjk : cjk_fonts()) {
        if (!extra_.empty() && !cjk.empty()) {
            atlas.AddFontFromFileTTF(detail::to_utf8(cjk).c_str(), size * 0.9F, &config, ranges_.Data);
        }
    }
    stale_ = false;
}

}  // namespace likeness::app
