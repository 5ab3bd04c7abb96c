#pragma once

#include "editor/file_actions.hpp"
#include "editor/items/item.hpp"

namespace likeness::app {

/// Puts the user's clothes, hair and props on the open character, and keeps them among their add-ons. Throws
/// Refusal.
class ItemFiles {
public:
    ItemFiles(DialogQueue& dialogs, StatusBar& status, Workspace& workspace, ModelLoader& loader,
              FileActions& files)
        : dialogs_(&dialogs), status_(&status), workspace_(&workspace), loader_(&loader), files_(&files) {}

    /// True if a dropped file is best taken as an item for the open model.
    [[nodiscard]] bool takes(const std::filesystem::path& path) const;
    /// It waits its turn, since a whole outfit may be dropped at once.
    void add(const std::filesystem::path& path) { waiting_.push_back(path); }
    /// Needs a document.
    void browse();
    /// Needs a document. Asks, and then deletes the items and decals that the user has kept for it.
    void remove_kept();
    /// Asks about the next file, once no dialog is open and nothing is loading. Call it between frames.
    void poll();

private:
    void fit(const std::filesystem::path& path, const LoadedModel& item, const std::string& part);
    void wear(const FittedItem& fitted);
    void offer_to_keep(std::shared_ptr<const FittedItem> fitted, const std::string& name);

    DialogQueue* dialogs_;
    StatusBar* status_;
    Workspace* workspace_;
    ModelLoader* loader_;
    FileActions* files_;
    std::deque<std::filesystem::path> waiting_;
    std::filesystem::path last_;
};

}  // namespace likeness::app
