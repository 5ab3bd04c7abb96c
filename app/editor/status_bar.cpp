#include "editor/status_bar.hpp"

#include <likeness/core/measure.hpp>

#include "console.hpp"
#include "core/names/describe.hpp"
#include "core/support/text.hpp"
#include "editor/layout.hpp"
#include "widgets.hpp"

#include <chrono>

namespace likeness::app {
using namespace detail;

namespace {

std::string describe_measurements(const Model& model, const Appearance& look, const EffectiveWeights& weights) {
    std::string text;
    for (const Measurement& found : measure(model, look, weights)) {
        text +=
            cat(text.empty() ? "" : "    ", caption_for(found.name), ' ', std::round(found.meters * 100), " cm");
    }
    return text;
}

}  // namespace

void StatusBar::tell(std::string text, std::vector<std::string> warnings) {
    warn(warnings);
    text_ = without_page_folders(std::move(text));
    warnings_ = std::move(warnings);
    window_->fonts().require(text_);
    window_->redraw();
}

void StatusBar::set_text(std::string text) {
    text_ = without_page_folders(std::move(text));
    window_->fonts().require(text_);
}

void StatusBar::add_warnings(std::span<const std::string> warnings) {
    warnings_.insert(warnings_.end(), warnings.begin(), warnings.end());
}

void StatusBar::show_warnings() {
    if (warnings_.empty()) {
        return;
    }
    constexpr std::size_t most_shown = 8;
    std::string text;
    for (const std::string& warning : std::span(warnings_).first(std::min(most_shown, warnings_.size()))) {
        text += cat(text.empty() ? "" : "\n\n", warning);
    }
    if (warnings_.size() > most_shown) {
        text += in_browser ? "\n\nThe rest are in the browser's console." : "\n\nThe rest are in the terminal.";
    }
    dialogs_->ask({"Warnings", text, {{"OK", {}}}});
}

/// Measuring morphs whole meshes, so it is done on another thread, for the latest look whenever the last is done.
void StatusBar::update_measurements(const Document& document) {
    if (measuring_.can_take()) {
        measurements_ = measuring_.take();
    }
    if (!measuring_.is_running() &&
        std::exchange(measured_revision_, document.editor.revision()) != document.editor.revision()) {
        const Subject subject = document.subject();
        measuring_.start(describe_measurements, subject.model, subject.appearance, subject.weights);
    }
    if (measuring_.is_running()) {
        window_->redraw();
    }
}

void StatusBar::draw(const Document& document, ImVec2 corner, float width) {
    update_measurements(document);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetStyleColorVec4(ImGuiCol_MenuBarBg));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(ImGui::GetStyle().WindowPadding.x, 0));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, ImVec2(1, 1));
    begin_fixed("status", corner, {width, ImGui::GetFrameHeight()}, ImGuiWindowFlags_NoFocusOnAppearing);
    if (!warnings_.empty()) {
        ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_PlotHistogram));
        if (ImGui::Button(cat(warnings_.size(), warnings_.size() == 1 ? " warning" : " warnings").c_str())) {
            show_warnings();
        }
        ImGui::PopStyleColor();
        ImGui::SameLine();
    }
    const ImVec2 at{ImGui::GetCursorScreenPos().x, corner.y + ImGui::GetStyle().FramePadding.y};
    const float room = ImGui::GetContentRegionAvail().x;
    const float right = is_upright() ? 0 : std::min(text_width(measurements_), room / 2);
    const char* hint = window_->is_worked_by_touch()
                           ? "Drag to shape or turn. Pinch to zoom."
                           : "Drag the character to shape it. Drag the backdrop to turn, and scroll to zoom.";
    const bool is_waiting = !document.can_show(document.editor.shown());
    const std::string text = is_waiting ? "Downloading what this look wears..." : text_;
    draw_text(at, text.empty() ? hint : text,
              ImGui::GetColorU32(text.empty() ? ImGuiCol_TextDisabled : ImGuiCol_Text),
              room - right - ImGui::GetFontSize());
    if (right > 0) {
        draw_text({at.x + room - right, at.y}, measurements_, ImGui::GetColorU32(ImGuiCol_TextDisabled), right);
    }
    ImGui::End();
    ImGui::PopStyleVar(2);
    ImGui::PopStyleColor();
}

}  // namespace likeness::app
