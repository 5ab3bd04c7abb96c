#pragma once

#include "editor/dialogs.hpp"
#include "platform/window.hpp"

#include <deque>

namespace likeness::app {

/// Shows one dialog at a time.
class DialogQueue {
public:
    explicit DialogQueue(Window& window) : window_(&window) {}

    void ask(Question question);
    /// When saving, it also asks before replacing a file.
    void browse(FileBrowser::Request request);
    /// In a browser, browse() leaves the choice to the page, which answers through this.
    void use_chosen_file(const std::filesystem::path& path);
    /// A dialog that draws itself, and returns what to do once it is finished.
    using Form = std::function<std::optional<Action>()>;
    /// `names` is whatever text of it may need glyphs that the font lacks.
    void show(Form form, std::string_view names = {});
    /// Runs `write` now, or once the user has agreed to replace the file.
    void unless_exists(const std::filesystem::path& path, const Action& write);
    /// Runs an action, which may be empty. An error becomes a message in the window.
    void attempt(const Action& action);

    [[nodiscard]] bool is_open() const { return form_ || !questions_.empty(); }
    /// Returns what to do about an answer; empty while there is none.
    [[nodiscard]] Action draw();

private:
    Window* window_;
    std::deque<Question> questions_;
    Form form_;
    std::function<void(const std::filesystem::path&)> use_chosen_file_;
};

}  // namespace likeness::app
