#include "editor/menu_bar.hpp"

#include "editor/layout.hpp"
#include "widgets.hpp"

#include <algorithm>

namespace likeness::app {
using namespace detail;

namespace {

bool is_enabled(const MenuItem& item, bool model_open) {
    return item.is_offered && (item.enabled ? item.enabled() : model_open);
}

bool draw_menu_item(const MenuItem& item, bool model_open) {
    const std::string shortcut = item.shortcuts.empty() || is_upright() ? "" : to_text(item.shortcuts.front());
    return ImGui::MenuItem(item.label.c_str(), shortcut.c_str(), item.checked && item.checked(),
                           is_enabled(item, model_open));
}

}  // namespace

/// Its labels come from files, so they are drawn apart from ImGui's, which give "##" a meaning.
Action MenuBar::draw_submenu(const MenuItem& item) const {
    const std::vector<MenuItem> entries = item.submenu();
    if (!ImGui::BeginMenu(item.label.c_str(), !entries.empty())) {
        return {};
    }
    Action chosen;
    for (const MenuItem& entry : entries) {
        const IdScope scope(entry.label);
        const ImVec2 at = ImGui::GetCursorScreenPos();
        fonts_->require(entry.label);
        if (ImGui::Selectable("##entry", false, 0, {text_width(entry.label), 0})) {
            chosen = entry.action;
        }
        draw_text(at, entry.label, ImGui::GetColorU32(ImGuiCol_Text), text_width(entry.label));
    }
    ImGui::EndMenu();
    return chosen;
}

Action MenuBar::draw(bool model_open, const char* notice) const {
    if (!ImGui::BeginMainMenuBar()) {
        return {};
    }
    Action chosen;
    for (const Menu& menu : menus_) {
        if (!ImGui::BeginMenu(menu.title)) {
            continue;
        }
        // Rows as tall as buttons, for fingers.
        const ImGuiStyle& style = ImGui::GetStyle();
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing,
                            {style.ItemSpacing.x, is_upright() ? 2 * style.FramePadding.y : style.ItemSpacing.y});
        for (const MenuItem& item : menu.items) {
            if (!item.is_offered) {
                continue;
            }
            if (item.label.empty()) {
                ImGui::Separator();
            } else if (item.submenu) {
                if (Action action = draw_submenu(item)) {
                    chosen = std::move(action);
                }
            } else if (draw_menu_item(item, model_open)) {
                chosen = item.action;
            }
        }
        ImGui::PopStyleVar();
        ImGui::EndMenu();
    }
    ImGui::SetCursorPosX(ImGui::GetWindowWidth() - text_width(notice) - ImGui::GetStyle().WindowPadding.x);
    ImGui::TextColored(ImGui::GetStyleColorVec4(ImGuiCol_PlotHistogram), "%s", notice);
    ImGui::EndMainMenuBar();
    return chosen;
}

Action MenuBar::action_for(const KeyPress& press, bool model_open) const {
    for (const Menu& menu : menus_) {
        if (ImGui::GetIO().WantTextInput && !menu.works_while_typing) {
            continue;
        }
        for (const MenuItem& item : menu.items) {
            const bool matches =
                std::find(item.shortcuts.begin(), item.shortcuts.end(), press) != item.shortcuts.end();
            if (matches && is_enabled(item, model_open)) {
                return item.action;
            }
        }
    }
    return {};
}

}  // namespace likeness::app
