#pragma once

#include <likeness/ui/panel.hpp>

#include "gamepad.hpp"
#include "panel_guard.hpp"
#include "widgets.hpp"

#include <array>
#include <map>
#include <vector>

namespace likeness::detail {

struct ListedGroup {
    std::size_t first = 0;          // Its first parameter, which has its name.
    std::vector<std::size_t> rows;  // Those that pass the filters.
    bool changed = false;
};

struct PanelState {
    PanelOptions options;
    PanelGuard guard;
    std::size_t tab = 0;  // Among the options' tabs.
    std::array<char, 128> search{};
    bool only_changed = false;
    std::vector<ListedGroup> groups;
    std::vector<std::size_t> weight_rows;
    std::size_t listed_parameters = 0;
    std::array<char, 128> style_search{};
    std::vector<std::size_t> tiles;  // Of the grid in hand.
    std::string faded_layer;         // The last whose track was moved.
    std::string typed;
    std::string caption;
    std::string notice;
    std::array<float, 3> picked_hsv{};  // A grey would forget its hue.
    bool in_gesture = false;

    float strength = 1;
    std::uint64_t rolls = 0;

    std::array<char, 64> preset_name{};
    bool mixing = false;
    std::map<std::size_t, float> mix_shares;  // By gallery entry.
    std::size_t gallery_size = 0;
};

/// One frame's drawing.
struct PanelFrame {
    PanelState& state;
    Editor& editor;
    std::span<const GalleryEntry> gallery;
    PanelEvents events;

    [[nodiscard]] std::string_view text(std::string_view english) const {
        return state.options.translate && !english.empty() ? state.options.translate(english) : english;
    }

    [[nodiscard]] const PanelTools& tools() const { return state.options.tools; }

    /// Makes a change. Those made while one widget is held are one step of undo, with whatever the rules then
    /// correct.
    template <class Change>
    void edit(std::string_view name, Change change) {
        editor.begin_gesture();
        state.in_gesture = true;
        const Result<void> result = change();
        state.notice = result ? "" : result.error().message;
        events.name = name;
    }

    /// True if the Style tab's search finds one of the texts, as it is or translated.
    [[nodiscard]] bool is_sought(std::string_view label, std::string_view other_label = {}) const {
        return state.style_search[0] == '\0' ||
               matches_search(state.style_search.data(), {text(label), label, text(other_label), other_label});
    }

    /// Returns true if the look was outside the rules.
    bool obey_rules();
    void randomize(std::string_view group);
    void lock_button(std::string_view name, std::string_view twin = {});
};

/// A caption with reset and lock buttons. Returns true if reset was pressed.
bool draw_heading(PanelFrame& frame, std::string_view name, std::string_view label, bool changed);
/// These three return false if they have nothing to show.
bool draw_part(PanelFrame& frame, const PartSlot& slot);
/// The parts that are only on or off, which share one grid and which draw_part passes over.
bool draw_switches(PanelFrame& frame);
bool draw_layers(PanelFrame& frame);
void draw_picks(PanelFrame& frame, std::string_view group);
/// The popup that picks any colour, while it is open. Returns the colour whenever that changes.
std::optional<Color> draw_color_picker(PanelFrame& frame, const char* popup, Color color);

void draw_shape_tab(PanelFrame& frame);
void draw_weights_tab(PanelFrame& frame);
void draw_style_tab(PanelFrame& frame);
void draw_presets_tab(PanelFrame& frame);

}  // namespace likeness::detail
