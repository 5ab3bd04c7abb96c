#pragma once

#include "editor/dialog_queue.hpp"
#include "editor/document.hpp"
#include "platform/job.hpp"

namespace likeness::app {

/// The line under the view: what was last done, its warnings, and the character's measurements.
class StatusBar {
public:
    StatusBar(Window& window, DialogQueue& dialogs) : window_(&window), dialogs_(&dialogs) {}

    /// Replaces the text and the warnings, which also go to the terminal.
    void tell(std::string text, std::vector<std::string> warnings = {});
    void set_text(std::string text);
    void add_warnings(std::span<const std::string> warnings);
    /// In a dialog, if there are any.
    void show_warnings();
    /// For when another document is opened.
    void forget_measurements() { measured_revision_ = 0; }

    void draw(const Document& document, ImVec2 corner, float width);

private:
    void update_measurements(const Document& document);

    Window* window_;
    DialogQueue* dialogs_;
    std::string text_;
    std::vector<std::string> warnings_;
    std::string measurements_;
    std::uint64_t measured_revision_ = 0;
    Job<std::string> measuring_;
};

}  // namespace likeness::app
