#include "panel_state.hpp"

#include <algorithm>
#include <cmath>

namespace likeness::detail {
namespace {

/// A caption with reset and lock buttons. Returns true if reset was pressed.
bool draw_heading(PanelFrame& frame, const std::string& name, const std::string& label, bool changed) {
    const float line = ImGui::GetTextLineHeight();
    const float width = ImGui::GetContentRegionAvail().x - 2 * line;
    draw_text(ImGui::GetCursorScreenPos(), frame.text(label), ImGui::GetColorU32(ImGuiCol_Text), width);
    ImGui::Dummy({width + (changed ? 0 : line), line});
    ImGui::SameLine(0, 0);
    const bool reset = changed && icon_button("reset", Icon::reset, frame.text("Reset"), true, line);
    ImGui::SameLine(0, 0);
    frame.lock_button(name);
    return reset;
}

void draw_part(PanelFrame& frame, const PartSlot& slot) {
    const IdScope scope(slot.name);
    const std::string& chosen = (*frame.editor.appearance().part(slot.name))->name;
    const auto choose = [&](const std::string& choice) {
        frame.edit(slot.name, [&] { return frame.editor.set_part(slot.name, choice); });
    };
    if (draw_heading(frame, slot.name, slot.label, chosen != slot.default_choice)) {
        choose(slot.default_choice);
    }
    ImGui::BeginDisabled(frame.editor.locks().contains(slot.name));
    for (const PartChoice& choice : slot.choices) {
        const IdScope choice_scope(choice.name);
        std::string& caption = frame.state.caption = choice.name;
        std::replace(caption.begin(), caption.end(), '_', ' ');
        caption[0] =
            caption[0] >= 'a' && caption[0] <= 'z' ? static_cast<char>(caption[0] - 'a' + 'A') : caption[0];
        if (&choice != slot.choices.data()) {
            flow(button_width(frame.text(caption)));
        }
        if (text_button("choice", frame.text(caption), choice.name == chosen)) {
            choose(choice.name);
        }
    }
    ImGui::EndDisabled();
    ImGui::Spacing();
}

bool draw_swatch(Color color, bool selected, float size) {
    const bool pressed = ImGui::Button("##swatch", {size, size});
    const ImVec2 low = ImGui::GetItemRectMin();
    const auto fill = [&](float inset, ImU32 paint) {
        ImGui::GetWindowDrawList()->AddRectFilled({low.x + inset, low.y + inset},
                                                  {low.x + size - inset, low.y + size - inset}, paint,
                                                  ImGui::GetStyle().FrameRounding);
    };
    if (selected) {
        fill(0, ImGui::GetColorU32(ImGuiCol_Text));
    }
    fill(selected || ImGui::IsItemHovered() ? std::ceil(size / 12) : 1,
         ImGui::GetColorU32(IM_COL32(color.red, color.green, color.blue, 255)));
    return pressed;
}

std::optional<Color> draw_picker(Color color) {
    std::array channels{static_cast<float>(color.red) / 255, static_cast<float>(color.green) / 255,
                        static_cast<float>(color.blue) / 255};
    if (!ImGui::BeginPopup("picker")) {
        return std::nullopt;
    }
    ImGui::SetNextItemWidth(14 * ImGui::GetFontSize());
    const bool changed = ImGui::ColorPicker3(
        "##picker", channels.data(),
        ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview | ImGuiColorEditFlags_DisplayHex);
    ImGui::EndPopup();
    const auto byte = [&](std::size_t i) { return static_cast<std::uint8_t>(std::lround(channels[i] * 255)); };
    return changed ? std::optional(Color{byte(0), byte(1), byte(2)}) : std::nullopt;
}

void draw_color(PanelFrame& frame, const ColorSlot& slot) {
    const IdScope scope(slot.name);
    ImGui::PushID("colour");
    const Color current = frame.editor.appearance().color(slot.name).value_or(Color{});
    std::optional<Color> wanted = draw_heading(frame, slot.name, slot.label, slot.default_color != current)
                                      ? slot.default_color
                                      : std::nullopt;
    ImGui::BeginDisabled(frame.editor.locks().contains(slot.name));
    const float size = ImGui::GetFrameHeight();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(2, 2));
    for (std::size_t i = 0; i < slot.palette.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        wanted = draw_swatch(slot.palette[i], slot.palette[i] == current, size) ? slot.palette[i] : wanted;
        ImGui::PopID();
        flow(size);
    }
    const bool custom = std::find(slot.palette.begin(), slot.palette.end(), current) == slot.palette.end();
    if (custom ? draw_swatch(current, !slot.palette.empty(), size) : text_button("custom", "+", false, size)) {
        ImGui::OpenPopup("picker");
    }
    ImGui::PopStyleVar();
    tooltip(frame.text("Pick any colour"));
    ImGui::EndDisabled();
    if (const auto picked = draw_picker(current)) {
        wanted = picked;
    }
    if (wanted) {
        frame.edit(slot.name, [&] { return frame.editor.pick_color(slot.name, *wanted); });
    }
    ImGui::PopID();
    ImGui::Spacing();
}

}  // namespace

void draw_style_tab(PanelFrame& frame) {
    const Appearance& appearance = frame.editor.appearance();
    ImGui::BeginChild("style");
    for (const PartSlot& slot : appearance.part_slots()) {
        draw_part(frame, slot);
    }
    for (const ColorSlot& slot : appearance.color_slots()) {
        if (!slot.hidden) {
            draw_color(frame, slot);
        }
    }
    if (appearance.part_slots().empty() && appearance.color_slots().empty()) {
        plain_text(frame.text("This model has no colours or parts."), ImGuiCol_TextDisabled);
    }
    ImGui::EndChild();
}

}  // namespace likeness::detail
