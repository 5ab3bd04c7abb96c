#pragma once

#include "editor/model_loader.hpp"
#include "editor/recovery.hpp"

namespace likeness::app {

/// Opening and saving, with the questions that keep them from losing work. Throws Refusal.
class FileActions {
public:
    struct Parts {
        DialogQueue& dialogs;
        StatusBar& status;
        Workspace& workspace;
        ModelLoader& loader;
        RecentFiles& recent;
        RecoveryCopy& recovery;
    };

    FileActions(const Parts& parts, bool allow_outside_files)
        : parts_(parts), allow_outside_files_(allow_outside_files) {}

    /// A model or a look.
    void open(const std::filesystem::path& path);
    /// Either of those, or motion for the open character.
    void drop(const std::filesystem::path& path);
    void open_bundled_character();
    void browse_for_model();
    void offer_recovery();
    /// Runs the action now, or once the user has saved or discarded their changes.
    void unless_unsaved(const Action& action);

    // These need a document.

    void new_character();
    void browse_for_preset();
    void browse_for_motion();
    /// Asks for a name if there is none yet.
    void save(const Action& then = {});
    void save_as(const Action& then = {});
    void add_to_gallery(const std::string& name);

private:
    [[nodiscard]] Document& document() const { return *parts_.workspace.document(); }
    void open_preset(const std::filesystem::path& path);
    void save_to(const std::filesystem::path& path, const Action& then);

    Parts parts_;
    bool allow_outside_files_;
};

}  // namespace likeness::app
