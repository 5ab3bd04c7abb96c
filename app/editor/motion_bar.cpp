#include "editor/motion_bar.hpp"

#include "core/support/quoting.hpp"
#include "core/support/text.hpp"
#include "widgets.hpp"

#include <algorithm>
#include <cmath>

namespace likeness::app {
using namespace detail;

namespace {

constexpr std::size_t clips_worth_a_search = 20;  // More than the picker shows at once.

std::string label_of(const Playlist::Entry& entry) {
    std::string label = printable(entry.name);
    if (!label.empty() && label[0] >= 'a' && label[0] <= 'z') {
        label[0] = static_cast<char>(label[0] - 'a' + 'A');
    }
    return label;
}

std::optional<std::size_t> draw_clip_list(const Animator& animator, std::string_view search) {
    const auto entries = animator.playlist().entries();
    std::optional<std::size_t> picked;
    const std::string* group = nullptr;
    for (std::size_t index = 0; index < entries.size(); ++index) {
        if (!search.empty() && !matches_search(search, {entries[index].name, entries[index].group})) {
            continue;
        }
        if (group == nullptr && !search.empty() && pressed(ImGuiKey_Enter)) {
            picked = index;
            ImGui::CloseCurrentPopup();
        }
        if (group == nullptr || entries[index].group != *group) {
            if (group != nullptr) {
                ImGui::Separator();
            }
            group = &entries[index].group;
            ImGui::TextDisabled("%s", printable(*group).c_str());
        }
        const std::string label = label_of(entries[index]);
        const ImVec2 at = ImGui::GetCursorScreenPos();
        const float width = std::clamp(text_width(label), ImGui::GetContentRegionAvail().x,
                                       std::max(ImGui::GetContentRegionAvail().x, 18 * ImGui::GetFontSize()));
        ImGui::PushID(static_cast<int>(index));
        if (ImGui::Selectable("##clip", index == animator.chosen(), 0, {width, 0})) {
            picked = index;
        }
        if (index == animator.chosen() && entries.size() < clips_worth_a_search) {
            ImGui::SetItemDefaultFocus();
        }
        ImGui::PopID();
        draw_text(at, label, ImGui::GetColorU32(ImGuiCol_Text), width + 1);
    }
    if (group == nullptr) {
        ImGui::TextDisabled("Nothing matches.");
    }
    return picked;
}

std::optional<std::size_t> draw_picker(const Animator& animator, ClipSearch& search, float width) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    std::optional<std::size_t> picked;
    ImGui::SetNextItemWidth(width);
    if (ImGui::BeginCombo("##clips", "", ImGuiComboFlags_HeightLarge)) {
        if (ImGui::IsWindowAppearing()) {
            search.fill('\0');
        }
        if (animator.playlist().entries().size() >= clips_worth_a_search) {
            if (ImGui::IsWindowAppearing()) {
                ImGui::SetKeyboardFocusHere();
            }
            text_field("##search", "Search", search.data(), search.size(), ImGui::GetContentRegionAvail().x);
        }
        picked = draw_clip_list(animator, search.data());
        ImGui::EndCombo();
    }
    const std::optional<std::size_t> chosen = animator.chosen();
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    draw_text({at.x + padding.x, at.y + padding.y},
              chosen ? label_of(animator.playlist().entries()[*chosen]) : "Choose a clip",
              ImGui::GetColorU32(animator.at_rest() ? ImGuiCol_TextDisabled : ImGuiCol_Text),
              width - ImGui::GetFrameHeight() - padding.x);
    return picked;
}

void draw_timeline(Animator& animator, float width) {
    const float button = button_width("Pause");
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    ImGui::BeginDisabled(animator.length() <= 0);
    if (text_button("play", animator.playing() ? "Pause" : "Play", false, button)) {
        animator.set_playing(!animator.playing());
    }
    ImGui::SameLine(0, gap);
    ImGui::SetNextItemWidth(width - button - gap);
    float time = animator.time();
    if (ImGui::SliderFloat("##time", &time, 0, animator.length(), "", ImGuiSliderFlags_NoInput)) {
        animator.seek(time);
    }
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        ImGui::SetTooltip("%.2f of %.2f s", double{animator.time()}, double{animator.length()});
    }
    ImGui::EndDisabled();
}

void draw_emotions(Animator& animator, float width) {
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    const auto emotions = animator.emotions();
    for (std::size_t index = 0; index < emotions.size(); ++index) {
        if (index % 2 == 1) {
            ImGui::SameLine(0, gap);
        }
        const IdScope scope(emotions[index].name);
        const bool shown = animator.emotion == index;
        if (text_button("emotion", emotions[index].name, shown, std::floor((width - gap) / 2))) {
            animator.emotion = shown ? std::nullopt : std::optional(index);
        }
        tooltip(shown ? "Press again for the look's own face" : "A preview, which is not saved with the look");
    }
}

}  // namespace

bool has_motion_bar(const Animator& animator) {
    return !animator.playlist().entries().empty() || !animator.emotions().empty();
}

Action draw_motion_bar(Animator& animator, ClipSearch& search) {
    const float width = 10 * ImGui::GetFontSize();
    Action action;
    if (!animator.playlist().entries().empty()) {
        if (const std::optional<std::size_t> picked = draw_picker(animator, search, width)) {
            action = [&animator, entry = *picked] { animator.choose(entry); };
        }
        if (animator.chosen()) {
            draw_timeline(animator, width);
            if (bool at_rest = animator.at_rest(); check_box("rest", "Rest pose", at_rest)) {
                action = [&animator, at_rest] { animator.set_at_rest(at_rest); };
            }
        }
    }
    draw_emotions(animator, width);
    return action;
}

}  // namespace likeness::app
