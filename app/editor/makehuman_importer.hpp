#pragma once

#include "editor/file_actions.hpp"

namespace likeness::app {

/// Asks for MakeHuman's folders and a place for the result, imports all that they hold, and opens it.
class MakeHumanImporter {
public:
    MakeHumanImporter(DialogQueue& dialogs, ModelLoader& loader, FileActions& files)
        : dialogs_(&dialogs), loader_(&loader), files_(&files) {}

    void start();

private:
    using Folders = std::vector<std::filesystem::path>;
    void ask_for_folder(const Folders& earlier);
    void offer_more(const Folders& folders);
    void ask_where(const Folders& folders);
    void import_to(const std::filesystem::path& model, const Folders& folders);

    DialogQueue* dialogs_;
    ModelLoader* loader_;
    FileActions* files_;
};

}  // namespace likeness::app
