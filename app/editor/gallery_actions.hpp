#pragma once

#include "editor/variation_sheet.hpp"
#include "editor/workspace.hpp"

namespace likeness::app {

/// What can be done with the gallery's looks, beside wearing them. It needs a document, and throws Refusal.
class GalleryActions {
public:
    GalleryActions(Window& window, DialogQueue& dialogs, StatusBar& status, Workspace& workspace);

    /// These two return what was chosen, to be run once the gallery is drawn; or an empty action.
    [[nodiscard]] Action draw_menu(const GalleryEntry& entry);
    [[nodiscard]] Action draw_buttons();

    /// Of the character in hand.
    void show_more_like_this();
    /// The first parent is that entry, or else the character in hand.
    void show_children(std::optional<std::size_t> entry = {});

private:
    [[nodiscard]] Appearance look_of(const Preset& preset) const;
    void show_more_like(const std::string& name, const Appearance& look);
    void show_sheet(VariationSheet::Request request);
    void ask_for_name(const std::filesystem::path& file, const Preset& preset);
    void ask_to_delete(const std::filesystem::path& file, const std::string& name);
    void announce(std::string change);

    Window* window_;
    DialogQueue* dialogs_;
    StatusBar* status_;
    Workspace* workspace_;
    VariationSettings settings_;
};

}  // namespace likeness::app
