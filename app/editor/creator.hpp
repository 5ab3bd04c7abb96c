#pragma once

#include "character.hpp"
#include "editor/menus.hpp"

#include <chrono>

namespace likeness::app {

struct EditArguments {
    ModelArguments model;
    StateArguments state;
    bool gpu = false;
    bool recompute_normals = false;
};

/// Joins the creator's parts, and draws a frame whenever one is needed. Throws Refusal if there can be no window.
class Creator {
public:
    explicit Creator(const EditArguments& arguments);

    /// Until it is closed. Returns the exit status.
    int run();
    /// Waits for input, and draws a frame if one is needed. A browser calls this in place of run().
    void step();

    void redraw() { window_.redraw(); }

    [[nodiscard]] Workspace& workspace() { return workspace_; }
    [[nodiscard]] StatusBar& status() { return status_; }
    [[nodiscard]] bool is_loading() const { return loader_.busy(); }

private:
    PanelOptions panel_options();
    void quit();
    [[nodiscard]] double seconds_to_next_frame() const;
    void do_housekeeping();
    void draw(const WindowEvents& events);
    void frame();

    Window window_;
    DialogQueue dialogs_{window_};
    StatusBar status_{window_, dialogs_};
    Workspace workspace_{window_, dialogs_, status_, panel_options()};
    RecentFiles recent_;
    RecoveryCopy recovery_;
    ModelLoader loader_{window_, status_, workspace_, recent_};
    GameExporter game_exporter_{window_, dialogs_, status_, workspace_};
    GalleryActions gallery_{window_, dialogs_, status_, workspace_};
    Exporter exporter_{dialogs_, status_, workspace_};
    PictureSaver pictures_{dialogs_, status_, workspace_};
    DecalFiles decals_{dialogs_, status_, workspace_, loader_};
    FileActions files_;
    ItemFiles items_{dialogs_, status_, workspace_, loader_, files_};
    MakeHumanImporter humans_{dialogs_, loader_, files_};
    MenuBar menu_bar_;

    std::vector<Action> deferred_;  // Until nothing is being drawn from what they change.
    std::chrono::steady_clock::time_point last_housekeeping_;
    std::chrono::steady_clock::time_point last_frame_;
    int frames_owed_ = 1;
    bool finished_ = false;
};

/// Runs the creator's window until it is closed, and returns the exit status. Throws Refusal if there can be no
/// window. Later errors become a message in it, and leave the character as it was.
[[nodiscard]] int run_creator(const EditArguments& arguments);

}  // namespace likeness::app
