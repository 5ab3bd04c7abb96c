#pragma once

#include "editor/workspace.hpp"

namespace likeness::app {

/// Saves what the view shows as a PNG, after a dialog that previews its light, backdrop and size. Throws Refusal.
class PictureSaver {
public:
    PictureSaver(DialogQueue& dialogs, StatusBar& status, Workspace& workspace)
        : dialogs_(&dialogs), status_(&status), workspace_(&workspace) {}

    /// Needs a document.
    void start();

private:
    struct Settings {
        Light light = Light::studio;
        Color backdrop = default_backdrop;
        bool transparent = false;
        glm::ivec2 size{1200, 1600};
        bool operator==(const Settings&) const = default;
    };

    [[nodiscard]] Pixels take(Renderer& renderer, glm::ivec2 size) const;
    void draw_preview(float side);
    void draw_backdrop();
    void draw_size(float width);
    [[nodiscard]] std::optional<Action> draw_form();
    void ask_for_name();
    void write(const std::filesystem::path& path);

    DialogQueue* dialogs_;
    StatusBar* status_;
    Workspace* workspace_;
    Settings settings_;  // Kept from one picture to the next.
    std::optional<Settings> previewed_;
    Renderer preview_renderer_;
    GlTexture preview_;
    std::filesystem::path last_folder_;
};

}  // namespace likeness::app
