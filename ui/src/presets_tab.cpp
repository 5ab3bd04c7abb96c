#include <likeness/preset/share_code.hpp>

#include "panel_state.hpp"

#include <algorithm>
#include <cmath>

namespace likeness::detail {
namespace {

void apply(PanelFrame& frame, const Result<Preset>& preset) {
    Appearance next = frame.editor.appearance();
    const auto report = preset.and_then([&](const Preset& read) { return apply_preset(read, next); });
    frame.edit({}, [&] { return report.map([&](const PresetReport& /*report*/) { frame.editor.replace(next); }); });
    frame.events.new_character = report.has_value();
    if (report && !report->warnings.empty()) {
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
        apply(frame, parse_share_code(code == nullptr ? "" : code, frame.editor.appearance()));
    }
}

void draw_saving(PanelFrame& frame) {
    auto& name = frame.state.preset_name;
    const std::string_view label = frame.text("Add to gallery");
    text_field("##name", frame.text("Name this look"), name.data(), name.size(),
               ImGui::GetContentRegionAvail().x - button_width(label) - ImGui::GetStyle().ItemSpacing.x);
    ImGui::SameLine();
    ImGui::BeginDisabled(name[0] == '\0');
    if (text_button("save", label)) {
        Preset preset = capture_preset(frame.editor.appearance());
        preset.name = name.data();
        frame.state.options.save_preset(preset);
    }
    ImGui::EndDisabled();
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

bool draw_card(const GalleryEntry& entry, bool selected, float width) {
    const float inset = std::floor(ImGui::GetFontSize() / 6);
    const float picture = entry.thumbnail == ImTextureID{} ? inset : width;
    ImGui::PushStyleColor(ImGuiCol_Button,
                          ImGui::GetStyleColorVec4(selected ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    const bool pressed = ImGui::Button("##card", {width, picture + ImGui::GetTextLineHeight() + inset});
    ImGui::PopStyleColor();
    const ImVec2 low = ImGui::GetItemRectMin();
    if (entry.thumbnail != ImTextureID{}) {
        ImGui::GetWindowDrawList()->AddImageRounded(entry.thumbnail, {low.x + inset, low.y + inset},
                                                    {low.x + width - inset, low.y + width - inset}, {0, 0}, {1, 1},
                                                    IM_COL32_WHITE, ImGui::GetStyle().FrameRounding);
    }
    const std::string& name = entry.preset.name;
    if (!draw_text({low.x + std::max(inset, (width - text_width(name)) / 2), low.y + picture}, name,
                   ImGui::GetColorU32(ImGuiCol_Text), width - 2 * inset)) {
        tooltip(name);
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
        const bool pressed = draw_card(frame.gallery[i], in_mix, width);
        if (in_mix) {
            ImGui::SetNextItemWidth(width);
            remix |= ImGui::SliderFloat("##share", &share->second, 0, 1, "%.2f", ImGuiSliderFlags_NoInput);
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
    draw_sharing(frame);
    if (state.options.save_preset) {
        draw_saving(frame);
    }
    if (frame.gallery.size() > 1) {
        check_box("mix", frame.text("Mix: pick two or more"), state.mixing);
    }
    std::erase_if(state.mix_shares,
                  [&](const auto& share) { return !state.mixing || share.first >= frame.gallery.size(); });
    ImGui::BeginChild("gallery");
    draw_gallery(frame);
    if (frame.gallery.empty()) {
        plain_text(frame.text("There are no presets for this model yet."), ImGuiCol_TextDisabled);
    }
    ImGui::EndChild();
}

}  // namespace likeness::detail
