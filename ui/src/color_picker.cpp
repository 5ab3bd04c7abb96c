#include "panel_state.hpp"

#include <cmath>

namespace likeness::detail {
namespace {

using HueSaturationValue = std::array<float, 3>;

ImVec4 rgb_of_hsv(const HueSaturationValue& hsv) {
    ImVec4 rgb{0, 0, 0, 1};
    ImGui::ColorConvertHSVtoRGB(hsv[0], hsv[1], hsv[2], rgb.x, rgb.y, rgb.z);
    return rgb;
}

Color color_of_rgb(const ImVec4& rgb) {
    const auto level = [](float amount) { return static_cast<std::uint8_t>(std::lround(amount * 255)); };
    return {level(rgb.x), level(rgb.y), level(rgb.z)};
}

/// A track over the colours that it leads to. ImGui's own picker takes only the mouse.
bool draw_channel(HueSaturationValue& hsv, std::size_t channel, std::string_view label) {
    plain_text(label);
    ImGui::PushID(static_cast<int>(channel));
    const bool changed = slider_track(hsv[channel], {.filled = false});
    ImGui::PopID();
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 size = ImGui::GetItemRectSize();
    constexpr int steps = 6;
    const auto paint_at = [&](int step) {
        HueSaturationValue there = channel == 0 ? HueSaturationValue{0, 0.8F, 0.9F} : hsv;
        there[channel] = static_cast<float>(step) / steps;
        return ImGui::GetColorU32(rgb_of_hsv(there));
    };
    const auto x_at = [&](int step) { return low.x + size.x * static_cast<float>(step) / steps; };
    for (int step = 0; step < steps; ++step) {
        ImGui::GetWindowDrawList()->AddRectFilledMultiColor({x_at(step), low.y + size.y * 0.3F},
                                                            {x_at(step + 1), low.y + size.y * 0.7F}, paint_at(step),
                                                            paint_at(step + 1), paint_at(step + 1), paint_at(step));
    }
    return changed;
}

}  // namespace

std::optional<Color> draw_color_picker(PanelFrame& frame, const char* popup, Color color) {
    // Over the panel, and so never over the character.
    const ImVec2 middle{ImGui::GetWindowPos().x + ImGui::GetWindowWidth() / 2,
                        ImGui::GetMainViewport()->GetCenter().y};
    ImGui::SetNextWindowPos(middle, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({14 * ImGui::GetFontSize(), 0});
    if (!ImGui::BeginPopup(popup)) {
        return std::nullopt;
    }
    std::array rgb{static_cast<float>(color.red) / 255, static_cast<float>(color.green) / 255,
                   static_cast<float>(color.blue) / 255};
    HueSaturationValue& hsv = frame.state.picked_hsv;
    if (color_of_rgb(rgb_of_hsv(hsv)) != color) {
        ImGui::ColorConvertRGBtoHSV(rgb[0], rgb[1], rgb[2], hsv[0], hsv[1], hsv[2]);
    }
    bool moved = draw_channel(hsv, 0, frame.text("Hue"));
    moved |= draw_channel(hsv, 1, frame.text("Saturation"));
    moved |= draw_channel(hsv, 2, frame.text("Brightness"));
    std::optional<Color> picked = moved ? std::optional(color_of_rgb(rgb_of_hsv(hsv))) : std::nullopt;
    if (frame.tools().numbers) {
        ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
        if (ImGui::ColorPicker3("##picker", rgb.data(),
                                ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
                                    ImGuiColorEditFlags_DisplayHex)) {
            picked = color_of_rgb({rgb[0], rgb[1], rgb[2], 1});
        }
    }
    ImGui::EndPopup();
    return picked;
}

}  // namespace likeness::detail
