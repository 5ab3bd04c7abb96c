#pragma once

#include "editor/workspace.hpp"

namespace likeness::app {

/// Bakes the open character into a faithful copy of its file. Throws Refusal.
class Exporter {
public:
    enum class Expressions : std::uint8_t { folded_in, live };

    Exporter(DialogQueue& dialogs, StatusBar& status, Workspace& workspace)
        : dialogs_(&dialogs), status_(&status), workspace_(&workspace) {}

    /// Asks where to write it. Needs a document.
    void start(Expressions expressions);

    bool fit_joints = true;

private:
    void write(const std::filesystem::path& path, Expressions expressions);

    DialogQueue* dialogs_;
    StatusBar* status_;
    Workspace* workspace_;
};

}  // namespace likeness::app
