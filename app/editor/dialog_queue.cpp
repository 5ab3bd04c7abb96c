#include "editor/dialog_queue.hpp"

#include "console.hpp"
#include "core/support/refusal.hpp"
#include "platform/host.hpp"
#include "preset/files/files.hpp"

namespace likeness::app {
using namespace detail;

void DialogQueue::ask(Question question) {
    question.text = without_page_folders(std::move(question.text));
    window_->fonts().require(question.text);
    if (questions_.empty() || questions_.back().text != question.text) {
        questions_.push_back(std::move(question));
    }
    window_->redraw();
}

void DialogQueue::use_chosen_file(const std::filesystem::path& path) {
    if (const auto use = std::exchange(use_chosen_file_, nullptr)) {
        use(path);
    }
}

void DialogQueue::browse(FileBrowser::Request request) {
    if (in_browser && request.saving) {
        // The page downloads whatever is saved in the working folder.
        request.use(request.start.filename());
        return;
    }
    if (in_browser) {
        use_chosen_file_ = std::move(request.use);
        ask_for_file(request.extensions);
        return;
    }
    if (request.saving) {
        request.use = [this, write = std::move(request.use)](const std::filesystem::path& path) {
            unless_exists(path, [write, path] { write(path); });
        };
    }
    show([browser = FileBrowser(std::move(request), window_->fonts())]() mutable { return browser.draw(); });
}

void DialogQueue::show(Form form, std::string_view names) {
    window_->fonts().require(names);
    form_ = std::move(form);
    window_->redraw();
}

void DialogQueue::unless_exists(const std::filesystem::path& path, const Action& write) {
    if (is_plain_file(path)) {
        ask({"Replace the file?", cat(shown(path), " exists already."), {{"Replace", write}, {"Cancel", {}}}});
    } else {
        write();
    }
}

void DialogQueue::attempt(const Action& action) {
    if (!action) {
        return;
    }
    if (const auto result = guarded(action); !result) {
        report(result.error().message);
        ask({"That did not work", result.error().message, {{"OK", {}}}});
    }
}

Action DialogQueue::draw() {
    std::optional<Action> outcome;
    if (form_) {
        outcome = form_();
        if (outcome) {
            form_ = nullptr;
        }
    } else if (!questions_.empty()) {
        outcome = draw_question(questions_.front());
        if (outcome) {
            questions_.pop_front();
        }
    }
    if (outcome) {
        window_->redraw();
    }
    return outcome.value_or(Action());
}

}  // namespace likeness::app
