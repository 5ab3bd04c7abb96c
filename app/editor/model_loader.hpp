#pragma once

#include "editor/user_files.hpp"
#include "editor/workspace.hpp"
#include "platform/job.hpp"

#include <atomic>
#include <mutex>

namespace likeness::app {

/// What a job on another thread is doing.
class JobProgress {
public:
    struct State {
        std::string step;
        std::optional<float> done;  // From 0 to 1, if it is known.
    };
    /// Throws Refusal once nobody waits for the job, so that it ends early.
    void set(State state);
    [[nodiscard]] State get() const;
    void abandon() { abandoned_ = true; }

private:
    mutable std::mutex lock_;
    State state_;
    std::atomic<bool> abandoned_ = false;
};

/// Opens a model on another thread.
class LoadJob {
public:
    /// `read` runs on that thread, and throws Refusal.
    LoadJob(const ModelArguments& model, const char* first_step, std::function<Character(JobProgress&)> read);
    LoadJob(LoadJob&&) = default;
    LoadJob& operator=(LoadJob&&) = delete;
    ~LoadJob();

    [[nodiscard]] bool finished() { return result_.can_take(); }
    [[nodiscard]] JobProgress::State progress() const { return progress_->get(); }
    [[nodiscard]] Result<OpenedModel> take() { return result_.take(); }

private:
    std::shared_ptr<JobProgress> progress_;
    Job<Result<OpenedModel>> result_;
};

/// Brings models into the workspace while the window goes on drawing. A failure leaves the old one there.
class ModelLoader {
public:
    ModelLoader(Window& window, StatusBar& status, Workspace& workspace, RecentFiles& recent)
        : window_(&window), status_(&status), workspace_(&workspace), recent_(&recent) {}

    /// `then` runs once the model is open.
    void open(const ModelArguments& model, const StateArguments& state = {}, Action then = {});
    /// The same for a model that `make` first writes, on another thread. That returns warnings.
    void make_and_open(const ModelArguments& model, std::function<std::vector<std::string>(JobProgress&)> make);
    /// Keeps the look and its steps of undo.
    void reload(Action then = {});
    void reload_if_changed();
    /// In a browser, puts the items that have arrived in place of their stand-ins.
    void take_downloaded_items();
    /// The same for the open model with more added to it, which `dress` makes on another thread.
    void extend(const std::string& name, std::function<Character()> dress, Action then);

    [[nodiscard]] bool busy() const { return loading_ != nullptr; }
    // These need it to be busy.
    void when_open(Action then) { loading_->then.push_back(std::move(then)); }
    void draw() const;

    /// Shows the model if it is ready. Throws Refusal.
    void poll();

private:
    enum class Kind : std::uint8_t { other_model, reload, extension, downloads };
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
