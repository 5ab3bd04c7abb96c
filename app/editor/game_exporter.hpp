#pragma once

#include "editor/workspace.hpp"
#include "platform/job.hpp"

#include <likeness/io/export.hpp>

namespace likeness::app {

/// Finishes the open character, after a dialog that shows the very file that will be written. Throws Refusal.
class GameExporter {
public:
    struct Settings {
        FinishProfile profile = FinishProfile::desktop;
        ExportFormat format = ExportFormat::glb;
        RigNames rig = RigNames::keep;
        bool t_pose = false;
        bool with_motion = true;
        std::array<char, 128> name{};
        std::array<char, 128> author{};
        bool operator==(const Settings&) const = default;
    };

    GameExporter(Window& window, DialogQueue& dialogs, StatusBar& status, Workspace& workspace)
        : window_(&window), dialogs_(&dialogs), status_(&status), workspace_(&workspace) {}

    /// Needs a document.
    void start();
    /// What the dialog would write.
    [[nodiscard]] static Exported file_for(const LoadedModel& loaded, const Appearance& look,
                                           const Settings& settings);

private:
    struct Viewpoint {
        bool face = false;
        bool wires = false;
        float turn = 0.45F;
        bool operator==(const Viewpoint&) const = default;
    };
    struct Made {
        Exported file;
        Model model;  // As read back from the file.
    };

    [[nodiscard]] static Made make(const LoadedModel& loaded, const Appearance& look, const Settings& settings);
    /// Takes the result of the other thread, and gives it the present settings if they are new.
    void keep_up();
    [[nodiscard]] bool is_ready() const { return made_ && !job_.is_running() && asked_ == settings_; }
    void draw_preview(ImVec2 size);
    void draw_settings(float width);
    void draw_counts(float width) const;
    [[nodiscard]] std::optional<Action> draw_form();
    void ask_for_name();

    Window* window_;
    DialogQueue* dialogs_;
    StatusBar* status_;
    Workspace* workspace_;
    Settings settings_;  // Kept from one export to the next.
    std::optional<Settings> asked_;
    Job<Result<Made>> job_;
    std::optional<Made> made_;
    std::string problem_;
    std::optional<Scene> scene_;
    Viewpoint viewpoint_;
    std::optional<Viewpoint> previewed_;
    Renderer renderer_;
    GlTexture preview_;
    std::filesystem::path last_folder_;
};

}  // namespace likeness::app
