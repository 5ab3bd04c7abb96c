#pragma once

#include "editor/model_loader.hpp"

namespace likeness::app {

/// Makes decals of pictures, and keeps them among the user's add-ons. Throws Refusal.
class DecalFiles {
public:
    DecalFiles(DialogQueue& dialogs, StatusBar& status, Workspace& workspace, ModelLoader& loader)
        : dialogs_(&dialogs), status_(&status), workspace_(&workspace), loader_(&loader) {}

    [[nodiscard]] static bool is_picture(const std::filesystem::path& path);
    /// Puts it on the character under a point of the window, or else near the middle of the view.
    void add(const std::filesystem::path& picture, std::optional<glm::vec2> point = {});
    void browse();

private:
    DialogQueue* dialogs_;
    StatusBar* status_;
    Workspace* workspace_;
    ModelLoader* loader_;
    std::filesystem::path last_picture_;
};

}  // namespace likeness::app
