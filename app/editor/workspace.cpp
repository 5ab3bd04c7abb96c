#include "editor/workspace.hpp"

#include "core/support/refusal.hpp"
#include "editor/layout.hpp"
#include "preset/files/files.hpp"

namespace likeness::app {
using namespace detail;

namespace {

void require_glyphs(const Document& document, Fonts& fonts) {
    const Appearance& appearance = document.editor.appearance();
    for (const AppearanceParameter& parameter : appearance.shapes().parameters()) {
        fonts.require(cat(parameter.name, parameter.label, parameter.group, parameter.negative_label,
                          parameter.positive_label));
    }
    for (const std::string& target : appearance.shapes().weights().names()) {
        fonts.require(target);
    }
    for (const ColorSlot& slot : appearance.color_slots()) {
        fonts.require(slot.label);
    }
    for (const PartSlot& slot : appearance.part_slots()) {
        fonts.require(slot.label + quote_list(names_of(slot.choices), ""));
    }
    fonts.require(quote_list(names_of(document.model().clips()), "") +
                  quote_list(names_of(document.model().controls().measurements), ""));
}

}  // namespace

Workspace::Workspace(Window& window, DialogQueue& dialogs, StatusBar& status, PanelOptions panel)
    : window_(&window), dialogs_(&dialogs), status_(&status), panel_(std::move(panel)) {}

void Workspace::show(std::unique_ptr<Document> document) {
    document_ = std::move(document);
    status_->forget_measurements();
    require_glyphs(*document_, window_->fonts());
    apply_blend_settings();
    rescan_gallery();
}

void Workspace::apply_blend_settings() {
    Document& document = *document_;
    const auto blend_with = [&](std::optional<GpuBlender> gpu) {
        document.scene.set_blending(
            {std::move(gpu), recompute_normals ? NormalMode::recomputed : NormalMode::renormalized});
        document.scene_outdated = true;
        document.update_scene();
    };
    viewport_.invalidate();
    if (use_gpu) {
        const auto tried = guarded([&] { blend_with(require(GpuBlender::create(Window::loader()))); });
        if (tried) {
            return;
        }
        use_gpu = false;
        status_->tell("Blending on the CPU instead.", {tried.error().message});
    }
    blend_with(std::nullopt);
}

void Workspace::rescan_gallery() {
    status_->add_warnings(gallery_.scan(*document_));
    for (const GalleryEntry& entry : gallery_.entries()) {
        window_->fonts().require(entry.preset.name);
    }
}

void Workspace::open_motion(const std::filesystem::path& path, bool allow_outside_files) {
    Animator& animator = document_->animator;
    std::vector<std::string> warnings = animator.open_motion(path, allow_outside_files, document_->model_files);
    for (const Playlist::Entry& entry : animator.playlist().entries()) {
        window_->fonts().require(entry.group + entry.name);
    }
    status_->tell(cat("Opened ", shown(path)), std::move(warnings));
}

void Workspace::respond(const PanelEvents& events) {
    Document& document = *document_;
    if (events.opened != nullptr) {
        document.identities.become({{}, {events.opened->preset}}, document.editor);
    } else if (events.new_character) {
        document.identities.become({}, document.editor);
    }
    if (events.changed) {
        status_->set_text("");
    }
    if (!events.focused_group.empty()) {
        viewport_.focus(document, events.focused_group);
    }
    if (events.gallery_visible && !ImGui::IsAnyMouseDown() && gallery_.draw_next_thumbnail(document)) {
        window_->redraw();
    }
}

bool Workspace::draw() {
    Document& document = *document_;
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float bar = ImGui::GetFrameHeight();
    const float panel_width = std::floor(std::min(22 * ImGui::GetFontSize(), display.x / 2));
    const ImVec2 view{std::max(1.0F, display.x - panel_width), std::max(1.0F, display.y - 2 * bar)};

    begin_fixed("panel", {view.x, bar}, {panel_width, view.y});
    const PanelEvents events = panel_.draw(document.editor, gallery_.entries());
    ImGui::End();
    dialogs_->attempt([&] { respond(events); });
    bool moving = false;
    dialogs_->attempt([&] { moving = viewport_.draw(document, {0, bar}, view, dialogs_->is_open()); });
    status_->add_warnings(document.scene.take_warnings());
    document.identities.follow(document.editor);
    status_->draw(document, {0, display.y - bar}, display.x);
    return moving;
}

}  // namespace likeness::app
