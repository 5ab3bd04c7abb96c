#pragma once

#include "editor/user_files.hpp"
#include "editor/workspace.hpp"

#include <atomic>
#include <future>

namespace likeness::app {

/// Opens a model on another thread.
class LoadJob {
public:
    /// `read` runs on that thread, and throws Refusal.
    LoadJob(const ModelArguments& model, const char* first_step, std::function<Character()> read);
    [[nodiscard]] bool finished() const;
    [[nodiscard]] const char* step() const { return *step_; }
    [[nodiscard]] Result<OpenedModel> take() { return result_.get(); }

private:
    std::shared_ptr<std::atomic<const char*>> step_;
    std::future<Result<OpenedModel>> result_;
};

/// Brings models into the workspace while the window goes on drawing. A failure leaves the old one there.
class ModelLoader {
public:
    ModelLoader(Window& window, StatusBar& status, Workspace& workspace, RecentFiles& recent)
        : window_(&window), status_(&status), workspace_(&workspace), recent_(&recent) {}

    /// `then` runs once the model is open.
    void open(const ModelArguments& model, const StateArguments& state = {}, Action then = {});
    /// Keeps the look and its steps of undo.
    void reload(Action then = {});
    void reload_if_changed();
    /// The same for the open model with more added to it, which `dress` makes on another thread.
    void extend(const std::string& name, std::function<Character()> dress, Action then);

    [[nodiscard]] bool busy() const { return loading_ != nullptr; }
    // These need it to be busy.
    void when_open(Action then) { loading_->then.push_back(std::move(then)); }
    void draw() const;

    /// Shows the model if it is ready. Throws Refusal.
    void poll();

private:
    enum class Kind : std::uint8_t { other_model, reload, extension };
    struct Loading {
        LoadJob job;
        std::string name;
        std::vector<Action> then;  // Each may be empty.
        Kind kind = Kind::other_model;
    };

    void start(LoadJob job, const std::string& name, Action then, Kind kind);

    Window* window_;
    StatusBar* status_;
    Workspace* workspace_;
    RecentFiles* recent_;
    std::unique_ptr<Loading> loading_;
};

}  // namespace likeness::app
