#include "editor/workspace.hpp"

#include "core/support/refusal.hpp"
#include "editor/layout.hpp"
#include "gamepad.hpp"
#include "preset/files/files.hpp"

#include <algorithm>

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
        fonts.require(slot.label);
        for (const PartChoice& choice : slot.choices) {
            fonts.require(choice.label);
        }
    }
    for (const TextureLayer& layer : document.model().controls().layers) {
        fonts.require(layer.label);
    }
    fonts.require(quote_list(names_of(document.model().clips()), "") +
                  quote_list(names_of(document.model().controls().measurements), ""));
}

std::optional<Focus> focus_after(const PanelEvents& events, const Appearance& look) {
    if (!events.focused_part.empty()) {
        return Focus{Focus::Kind::part, std::string(events.focused_part),
                     require(look.part(events.focused_part))->name};
    }
    for (const auto& [kind, name] :
         {std::pair(Focus::Kind::group, events.focused_group), std::pair(Focus::Kind::color, events.focused_color),
          std::pair(Focus::Kind::layer, events.focused_layer)}) {
        if (!name.empty()) {
            return Focus{kind, std::string(name)};
        }
    }
    return std::nullopt;
}

}  // namespace

Workspace::Workspace(Window& window, DialogQueue& dialogs, StatusBar& status, PanelOptions panel)
    : window_(&window), dialogs_(&dialogs), status_(&status), panel_(with_document_callbacks(std::move(panel))) {}

PanelOptions Workspace::with_document_callbacks(PanelOptions options) {
    options.thumbnail = [this](const ThumbnailRequest& request) {
        if (in_browser && !can_show_tile(request)) {
            return ImTextureID();
        }
        // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui's convention
        return reinterpret_cast<ImTextureID>(std::uintptr_t{thumbnails_->ask_for(request)});
    };
    options.controls = [this] { return &document_->model().controls(); };
    options.offers_color = [this](const ColorSlot& slot) { return offers(slot); };
    return options;
}

/// The whole of a part is asked for at once, since each arrival rebuilds the model.
bool Workspace::can_show_tile(const ThumbnailRequest& request) const {
    const Appearance& look = document_->editor.appearance();
    bool whole = document_->can_show(look);
    const auto slot = std::ranges::find(look.part_slots(), request.part, &PartSlot::name);
    if (slot != look.part_slots().end()) {
        for (const PartChoice& choice : slot->choices) {
            whole &= document_->can_show(slot->name, choice.name);
        }
    }
    return whole;
}

bool Workspace::offers(const ColorSlot& slot) {
    const Editor& editor = document_->editor;
    if (std::exchange(colors_revision_, editor.revision()) != editor.revision()) {
        colors_shown_ = colors_shown(document_->model(), editor.appearance());
    }
    return colors_shown_.contains(slot.name);
}

void Workspace::show(std::unique_ptr<Document> document) {
    document_ = std::move(document);
    thumbnails_ = std::make_unique<Thumbnails>(document_->model(), small_pictures_);
    colors_revision_ = 0;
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

void Workspace::photograph(const Appearance& look, View view, const GlTexture& picture) {
    const float side = 14 * ImGui::GetFontSize() * ImGui::GetIO().DisplayFramebufferScale.x;
    photograph_look(*document_, small_pictures_, look, view, static_cast<int>(side), picture);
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
    if (const std::optional<Focus> focus = focus_after(events, document.editor.appearance());
        focus && document.can_show(document.editor.appearance())) {
        // An item that was just put on has no place until the character is brought up to date.
        if (focus->kind == Focus::Kind::part && document.update_scene()) {
            viewport_.invalidate();
        }
        viewport_.focus(document, *focus);
    }
    if (events.gallery_visible && !dialogs_->is_open() && !ImGui::IsAnyMouseDown() &&
        gallery_.draw_next_thumbnail(document, small_pictures_)) {
        window_->redraw();
    }
}

bool Workspace::draw(const std::function<void()>& draw_gallery_buttons) {
    Document& document = *document_;
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float bar = ImGui::GetFrameHeight();
    const ImVec2 room{display.x, std::max(2.0F, display.y - 2 * bar)};
    ImVec2 view = room;
    ImVec2 view_corner{0, bar};
    if (is_upright()) {
        view.y = std::floor(room.y * 0.48F);
        // A phone's keyboard covers the panel's usual place. It stays put under the tap that ends the typing.
        const bool is_tapped =
            ImGui::IsMouseDown(ImGuiMouseButton_Left) || ImGui::IsMouseReleased(ImGuiMouseButton_Left);
        if (!is_tapped) {
            panel_raised_ = window_->is_worked_by_touch() && ImGui::GetIO().WantTextInput && !dialogs_->is_open();
        }
        view_corner.y += panel_raised_ ? room.y - view.y : 0;
        begin_fixed("panel", {0, panel_raised_ ? bar : bar + view.y}, {room.x, room.y - view.y});
    } else {
        view.x = std::max(1.0F, room.x - std::floor(std::min(22 * ImGui::GetFontSize(), room.x / 2)));
        begin_fixed("panel", {view.x, bar}, {room.x - view.x, room.y});
    }
    begin_list("tabs", {0, gallery_shown_ ? -ImGui::GetFrameHeightWithSpacing() : 0},
               ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    const PanelEvents events = panel_.draw(document.editor, gallery_.entries());
    ImGui::EndChild();
    if (std::exchange(gallery_shown_, events.gallery_visible)) {
        draw_gallery_buttons();
    }
    ImGui::End();
    dialogs_->attempt([&] { respond(events); });
    bool moving = false;
    dialogs_->attempt([&] { moving = viewport_.draw(document, view_corner, view, dialogs_->is_open()); });
    dialogs_->attempt([&] { moving |= thumbnails_->update(document.editor, ImGui::IsAnyMouseDown()); });
    status_->add_warnings(document.scene.take_warnings());
    document.identities.follow(document.editor);
    status_->draw(document, {0, display.y - bar}, display.x);
    return moving;
}

}  // namespace likeness::app
