#include "panel_state.hpp"

namespace likeness {
using namespace detail;

namespace {

void draw_random_button(PanelFrame& frame) {
    flow(button_width(frame.text("Randomise")) + ImGui::GetFrameHeight());
    if (text_button("randomise", frame.text("Randomise"))) {
        frame.randomize({});
    }
    tooltip(frame.text("A new character. Whatever is locked stays."));
    ImGui::SameLine(0, 1);
    if (ImGui::ArrowButton("random options", ImGuiDir_Down)) {
        ImGui::OpenPopup("random options");
    }
    if (ImGui::BeginPopup("random options")) {
        ImGui::Dummy({14 * ImGui::GetFontSize(), 0});
        plain_text(frame.text("How much to randomise"));
        slider_track(frame.state.strength, {0.05F, 1, frame.text("a little"), frame.text("someone new")});
        ImGui::EndPopup();
    }
}

void draw_toolbar(PanelFrame& frame) {
    Editor& editor = frame.editor;
    ImGui::BeginDisabled(!editor.can_undo());
    if (icon_button("undo", Icon::undo, frame.text("Undo"))) {
        editor.undo();
    }
    ImGui::EndDisabled();
    ImGui::SameLine(0, 1);
    ImGui::BeginDisabled(!editor.can_redo());
    if (icon_button("redo", Icon::redo, frame.text("Redo"))) {
        editor.redo();
    }
    ImGui::EndDisabled();
    draw_random_button(frame);
    flow(button_width(frame.text("Compare")));
    text_button("compare", frame.text("Compare"));
    if (ImGui::IsItemActivated() || ImGui::IsItemDeactivated()) {
        editor.set_comparing(ImGui::IsItemActive());
    }
    tooltip(frame.text("Hold to see the character you started with"));
    flow(button_width(frame.text("Reset all")));
    if (text_button("reset all", frame.text("Reset all"))) {
        editor.reset_all();
        frame.events.new_character = true;
    }
}

void draw_tabs(PanelFrame& frame) {
    constexpr std::array names{"Shape", "Style", "Presets", "Weights"};
    const float width = (ImGui::GetContentRegionAvail().x - static_cast<float>(names.size() - 1)) /
                        static_cast<float>(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) {
            ImGui::SameLine(0, 1);
        }
        if (text_button(names[i], frame.text(names[i]), frame.state.tab == static_cast<Tab>(i), width)) {
            frame.state.tab = static_cast<Tab>(i);
            frame.state.notice.clear();
        }
    }
}

}  // namespace

void PanelFrame::randomize(std::string_view group) {
    edit({}, [&] {
        return likeness::randomize(editor.appearance(), {state.options.seed, state.rolls++, state.strength,
                                                         std::string(group), editor.locks()})
            .map([&](Appearance look) {
                editor.replace(std::move(look));
                events.new_character = group.empty();
            });
    });
}

void PanelFrame::lock_button(std::string_view name, std::string_view twin) {
    const bool locked = editor.locks().contains(name);
    if (icon_button("lock", locked ? Icon::locked : Icon::unlocked,
                    text(locked ? "Unlock" : "Lock, so that nothing changes it"), locked,
                    ImGui::GetTextLineHeight())) {
        editor.set_locked(name, !locked);
        editor.set_locked(twin, !locked);
    }
}

Panel::Panel(PanelOptions options) : state_(std::make_unique<PanelState>()) {
    state_->options = std::move(options);
}
Panel::Panel(Panel&& other) noexcept = default;
Panel& Panel::operator=(Panel&& other) noexcept = default;
Panel::~Panel() = default;

PanelEvents Panel::draw(Editor& editor, std::span<const GalleryEntry> gallery) {
    PanelFrame frame{*state_, editor, gallery, {}};
    const std::uint64_t revision = editor.revision();
    ImGui::PushID("likeness");
    draw_toolbar(frame);
    draw_tabs(frame);
    constexpr std::array tabs{draw_shape_tab, draw_style_tab, draw_presets_tab, draw_weights_tab};
    if (!state_->notice.empty()) {
        plain_text(frame.text(state_->notice), ImGuiCol_PlotHistogram);
    }
    tabs[static_cast<std::size_t>(state_->tab)](frame);
    ImGui::PopID();
    if (state_->in_gesture && !ImGui::IsAnyItemActive()) {
        editor.end_gesture();
        state_->in_gesture = false;
    }
    frame.events.changed = editor.revision() != revision;
    frame.events.name = frame.events.changed ? frame.events.name : std::string_view();
    return frame.events;
}

}  // namespace likeness
