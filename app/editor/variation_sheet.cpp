#include "editor/variation_sheet.hpp"

#include "core/support/refusal.hpp"
#include "editor/gallery.hpp"
#include "editor/layout.hpp"
#include "gamepad.hpp"
#include "widgets.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace likeness::app {
using namespace detail;

namespace {

constexpr std::size_t portraits_across = 3;

}  // namespace

void VariationSheet::develop_next() {
    if (developed_ == variation_count || !problem_.empty()) {
        return;
    }
    const auto done = guarded([&] {
        if (looks_.empty()) {
            looks_ = request_.make(request_.seed);
        }
        if (std::ranges::count_if(looks_, request_.can_photograph) == std::ssize(looks_)) {
            request_.photograph(looks_[developed_], view_, pictures_[developed_]);
            ++developed_;
        }
    });
    problem_ = done ? "" : done.error().message;
}

std::optional<std::size_t> VariationSheet::draw_portraits(float side) {
    const float gap = ImGui::GetStyle().ItemInnerSpacing.y;
    std::optional<std::size_t> picked;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(gap, gap));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, ImGui::GetStyleColorVec4(ImGuiCol_SliderGrab));
    ImGui::BeginGroup();
    for (std::size_t index = 0; index < variation_count; ++index) {
        if (index % portraits_across != 0) {
            ImGui::SameLine();
        }
        ImGui::PushID(static_cast<int>(index));
        if (ImGui::Button("##portrait", {side - gap, side - gap}) && index < developed_) {
            picked = index;
        }
        ImGui::PopID();
        if (index < developed_) {
            const ImVec2 low = ImGui::GetItemRectMin();
            const ImVec2 high = ImGui::GetItemRectMax();
            const float rim = std::ceil(gap / 2);
            ImGui::GetWindowDrawList()->AddImageRounded(for_imgui(pictures_[index]), {low.x + rim, low.y + rim},
                                                        {high.x - rim, high.y - rim}, {0, 0}, {1, 1},
                                                        IM_COL32_WHITE, ImGui::GetStyle().FrameRounding);
        }
    }
    ImGui::EndGroup();
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    return picked;
}

bool VariationSheet::draw_controls() {
    const float width = ImGui::GetContentRegionAvail().x;
    bool outdated = request_.draw_settings();
    ImGui::Separator();
    for (const auto& [label, view] : {std::pair("Face", View::face), {"Body", View::front}}) {
        if (view != View::face) {
            ImGui::SameLine();
        }
        if (text_button(label, label, view_ == view, share_of(width, 2))) {
            view_ = view;
            developed_ = 0;
        }
    }
    if (text_button("more", "Nine more", false, width)) {
        ++request_.seed;
        outdated = true;
    }
    if (outdated) {
        looks_.clear();
        developed_ = 0;
        problem_.clear();
    }
    const bool cancelled = text_button("cancel", "Cancel", false, width);
    plain_text(problem_.empty() ? "Pick one. Undo brings back the character you have now." : problem_,
               problem_.empty() ? ImGuiCol_TextDisabled : ImGuiCol_PlotHistogram);
    return cancelled;
}

std::optional<Action> VariationSheet::draw() {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float line = ImGui::GetFontSize();
    const float beside = (is_upright() ? 1.4F : 12) * line;  // The controls, and the dialog's margins.
    const float grid = std::max(6 * line, std::min({32 * line, display.y - 4 * line, 0.95F * display.x - beside}));
    if (!begin_dialog(request_.title, (grid + beside) / line)) {
        return std::nullopt;
    }
    develop_next();
    const std::optional<std::size_t> picked = draw_portraits(std::floor(grid / portraits_across));
    const float height = ImGui::GetItemRectSize().y;
    // The pictures are drawn after this returns, so every outcome keeps them until then.
    std::optional<Action> outcome;
    if (picked) {
        outcome = [self = shared_from_this(), look = looks_[*picked]] { self->request_.use(look); };
    }
    next_column(ImGui::GetStyle().ItemSpacing.x);
    begin_list("controls", {0, is_upright() ? std::min(height, display.y - height - 5 * line) : height});
    const bool cancelled = draw_controls();
    // ImGui has already spent an Escape on closing a list that was open.
    const bool escaped = !std::exchange(list_was_open_, ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId)) &&
                         pressed(ImGuiKey_Escape);
    ImGui::EndChild();
    if (cancelled || escaped) {
        outcome = [self = shared_from_this()] {};
    }
    return end_dialog(outcome);
}

}  // namespace likeness::app
