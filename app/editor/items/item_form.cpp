#include "editor/items/item_form.hpp"

#include "core/support/errors.hpp"
#include "core/support/text.hpp"
#include "widgets.hpp"

#include <algorithm>

namespace likeness::app {
using namespace detail;

ItemForm::ItemForm(Request request, const Appearance& body) : request_(std::move(request)) {
    for (const PartSlot& slot : body.part_slots()) {
        const auto has_meshes = [](const PartChoice& choice) { return !choice.nodes.empty(); };
        if (slot.name == request_.part) {
            joined_ = parts_.size();
        } else if (std::ranges::none_of(slot.choices, has_meshes)) {
            continue;
        }
        parts_.push_back({slot.name, slot.label});
    }
    (joined_ ? request_.name : request_.part).copy(new_name_.data(), new_name_.size() - 1);
}

void ItemForm::draw_parts() {
    constexpr std::size_t most_rows = 8;
    plain_text("Which part does it join? A character wears one choice of each part at a time.");
    if (!parts_.empty()) {
        const auto rows = static_cast<float>(std::min(parts_.size(), most_rows));
        ImGui::BeginChild("parts", {0, rows * ImGui::GetFrameHeightWithSpacing() - ImGui::GetStyle().ItemSpacing.y},
                          false, ImGuiWindowFlags_NavFlattened);
        for (std::size_t index = 0; index < parts_.size(); ++index) {
            const IdScope scope(parts_[index].name);
            if (ImGui::RadioButton("##part", joined_ == index)) {
                joined_ = index;
            }
            if (joined_ == index && ImGui::IsWindowAppearing()) {
                ImGui::SetScrollHereY();
            }
            ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
            plain_text(parts_[index].label);
            if (ImGui::IsItemClicked()) {
                joined_ = index;
            }
        }
        ImGui::EndChild();
    }
    const bool picked = ImGui::RadioButton("A new part:", !joined_);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##name", "Its name, such as hat", new_name_.data(), new_name_.size(),
                             ImGuiInputTextFlags_AutoSelectAll);
    if (picked || ImGui::IsItemActivated()) {
        joined_.reset();
    }
}

std::optional<Action> ItemForm::draw() {
    if (!begin_dialog("Add an item", 28)) {
        return std::nullopt;
    }
    plain_text(request_.file_name, ImGuiCol_TextDisabled);
    std::string part;
    if (request_.part.empty()) {
        plain_text("This add-on says for itself where it goes.");
    } else {
        draw_parts();
        part = joined_ ? parts_[*joined_].name : std::string(trim(new_name_.data()));
    }
    ImGui::Spacing();
    const float width = 5 * ImGui::GetFontSize();
    const bool answered = request_.part.empty() || !part.empty();
    std::optional<Action> outcome;
    ImGui::BeginDisabled(!answered);
    if (text_button("add", "Add", true, width) || (answered && pressed(ImGuiKey_Enter))) {
        outcome = [add = request_.add, part] { add(part); };
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (text_button("open", "Open it as a model")) {
        outcome = request_.open_as_model;
    }
    ImGui::SameLine();
    if (text_button("cancel", "Cancel", false, width) || pressed(ImGuiKey_Escape)) {
        outcome = Action();
    }
    return end_dialog(outcome);
}

}  // namespace likeness::app
