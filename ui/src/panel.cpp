#include "panel_state.hpp"

#include <algorithm>
#include <utility>

namespace likeness {
using namespace detail;

namespace {

/// Lays out whichever buttons the host has kept, and wraps them in a narrow window.
class ToolbarRow {
public:
    void make_room(float width) {
        if (std::exchange(begun_, true)) {
            flow(width);
        }
    }

private:
    bool begun_ = false;
};

void draw_random_strength(PanelFrame& frame) {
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

/// A step may lead to a look from before the rules, or to an item that has since been taken away.
void step_through_history(PanelFrame& frame, void (Editor::*step)(), void (Editor::*step_back)()) {
    (frame.editor.*step)();
    if (frame.state.guard.correction(frame.editor.appearance())) {
        (frame.editor.*step_back)();
        frame.state.notice = "That look is not available.";
    }
}

void draw_history_buttons(PanelFrame& frame) {
    ImGui::BeginDisabled(!frame.editor.can_undo());
    if (icon_button("undo", Icon::undo, frame.text("Undo"))) {
        step_through_history(frame, &Editor::undo, &Editor::redo);
    }
    ImGui::EndDisabled();
    ImGui::SameLine(0, 1);
    ImGui::BeginDisabled(!frame.editor.can_redo());
    if (icon_button("redo", Icon::redo, frame.text("Redo"))) {
        step_through_history(frame, &Editor::redo, &Editor::undo);
    }
    ImGui::EndDisabled();
}

void draw_toolbar(PanelFrame& frame) {
    const PanelTools& tools = frame.tools();
    ToolbarRow row;
    if (tools.undo) {
        row.make_room(0);
        draw_history_buttons(frame);
    }
    if (tools.randomise) {
        row.make_room(button_width(frame.text("Randomise")) +
                      (tools.random_strength ? ImGui::GetFrameHeight() : 0));
        if (text_button("randomise", frame.text("Randomise"))) {
            frame.randomize({});
        }
        tooltip(tools.locks ? frame.text("A new character. Whatever is locked stays.") : std::string_view());
        if (tools.random_strength) {
            draw_random_strength(frame);
        }
    }
    if (tools.compare) {
        row.make_room(button_width(frame.text("Compare")));
        text_button("compare", frame.text("Compare"));
        if (ImGui::IsItemActivated() || ImGui::IsItemDeactivated()) {
            frame.editor.set_comparing(ImGui::IsItemActive());
        }
        tooltip(frame.text("Hold to see the character you started with"));
    }
    if (tools.reset_all) {
        row.make_room(button_width(frame.text("Reset all")));
        if (text_button("reset all", frame.text("Reset all"))) {
            frame.edit({}, [&] {
                frame.editor.reset_all();
                return Result<void>();
            });
            frame.events.new_character = true;
        }
    }
}

struct TabPage {
    const char* name;
    void (*draw)(PanelFrame&);
};

/// In the order of PanelTab.
constexpr std::array<TabPage, 4> tab_pages{{{"Shape", draw_shape_tab},
                                            {"Style", draw_style_tab},
                                            {"Presets", draw_presets_tab},
                                            {"Weights", draw_weights_tab}}};

const TabPage& page_of(PanelTab tab) {
    return tab_pages[static_cast<std::size_t>(tab)];
}

/// The shoulders also set the speed of a slider that is held.
bool turn_tab_by_shoulder(PanelState& state) {
    const int step = shoulder_step();
    if (step == 0 || ImGui::IsAnyItemActive() || !ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows) ||
        ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId)) {
        return false;
    }
    const std::size_t count = state.options.tabs.size();
    state.tab = (state.tab + (step > 0 ? 1 : count - 1)) % count;
    state.notice.clear();
    return true;
}

void draw_tabs(PanelFrame& frame) {
    PanelState& state = frame.state;
    const std::size_t count = state.options.tabs.size();
    if (count == 1) {
        return;
    }
    const bool turned = turn_tab_by_shoulder(state);
    const float width =
        (ImGui::GetContentRegionAvail().x - static_cast<float>(count - 1)) / static_cast<float>(count);
    for (std::size_t i = 0; i < count; ++i) {
        if (i > 0) {
            ImGui::SameLine(0, 1);
        }
        const char* name = page_of(state.options.tabs[i]).name;
        if (text_button(name, frame.text(name), state.tab == i, width)) {
            state.tab = i;
            state.notice.clear();
        }
        // The focus may have been on the tab that is now gone.
        if (turned && state.tab == i) {
            ImGui::SetKeyboardFocusHere(-1);
        }
    }
}

/// Each one once, and at least one.
std::vector<PanelTab> usable_tabs(const std::vector<PanelTab>& wanted) {
    std::vector<PanelTab> tabs;
    for (const PanelTab tab : wanted) {
        if (static_cast<std::size_t>(tab) < tab_pages.size() && std::ranges::count(tabs, tab) == 0) {
            tabs.push_back(tab);
        }
    }
    if (tabs.empty()) {
        return {PanelTab::shape, PanelTab::style, PanelTab::presets, PanelTab::weights};
    }
    return tabs;
}

void draw_contents(PanelFrame& frame) {
    PanelState& state = frame.state;
    if (const Result<void> bound = state.guard.update(state.options, frame.editor.appearance()); !bound) {
        plain_text(bound.error().message, ImGuiCol_PlotHistogram);
        return;
    }
    frame.obey_rules();
    draw_toolbar(frame);
    draw_tabs(frame);
    if (!state.notice.empty()) {
        plain_text(frame.text(state.notice), ImGuiCol_PlotHistogram);
    }
    page_of(state.options.tabs[state.tab]).draw(frame);
    // One change can bring others: a mirror twin, the rest of a sum, a colour that follows.
    frame.obey_rules();
}

}  // namespace

bool PanelFrame::obey_rules() {
    std::optional<Appearance> corrected = state.guard.correction(editor.appearance());
    if (corrected) {
        editor.replace(std::move(*corrected));
    }
    return corrected.has_value();
}

void PanelFrame::randomize(std::string_view group) {
    edit({}, [&] {
        return likeness::randomize(editor.appearance(), {state.options.seed, state.rolls++, state.strength,
                                                         std::string(group), editor.locks(), state.guard.rules()})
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
    options.tabs = usable_tabs(options.tabs);
    state_->options = std::move(options);
}
Panel::Panel(Panel&& other) noexcept = default;
Panel& Panel::operator=(Panel&& other) noexcept = default;
Panel::~Panel() = default;

PanelEvents Panel::draw(Editor& editor, std::span<const GalleryEntry> gallery) {
    PanelFrame frame{*state_, editor, gallery, {}};
    const std::uint64_t revision = editor.revision();
    ImGui::PushID("likeness");
    draw_contents(frame);
    ImGui::PopID();
    if (state_->in_gesture && !ImGui::IsAnyItemActive() && !is_dpad_sideways()) {
        editor.end_gesture();
        state_->in_gesture = false;
    }
    frame.events.changed = editor.revision() != revision;
    frame.events.name = frame.events.changed ? frame.events.name : std::string_view();
    return frame.events;
}

}  // namespace likeness
