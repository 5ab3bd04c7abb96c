#pragma once

#include "editor/dialogs.hpp"
#include "platform/keyboard.hpp"

#include <span>

namespace likeness::app {

struct MenuItem {
    std::string label;                // Empty for a separator.
    std::vector<KeyPress> shortcuts;  // The menu shows the first.
    Action action;
    std::function<bool()> enabled;  // Empty means whenever a model is open.
    std::function<bool()> checked;
    std::function<std::vector<MenuItem>()> submenu;
    bool is_offered = true;  // Some are only for the desktop, or only for a browser.
};

struct Menu {
    const char* title;
    std::vector<MenuItem> items;
    bool works_while_typing = false;  // Otherwise a text field keeps the letters, and its own undo and clipboard.
};

/// Draws menus and matches their shortcuts. It runs nothing, but returns what was chosen, or an empty action.
class MenuBar {
public:
    MenuBar(std::vector<Menu> menus, Fonts& fonts) : menus_(std::move(menus)), fonts_(&fonts) {}

    /// `notice` goes at the right end.
    [[nodiscard]] Action draw(bool model_open, const char* notice) const;
    [[nodiscard]] Action action_for(const KeyPress& press, bool model_open) const;

private:
    [[nodiscard]] Action draw_submenu(const MenuItem& item) const;

    std::vector<Menu> menus_;
    Fonts* fonts_;
};

}  // namespace likeness::app
