#include "editor/creator.hpp"

#include "core/support/text.hpp"
#include "editor/layout.hpp"
#include "platform/host.hpp"
#include "preset/files/files.hpp"

#include <algorithm>

namespace likeness::app {
using namespace detail;

namespace {

constexpr int settling_frames = 3;  // ImGui needs a few to lay out whatever input opened.
constexpr auto housekeeping_interval = std::chrono::milliseconds(500);

std::string title_of(const Document& document) {
    const std::string model =
        document.source.path.empty() ? "" : shown(model_path(document.source).filename()) + " - ";
    return cat(document.editor.has_unsaved_changes() ? "*" : "",
               document.preset_path().empty() ? "Untitled" : shown(document.preset_path().filename()), " - ", model,
               "Likeness");
}

/// A held button or key repeats, with no new event to say so.
bool is_anything_held() {
    const auto& keys = ImGui::GetIO().KeysDown;
    return ImGui::IsAnyMouseDown() || std::find(std::begin(keys), std::end(keys), true) != std::end(keys);
}

}  // namespace

Creator::Creator(const EditArguments& arguments)
    : files_({dialogs_, status_, workspace_, loader_, recent_, recovery_}, arguments.model.allow_outside_files),
      menu_bar_({file_menu(workspace_, files_, humans_, items_, decals_, game_exporter_, exporter_, pictures_,
                           recent_, [this] { quit(); }),
                 edit_menu(workspace_, status_, gallery_), view_menu(workspace_),
                 help_menu(dialogs_, window_.is_worked_by_touch())},
                window_.fonts()) {
    workspace_.use_gpu = arguments.gpu;
    workspace_.recompute_normals = arguments.recompute_normals;
    loader_.open(arguments.model, arguments.state, [this, presets = arguments.state.presets] {
        if (presets.size() == 1 && presets[0].ends_with(".json")) {
            workspace_.document()->identities.current().file = path_from_utf8(presets[0]);
        }
        if (!in_browser) {
            files_.offer_recovery();
        }
    });
}

PanelOptions Creator::panel_options() {
    const auto save = [this](const Preset& preset) {
        deferred_.emplace_back([this, name = preset.name] { files_.add_to_gallery(name); });
    };
    return {.save_preset = save,
            .seed = static_cast<std::uint64_t>(std::chrono::system_clock::now().time_since_epoch().count()),
            .gallery_menu = [this](const GalleryEntry& entry) { deferred_.push_back(gallery_.draw_menu(entry)); }};
}

void Creator::quit() {
    files_.unless_unsaved([this] { finished_ = true; });
}

/// A character that never stops moving must not spin the processor where the driver does not wait for the screen.
double Creator::seconds_to_next_frame() const {
    const double interval = window_.is_minimized() ? 0.5 : window_.has_focus() ? 1.0 / 120 : 1.0 / 30;
    const std::chrono::duration<double> passed = std::chrono::steady_clock::now() - last_frame_;
    return std::max(0.0, interval - passed.count());
}

void Creator::step() {
    // While loading, a short sleep leaves the processor to the loader.
    const double busy_wait = loader_.busy() ? 0.03 : seconds_to_next_frame();
    const double idle_wait = std::chrono::duration<double>(housekeeping_interval).count();
    if (window_.wait(frames_owed_ > 0 ? busy_wait : idle_wait)) {
        frames_owed_ = settling_frames;
    }
    dialogs_.attempt([&] { loader_.poll(); });
    dialogs_.attempt([&] { loader_.take_downloaded_items(); });
    dialogs_.attempt([&] { do_housekeeping(); });
    if (frames_owed_ > 0) {
        --frames_owed_;
        last_frame_ = std::chrono::steady_clock::now();
        frame();
    }
}

int Creator::run() {
    while (!finished_) {
        step();
    }
    recovery_.remove();
    return workspace_.document() != nullptr ? 0 : 1;
}

void Creator::do_housekeeping() {
    const auto now = std::chrono::steady_clock::now();
    // In a browser, the page keeps the work, and no other program changes a file.
    if (in_browser || workspace_.document() == nullptr || now - last_housekeeping_ < housekeeping_interval * 0.9) {
        return;
    }
    last_housekeeping_ = now;
    loader_.reload_if_changed();
    if (const auto written = recovery_.update(*workspace_.document()); !written) {
        status_.set_text("No recovery copy: " + written.error().message);
    }
}

void Creator::draw(const WindowEvents& events) {
    const Document* document = workspace_.document();
    const bool unsaved = document != nullptr && document->editor.has_unsaved_changes();
    deferred_.push_back(menu_bar_.draw(document != nullptr, unsaved && !in_browser ? "Unsaved changes" : ""));
    if (!dialogs_.is_open()) {
        for (const KeyPress& press : events.keys) {
            deferred_.push_back(menu_bar_.action_for(press, document != nullptr));
        }
    }
    workspace_.viewport().orbit(events.right_stick * ImGui::GetIO().DeltaTime * 2.5F);
    bool moving = false;
    if (document != nullptr) {
        moving = workspace_.draw([this] { deferred_.push_back(gallery_.draw_buttons()); });
    } else if (!loader_.busy()) {
        draw_hint("Drop a model here, or press Ctrl+O to open one.");
    }
    if (loader_.busy()) {
        loader_.draw();
    }
    deferred_.push_back(dialogs_.draw());
    if (moving || loader_.busy() || is_anything_held()) {
        frames_owed_ = std::max(frames_owed_, 1);
    }
}

void Creator::frame() {
    const WindowEvents events = window_.begin_frame();
    draw(events);
    window_.end_frame();

    for (const std::string& file : events.dropped_files) {
        deferred_.emplace_back([this, path = path_from_utf8(file), point = events.dropped_at] {
            if (DecalFiles::is_picture(path)) {
                decals_.add(path, point);
            } else if (items_.takes(path)) {
                items_.add(path);
            } else {
                files_.drop(path);
            }
        });
    }
    if (!events.chosen_file.empty()) {
        deferred_.emplace_back(
            [this, path = path_from_utf8(events.chosen_file)] { dialogs_.use_chosen_file(path); });
    }
    if (events.close_requested) {
        deferred_.emplace_back([this] { quit(); });
    }
    for (const Action& action : std::exchange(deferred_, {})) {
        if (action) {
            dialogs_.attempt(action);
            window_.redraw();
        }
    }
    dialogs_.attempt([&] { items_.poll(); });
    if (const Document* document = workspace_.document()) {
        window_.set_title(title_of(*document));
    }
}

int run_creator(const EditArguments& arguments) {
    return Creator(arguments).run();
}

}  // namespace likeness::app
