#include "editor/creator.hpp"

#include <likeness/core/measure.hpp>

#include "console.hpp"
#include "core/names/describe.hpp"
#include "core/support/refusal.hpp"
#include "editor/user_files.hpp"
#include "preset/files/files.hpp"
#include "widgets.hpp"

#include <iostream>

namespace likeness::app {
using namespace detail;

namespace {

constexpr int settling_frames = 3;  // ImGui needs a few to lay out whatever input opened.
constexpr auto housekeeping_interval = std::chrono::milliseconds(500);

bool begin_fixed(const char* name, ImVec2 corner, ImVec2 size, ImGuiWindowFlags flags = 0) {
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    const bool open = ImGui::Begin(
        name, nullptr,
        ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse | flags);
    ImGui::PopStyleVar();
    return open;
}

void draw_progress(const std::string& name, const char* step) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float width = 20 * ImGui::GetFontSize();
    ImGui::SetNextWindowPos({display.x / 2, display.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::Begin("loading", nullptr,
                 ImGuiWindowFlags_Tooltip | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                     ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::Text("Opening %s", name.c_str());
    ImGui::TextDisabled("%s", step);
    ImGui::Dummy({width, ImGui::GetFontSize() / 3});
    const ImVec2 low = ImGui::GetItemRectMin();
    const float start = width * 0.35F * (1 - static_cast<float>(std::cos(ImGui::GetTime() * 3)));
    ImGui::GetWindowDrawList()->AddRectFilled(low, ImGui::GetItemRectMax(), ImGui::GetColorU32(ImGuiCol_FrameBg),
                                              3);
    ImGui::GetWindowDrawList()->AddRectFilled({low.x + start, low.y},
                                              {low.x + start + width * 0.3F, ImGui::GetItemRectMax().y},
                                              ImGui::GetColorU32(ImGuiCol_SliderGrab), 3);
    ImGui::End();
}

std::string describe_measurements(const Document& document) {
    std::string text;
    for (const Measurement& found : measure(document.model(), document.editor.shown(), document.weights)) {
        text +=
            cat(text.empty() ? "" : "    ", caption_for(found.name), ' ', std::round(found.meters * 100), " cm");
    }
    return text;
}

}  // namespace

Creator::Creator(const EditArguments& arguments)
    : panel_(
          {.save_preset =
               [this](const Preset& preset) { deferred_.emplace_back([this, preset] { add_to_gallery(preset); }); },
           .seed = static_cast<std::uint64_t>(std::chrono::system_clock::now().time_since_epoch().count())}),
      recent_(recent_files()),
      use_gpu_(arguments.gpu),
      recompute_normals_(arguments.recompute_normals),
      allow_outside_files_(arguments.model.allow_outside_files) {
    list_commands();
    start_loading(arguments.model, arguments.state, false, [this, presets = arguments.state.presets] {
        if (presets.size() == 1 && presets[0].ends_with(".json")) {
            document_->preset_path = path_from_utf8(presets[0]);
        }
        offer_recovery();
    });
}

int Creator::run() {
    while (!finished_) {
        // While loading, a short sleep leaves the processor to the loader.
        const double busy_wait = loading_ ? 0.03 : 0;
        if (window_.wait(frames_owed_ > 0 ? busy_wait
                                          : std::chrono::duration<double>(housekeeping_interval).count())) {
            frames_owed_ = settling_frames;
        }
        attempt([&] { do_housekeeping(); });
        if (frames_owed_ > 0) {
            --frames_owed_;
            frame();
        }
    }
    remove_own_recovery();
    return document_ ? 0 : 1;
}

void Creator::attempt(const Action& action) {
    if (const auto result = guarded([&] { action ? action() : void(); }); !result) {
        std::cerr << "likeness: " << printable(result.error().message) << '\n';
        ask({"That did not work", result.error().message, {{"OK", {}}}});
    }
}

void Creator::ask(Question question) {
    window_.fonts().require(question.text);
    if (questions_.empty() || questions_.back().text != question.text) {
        questions_.push_back(std::move(question));
    }
    frames_owed_ = settling_frames;
}

void Creator::tell(std::string status, std::vector<std::string> warnings) {
    warn(warnings);
    status_ = std::move(status);
    warnings_ = std::move(warnings);
    window_.fonts().require(status_);
    frames_owed_ = settling_frames;
}

void Creator::apply_blend_settings() {
    Document& document = *document_;
    const auto blend_with = [&](std::optional<GpuBlender> gpu) {
        document.scene.set_blending(
            {std::move(gpu), recompute_normals_ ? NormalMode::recomputed : NormalMode::renormalized});
        document.scene_revision = 0;
        document.update_scene();
    };
    viewport_.invalidate();
    if (use_gpu_) {
        const auto tried = guarded([&] { blend_with(require(GpuBlender::create(Window::loader()))); });
        if (tried) {
            return;
        }
        use_gpu_ = false;
        tell("Blending on the CPU instead.", {tried.error().message});
    }
    blend_with(std::nullopt);
}

void Creator::do_housekeeping() {
    if (loading_ && loading_->job.finished()) {
        finish_loading();
    }
    const auto now = std::chrono::steady_clock::now();
    if (!document_ || now - last_housekeeping_ < housekeeping_interval * 0.9) {
        return;
    }
    last_housekeeping_ = now;
    if (!loading_ && document_->watch.settled_change()) {
        start_loading(document_->source, {}, true);
    }
    if (std::exchange(recovered_revision_, document_->editor.revision()) == document_->editor.revision()) {
        return;
    }
    if (!document_->editor.has_unsaved_changes()) {
        remove_own_recovery();
    } else if (const auto written = write_recovery(document_->capture(), document_->source.path); !written) {
        status_ = "No recovery copy: " + written.error().message;
    }
}

void Creator::draw_status_bar(ImVec2 corner, float width) {
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetStyleColorVec4(ImGuiCol_MenuBarBg));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(ImGui::GetStyle().WindowPadding.x, 0));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, ImVec2(1, 1));
    begin_fixed("status", corner, {width, ImGui::GetFrameHeight()}, ImGuiWindowFlags_NoFocusOnAppearing);
    if (!warnings_.empty()) {
        ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_PlotHistogram));
        if (ImGui::Button(cat(warnings_.size(), warnings_.size() == 1 ? " warning" : " warnings").c_str())) {
            constexpr std::size_t most_shown = 8;
            std::string text;
            for (const std::string& warning : std::span(warnings_).first(std::min(most_shown, warnings_.size()))) {
                text += cat(text.empty() ? "" : "\n\n", warning);
            }
            ask({"Warnings",
                 text + (warnings_.size() > most_shown ? "\n\nThe rest are in the terminal." : ""),
                 {{"OK", {}}}});
        }
        ImGui::PopStyleColor();
        ImGui::SameLine();
    }
    const ImVec2 at{ImGui::GetCursorScreenPos().x, corner.y + ImGui::GetStyle().FramePadding.y};
    const float room = ImGui::GetContentRegionAvail().x;
    const float right = std::min(text_width(measurements_), room / 2);
    draw_text(at,
              status_.empty() ? "Drag the character to shape it. Drag the backdrop to turn, and scroll to zoom."
                              : status_,
              ImGui::GetColorU32(status_.empty() ? ImGuiCol_TextDisabled : ImGuiCol_Text),
              room - right - ImGui::GetFontSize());
    draw_text({at.x + room - right, at.y}, measurements_, ImGui::GetColorU32(ImGuiCol_TextDisabled), right);
    ImGui::End();
    ImGui::PopStyleVar(2);
    ImGui::PopStyleColor();
}

void Creator::draw_workspace() {
    Document& document = *document_;
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float bar = ImGui::GetFrameHeight();
    const float panel_width = std::floor(std::min(22 * ImGui::GetFontSize(), display.x / 2));
    const ImVec2 view{std::max(1.0F, display.x - panel_width), std::max(1.0F, display.y - 2 * bar)};

    begin_fixed("panel", {view.x, bar}, {panel_width, view.y});
    const PanelEvents events = panel_.draw(document.editor, gallery_.entries());
    ImGui::End();
    if (events.opened != nullptr) {
        document.presets = {events.opened->preset};
        document.preset_path.clear();
    }
    if (events.changed) {
        status_.clear();
    }
    attempt([&] {
        if (!events.focused_group.empty()) {
            viewport_.focus(document, events.focused_group);
        }
        if (events.gallery_visible && !ImGui::IsAnyMouseDown() && gallery_.draw_next_thumbnail(document)) {
            frames_owed_ = settling_frames;
        }
    });
    attempt([&] {
        frames_owed_ = viewport_.draw(document, {0, bar}, view) ? std::max(frames_owed_, 1) : frames_owed_;
    });
    if (std::exchange(measured_revision_, document.editor.revision()) != document.editor.revision()) {
        measurements_ = describe_measurements(document);
    }
    draw_status_bar({0, display.y - bar}, display.x);
}

void Creator::draw_dialogs() {
    std::optional<Action> outcome;
    if (browser_) {
        outcome = browser_->draw();
        browser_ = outcome ? nullptr : std::move(browser_);
    } else if (!questions_.empty()) {
        outcome = draw_question(questions_.front());
        questions_.erase(questions_.begin(), questions_.begin() + (outcome ? 1 : 0));
    }
    if (outcome) {
        deferred_.push_back(std::move(*outcome));
    }
}

void Creator::frame() {
    const WindowEvents events = window_.begin_frame();
    draw_menu();
    run_shortcuts(events.keys);
    viewport_.orbit(events.right_stick * ImGui::GetIO().DeltaTime * 2.5F);
    if (document_) {
        draw_workspace();
    } else if (!loading_) {
        const std::string_view hint = "Drop a model here, or press Ctrl+O to open one.";
        const ImVec2 display = ImGui::GetIO().DisplaySize;
        ImGui::GetBackgroundDrawList()->AddText(
            {std::floor((display.x - text_width(hint)) / 2), std::floor(display.y / 2)},
            ImGui::GetColorU32(ImGuiCol_TextDisabled), hint.data(), hint.data() + hint.size());
    }
    if (loading_) {
        draw_progress(loading_->name, loading_->job.step());
    }
    draw_dialogs();
    // A held button or key repeats, with no new event to say so.
    const bool held = ImGui::IsAnyMouseDown() ||
                      std::count(std::begin(ImGui::GetIO().KeysDown), std::end(ImGui::GetIO().KeysDown), true) > 0;
    frames_owed_ = std::max(frames_owed_, held || loading_ ? 1 : 0);
    window_.end_frame();

    for (const std::string& file : events.dropped_files) {
        deferred_.emplace_back([this, file] { open_file(path_from_utf8(file)); });
    }
    if (events.close_requested) {
        deferred_.emplace_back([this] { unless_unsaved([this] { finished_ = true; }); });
    }
    for (const Action& action : std::exchange(deferred_, {})) {
        attempt(action);
        frames_owed_ = settling_frames;
    }
    if (document_) {
        const std::string model =
            document_->source.path.empty() ? "" : shown(model_path(document_->source).filename()) + " - ";
        window_.set_title(
            cat(document_->editor.has_unsaved_changes() ? "*" : "",
                document_->preset_path.empty() ? "Untitled" : shown(document_->preset_path.filename()), " - ",
                model, "Likeness"));
    }
}

}  // namespace likeness::app
