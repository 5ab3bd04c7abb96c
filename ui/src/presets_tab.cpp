#include <likeness/preset/share_code.hpp>

#include "panel_state.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace likeness::detail {
namespace {

void apply(PanelFrame& frame, const Result<Preset>& preset) {
    Appearance next = frame.editor.appearance();
    const auto report = preset.and_then([&](const Preset& read) { return apply_preset(read, next); });
    frame.edit({}, [&] { return report.map([&](const PresetReport& /*report*/) { frame.editor.replace(next); }); });
    frame.events.new_character = report.has_value();
    if (frame.obey_rules()) {
        frame.state.notice = "Some of that look is not available, and was changed.";
    } else if (report && !report->warnings.empty()) {
        frame.state.notice = report->warnings.front();
    }
}

void draw_sharing(PanelFrame& frame) {
    const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    if (text_button("copy", frame.text("Copy share code"), false, half)) {
        const auto code = make_short_code(frame.editor.appearance());
        frame.state.notice = code ? "The code is on the clipboard." : code.error().message;
        if (code) {
            ImGui::SetClipboardText(code->c_str());
        }
    }
    ImGui::SameLine();
    if (text_button("paste", frame.text("Paste share code"), false, half)) {
        const char* code = ImGui::GetClipboardText();
        // A browser gives empty text while it asks the user, and the host pastes when it has the answer.
        if (code == nullptr || code[0] != '\0') {
            apply(frame, parse_share_code(code == nullptr ? "" : code, frame.editor.appearance()));
        }
    }
}

/// For a player with no keyboard.
std::string unused_look_name(const PanelFrame& frame) {
    for (std::size_t number = 1;; ++number) {
        std::string name = std::string(frame.text("Look")) + ' ' + std::to_string(number);
        if (std::ranges::none_of(frame.gallery,
                                 [&](const GalleryEntry& entry) { return entry.preset.name == name; })) {
            return name;
        }
    }
}

void draw_saving(PanelFrame& frame) {
    auto& name = frame.state.preset_name;
    const std::string_view label = frame.text("Add to gallery");
    text_field("##name", frame.text("Name this look"), name.data(), name.size(),
               ImGui::GetContentRegionAvail().x - button_width(label) - ImGui::GetStyle().ItemSpacing.x);
    ImGui::SameLine();
    if (text_button("save", label)) {
        Preset preset = capture_preset(frame.editor.appearance());
        preset.name = name[0] == '\0' ? unused_look_name(frame) : name.data();
        frame.state.options.save_preset(preset);
    }
}

Result<void> apply_mix(PanelFrame& frame) {
    std::vector<Appearance> looks(frame.state.mix_shares.size(), frame.editor.appearance());
    std::vector<MixShare> shares;
    for (const auto& [entry, share] : frame.state.mix_shares) {
        Appearance& look = looks[shares.size()];
        if (const auto applied = apply_preset(frame.gallery[entry].preset, look); !applied) {
            return tl::unexpected(applied.error());
        }
        shares.push_back({&look, share + 1e-6F});  // With every share at zero, they are equal.
    }
    if (shares.empty()) {
        return {};
    }
    return mix(shares).map([&](Appearance look) {
        frame.editor.replace(std::move(look));
        frame.events.new_character = true;
    });
}

/// `reserved` is kept clear at the end of the name's line.
bool draw_card(const GalleryEntry& entry, bool selected, float width, float reserved) {
    const float inset = std::floor(ImGui::GetFontSize() / 6);
    const float picture = entry.thumbnail == ImTextureID{} ? inset : width;
    ImGui::PushStyleColor(ImGuiCol_Button,
                          ImGui::GetStyleColorVec4(selected ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    const bool pressed = ImGui::Button("##card", {width, picture + ImGui::GetTextLineHeight() + inset});
    reveal_neighbours();
    ImGui::PopStyleColor();
    const ImVec2 low = ImGui::GetItemRectMin();
    if (entry.thumbnail != ImTextureID{}) {
        ImGui::GetWindowDrawList()->AddImageRounded(entry.thumbnail, {low.x + inset, low.y + inset},
                                                    {low.x + width - inset, low.y + width - inset}, {0, 0}, {1, 1},
                                                    IM_COL32_WHITE, ImGui::GetStyle().FrameRounding);
    }
    const std::string& name = entry.preset.name;
    const float room = width - 2 * inset - reserved;
    const float indent = std::max(inset, std::min((width - text_width(name)) / 2, inset + room - text_width(name)));
    if (!draw_text({low.x + indent, low.y + picture}, name, ImGui::GetColorU32(ImGuiCol_Text), room)) {
        tooltip(name);
    }
    return pressed;
}

/// With a button for the host's menu at the end of the name's line.
bool draw_card_with_menu(PanelFrame& frame, const GalleryEntry& entry, bool selected, float width) {
    const float line = ImGui::GetTextLineHeight();
    const float inset = std::floor(ImGui::GetFontSize() / 6);
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 at{low.x + width - line - inset, low.y + (entry.thumbnail == ImTextureID{} ? inset : width)};
    // Of two items in one place the first takes the mouse, so the button comes before the card and its sign after.
    ImGui::SetCursorScreenPos(at);
    bool opened = icon_button("menu", Icon::menu, {}, true, line);
    const ImGuiCol ink = ImGui::IsItemHovered() ? ImGuiCol_SliderGrab : ImGuiCol_Text;
    ImGui::SetCursorScreenPos(low);
    const bool pressed = draw_card(entry, selected, width, line);
    opened |= ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right);
    paint_icon(Icon::menu, {at.x + line / 2, at.y + line / 2}, ImGui::GetColorU32(ink));
    if (opened) {
        ImGui::OpenPopup("menu");
    }
    if (ImGui::BeginPopup("menu")) {
        frame.state.options.gallery_menu(entry);
        ImGui::EndPopup();
    }
    return pressed;
}

void draw_gallery(PanelFrame& frame) {
    PanelState& state = frame.state;
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float room = ImGui::GetContentRegionAvail().x + gap;
    const float width = std::floor(room / std::max(1.0F, std::round(room / (7 * ImGui::GetFontSize()))) - gap);
    bool remix = false;
    for (std::size_t i = 0; i < frame.gallery.size(); ++i) {
        if (i > 0) {
            flow(width);
        }
        ImGui::PushID(static_cast<int>(i));
        ImGui::BeginGroup();
        const auto share = state.mix_shares.find(i);
        const bool in_mix = share != state.mix_shares.end();
        const bool pressed = state.options.gallery_menu
                                 ? draw_card_with_menu(frame, frame.gallery[i], in_mix, width)
                                 : draw_card(frame.gallery[i], in_mix, width, 0);
        if (in_mix) {
            ImGui::SetNextItemWidth(width);
            remix |= ImGui::SliderFloat("##share", &share->second, 0, 1, frame.tools().numbers ? "%.2f" : "",
                                        ImGuiSliderFlags_NoInput);
            reveal_neighbours();
        }
        ImGui::EndGroup();
        ImGui::PopID();
        if (pressed && !state.mixing) {
            apply(frame, frame.gallery[i].preset);
            frame.events.opened = &frame.gallery[i];
        } else if (pressed && state.mix_shares.erase(i) == 0) {
            state.mix_shares[i] = 0.5F;
        }
        remix |= pressed && state.mixing;
    }
    if (remix) {
        frame.edit({}, [&] { return apply_mix(frame); });
    }
}

}  // namespace

void draw_presets_tab(PanelFrame& frame) {
    PanelState& state = frame.state;
    frame.events.gallery_visible = true;
    begin_list_under("gallery", [&] {
        if (frame.tools().share_codes) {
            draw_sharing(frame);
        }
        if (state.options.save_preset) {
            draw_saving(frame);
        }
        if (frame.tools().mixing && frame.gallery.size() > 1) {
            check_box("mix", frame.text("Mix: pick two or more"), state.mixing);
        }
    });
    // Shares go by place, which an added or deleted entry shifts.
    if (std::exchange(state.gallery_size, frame.gallery.size()) != frame.gallery.size() || !state.mixing) {
        state.mix_shares.clear();
    }
    draw_gallery(frame);
    if (frame.gallery.empty()) {
        plain_text(frame.text("There are no presets for this model yet."), ImGuiCol_TextDisabled);
    }
    ImGui::EndChild();
}

}  // namespace likeness::detail
