#include "panel_state.hpp"

#include <algorithm>
#include <cmath>

namespace likeness::detail {
namespace {

/// Over the last item.
void paint_swatch(Color color, bool selected, float size) {
    if (!ImGui::IsItemVisible()) {
        return;
    }
    const ImVec2 low = ImGui::GetItemRectMin();
    const auto fill = [&](float inset, ImU32 paint) {
        ImGui::GetWindowDrawList()->AddRectFilled({low.x + inset, low.y + inset},
                                                  {low.x + size - inset, low.y + size - inset}, paint,
                                                  std::max(0.0F, ImGui::GetStyle().FrameRounding - inset / 2));
    };
    const float rim = std::ceil(size / 14);
    if (selected) {
        // The gap keeps the ring apart from a colour that is close to the text's.
        fill(0, ImGui::GetColorU32(ImGuiCol_Text));
        fill(rim, ImGui::GetColorU32(ImGuiCol_PopupBg));
    }
    const float unselected_inset = ImGui::IsItemHovered() ? rim : 1;
    fill(selected ? 2 * rim : unselected_inset,
         ImGui::GetColorU32(IM_COL32(color.red, color.green, color.blue, 255)));
}

bool draw_swatch(Color color, bool selected, float size) {
    const bool pressed = ImGui::Button("##swatch", {size, size});
    reveal_neighbours();
    paint_swatch(color, selected, size);
    return pressed;
}

/// It is one widget whether it shows a colour or a plus, so that the focus comes back to it from the picker.
void draw_free_swatch(PanelFrame& frame, std::span<const Color> palette, Color current) {
    const float size = ImGui::GetFrameHeight();
    const bool in_use = std::ranges::count(palette, current) == 0;
    if (text_button("custom", in_use ? "" : "+", false, size)) {
        ImGui::OpenPopup("picker");
    }
    if (in_use) {
        paint_swatch(current, !palette.empty(), size);
    }
    tooltip(frame.text("Pick any colour"));
}

bool draw_color(PanelFrame& frame, const ColorSlot& slot, std::string_view label) {
    const auto& offers = frame.state.options.offers_color;
    const std::span<const Color> ruled = frame.state.guard.colors(slot);
    if (slot.hidden || ruled.size() == 1 || !frame.is_sought(slot.label, label) || (offers && !offers(slot))) {
        return false;
    }
    const IdScope scope(slot.name);
    ImGui::PushID("colour");
    const Color current = frame.editor.appearance().color(slot.name).value_or(Color{});
    const Color usual = frame.state.guard.defaults().color(slot.name).value_or(Color{});
    std::optional<Color> wanted;
    if (draw_heading(frame, slot.name, label, usual != current)) {
        wanted = usual;
    }
    ImGui::BeginDisabled(frame.editor.locks().contains(slot.name));
    const float size = ImGui::GetFrameHeight();
    const std::span<const Color> palette = ruled.empty() ? std::span(slot.palette) : ruled;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(2, 2));
    for (std::size_t i = 0; i < palette.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        wanted = draw_swatch(palette[i], palette[i] == current, size) ? palette[i] : wanted;
        ImGui::PopID();
        if (ruled.empty() || i + 1 < palette.size()) {
            flow(size);
        }
    }
    if (ruled.empty()) {
        draw_free_swatch(frame, palette, current);
    }
    ImGui::PopStyleVar();
    ImGui::EndDisabled();
    if (const auto picked = draw_color_picker(frame, "picker", current)) {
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
    const bool resettable = changed && frame.tools().row_buttons;
    const float width =
        ImGui::GetContentRegionAvail().x - (frame.tools().locks ? line : 0) - (resettable ? line : 0);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::Dummy({width, line});
    if (ImGui::IsItemVisible()) {
        draw_text(at, frame.text(label), ImGui::GetColorU32(ImGuiCol_Text), width);
    }
    bool reset = false;
    if (resettable) {
        ImGui::SameLine(0, 0);
        reset = icon_button("reset", Icon::reset, frame.text("Reset"), true, line);
    }
    if (frame.tools().locks) {
        ImGui::SameLine(0, 0);
        frame.lock_button(name);
    }
    return reset;
}

void draw_style_tab(PanelFrame& frame) {
    const Appearance& appearance = frame.editor.appearance();
    const auto colors = appearance.color_slots();
    auto& search = frame.state.style_search;
    begin_list_under("style", [&] {
        if (frame.tools().filters) {
            text_field("##search", frame.text("Search"), search.data(), search.size(),
                       ImGui::GetContentRegionAvail().x);
        }
    });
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
