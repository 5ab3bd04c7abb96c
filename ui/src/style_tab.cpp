#include "panel_state.hpp"

#include <algorithm>
#include <cmath>

namespace likeness::detail {
namespace {

bool draw_swatch(Color color, bool selected, float size) {
    const bool pressed = ImGui::Button("##swatch", {size, size});
    if (!ImGui::IsItemVisible()) {
        return pressed;
    }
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

bool draw_color(PanelFrame& frame, const ColorSlot& slot, std::string_view label) {
    const auto& offers = frame.state.options.offers_color;
    if (slot.hidden || !frame.is_sought(slot.label, label) || (offers && !offers(slot))) {
        return false;
    }
    const IdScope scope(slot.name);
    ImGui::PushID("colour");
    const Color current = frame.editor.appearance().color(slot.name).value_or(Color{});
    std::optional<Color> wanted =
        draw_heading(frame, slot.name, label, slot.default_color != current) ? slot.default_color : std::nullopt;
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
        frame.events.focused_color = slot.name;
    }
    ImGui::PopID();
    ImGui::Spacing();
    return true;
}

}  // namespace

bool draw_heading(PanelFrame& frame, std::string_view name, std::string_view label, bool changed) {
    const float line = ImGui::GetTextLineHeight();
    const float width = ImGui::GetContentRegionAvail().x - 2 * line;
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::Dummy({width + (changed ? 0 : line), line});
    if (ImGui::IsItemVisible()) {
        draw_text(at, frame.text(label), ImGui::GetColorU32(ImGuiCol_Text), width);
    }
    ImGui::SameLine(0, 0);
    const bool reset = changed && icon_button("reset", Icon::reset, frame.text("Reset"), true, line);
    ImGui::SameLine(0, 0);
    frame.lock_button(name);
    return reset;
}

void draw_style_tab(PanelFrame& frame) {
    const Appearance& appearance = frame.editor.appearance();
    const auto colors = appearance.color_slots();
    auto& search = frame.state.style_search;
    text_field("##search", frame.text("Search"), search.data(), search.size(), ImGui::GetContentRegionAvail().x);
    ImGui::BeginChild("style");
    bool any = false;
    // The hair's colour belongs under the hairstyles, and not a screen away.
    std::vector<bool> placed(colors.size());
    for (const PartSlot& slot : appearance.part_slots()) {
        if (!draw_part(frame, slot)) {
            continue;
        }
        any = true;
        if (const auto own = std::ranges::find(colors, slot.name, &ColorSlot::name); own != colors.end()) {
            placed[static_cast<std::size_t>(own - colors.begin())] = true;
            draw_color(frame, *own, own->label == slot.label ? std::string_view("Colour") : own->label);
        }
    }
    any |= draw_switches(frame);
    any |= draw_layers(frame);
    for (std::size_t i = 0; i < colors.size(); ++i) {
        any |= !placed[i] && draw_color(frame, colors[i], colors[i].label);
    }
    if (!any) {
        plain_text(frame.text(search[0] == '\0' ? "This model has no colours or parts." : "Nothing matches."),
                   ImGuiCol_TextDisabled);
    }
    ImGui::EndChild();
}

}  // namespace likeness::detail
