#pragma once

#include "editor/theme.hpp"
#include "files/formats.hpp"
#include "files/inputs.hpp"

#include <array>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace likeness::app {

using Action = std::function<void()>;

struct Question {
    std::string title;
    std::string text;
    /// Enter picks the first, and Escape the last. An action may be empty.
    std::vector<std::pair<std::string, Action>> answers;
    bool aside = false;  // Over the panel, for a question about what the view shows.
};

/// Begins the one modal window. If it returns true, fill the window and call end_dialog.
[[nodiscard]] bool begin_dialog(const std::string& title, float width_in_lines, bool aside = false);
/// Closes the dialog if there is an outcome, and returns that.
[[nodiscard]] std::optional<Action> end_dialog(std::optional<Action> outcome);
/// Leaves out the press that opened the dialog.
[[nodiscard]] bool pressed(ImGuiKey key);

/// Draws it over the window. Returns the chosen action, once there is one.
[[nodiscard]] std::optional<Action> draw_question(const Question& question);

/// Picks a file to open or to write, or a folder.
class FileBrowser {
public:
    struct Request {
        std::string title;
        std::string verb;
        std::vector<std::string> extensions;  // The first is added to a bare name when saving.
        std::filesystem::path start;          // A folder, with a suggested name when saving.
        std::optional<FileFormat> saving;
        InputFiles spared;  // What saving must not replace.
        std::function<void(const std::filesystem::path&)> use;
        bool wants_folder = false;  // The one that is typed, or else the one in view.
    };

    FileBrowser(Request request, Fonts& fonts);
    /// Returns what to do, once it is finished; an empty action if it was cancelled.
    [[nodiscard]] std::optional<Action> draw();

private:
    struct Entry {
        bool is_file = false;
        std::string name;
        auto operator<=>(const Entry&) const = default;
    };

    void enter(const std::filesystem::path& folder);
    void set_name(const std::string& name);
    void draw_places();
    void draw_new_folder();
    void make_folder(std::string_view name);
    /// Returns true if a file was double-clicked.
    bool draw_entries();
    /// Empty if there is none.
    [[nodiscard]] std::string problem_with(const std::filesystem::path& path) const;
    [[nodiscard]] std::optional<Action> accept();

    Request request_;
    Fonts* fonts_;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    std::array<char, 1024> name_{};
    std::optional<std::array<char, 256>> new_folder_;  // Its name, while that is being typed.
    std::string problem_;
    bool wants_focus_ = true;
};

/// The width of each of that many items in a row.
[[nodiscard]] float share_of(float width, int columns);

}  // namespace likeness::app
