#pragma once

#include "editor/dialogs.hpp"
#include "editor/gallery.hpp"
#include "editor/viewport.hpp"
#include "platform/window.hpp"

namespace likeness::app {

struct EditArguments {
    ModelArguments model;
    StateArguments state;
    bool gpu = false;
    bool recompute_normals = false;
};

/// The creator's window and everything in it. creator.cpp runs it, menu.cpp lists its commands, and files.cpp opens
/// and saves. Errors become a message in the window, and leave the character as it was.
class Creator {
public:
    explicit Creator(const EditArguments& arguments);
    /// Returns the exit status.
    int run();

private:
    struct Command {
        const char* menu;
        const char* label;  // Null for a separator.
        const char* shortcut;
        KeyPress key;
        Action action;
        std::function<bool()> enabled;  // Empty means whenever a model is open.
        std::function<bool()> checked;
    };
    struct Loading {
        LoadJob job;
        std::string name;
        bool reload = false;
        Action then;
    };

    void frame();
    void draw_workspace();
    void draw_status_bar(ImVec2 corner, float width);
    void draw_dialogs();
    void do_housekeeping();
    void attempt(const Action& action);
    void ask(Question question);
    void tell(std::string status, std::vector<std::string> warnings = {});
    void apply_blend_settings();

    void list_commands();
    void draw_menu();
    void draw_recent_menu();
    void run_shortcuts(std::span<const KeyPress> keys);
    [[nodiscard]] bool is_enabled(const Command& command) const;
    void show_help();

    void start_loading(const ModelArguments& model, const StateArguments& state, bool reload = false,
                       Action then = {});
    void finish_loading();
    void open_file(const std::filesystem::path& path);
    void open_preset(const std::filesystem::path& path);
    void browse(FileBrowser::Request request);
    void browse_to_open(bool model);
    void save(bool choose_file, const Action& then = {});
    void export_model(bool keep_expressions);
    void add_to_gallery(const Preset& preset);
    void rescan_gallery();
    void unless_unsaved(const Action& action);
    void unless_exists(const std::filesystem::path& path, const Action& write);
    void offer_recovery();

    Window window_;
    Viewport viewport_;
    Gallery gallery_;
    Panel panel_;
    std::unique_ptr<Document> document_;
    std::unique_ptr<Loading> loading_;
    std::deque<Question> questions_;
    std::unique_ptr<FileBrowser> browser_;
    std::vector<Command> commands_;
    std::vector<Action> deferred_;  // Until nothing is being drawn from what they change.
    std::vector<std::filesystem::path> recent_;

    bool use_gpu_;
    bool recompute_normals_;
    bool fit_joints_ = true;
    bool allow_outside_files_;
    std::string status_;
    std::vector<std::string> warnings_;
    std::string measurements_;
    std::uint64_t measured_revision_ = 0;
    std::uint64_t recovered_revision_ = 0;
    std::chrono::steady_clock::time_point last_housekeeping_;
    int frames_owed_ = 1;
    bool finished_ = false;
};

}  // namespace likeness::app
