#pragma once

#include <likeness/ui/panel.hpp>

#include "support/testing.hpp"

#include <imgui_internal.h>

#include <variant>

namespace likeness::test {

/// Works a panel with simulated input and no graphics, on any ImGui from 1.86.
class PanelDriver {
public:
    /// A widget's ids from the outside in: plain ones, model names wrapped in Name, and numbers.
    struct Name {
        std::string_view text;
    };
    using Path = std::vector<std::variant<const char*, Name, int>>;

    enum class Pad : std::uint8_t { up, down, left, right, accept, cancel, left_shoulder, right_shoulder };

    explicit PanelDriver(Appearance appearance, PanelOptions options = {});
    PanelDriver(const PanelDriver&) = delete;
    PanelDriver& operator=(const PanelDriver&) = delete;
    ~PanelDriver();

    void frame();
    /// The left and right ends of a widget, found by hovering; nothing if it is not on show.
    [[nodiscard]] std::optional<std::pair<ImVec2, ImVec2>> find(const Path& path);
    /// At a share of the widget's width.
    void press(const Path& path, float across = 0.5F);
    void move_by(float pixels);
    void release();
    void click(const Path& path, float across = 0.5F);
    void type(const Path& path, const char* text);

    /// Plugs a gamepad in, and takes the mouse away.
    void plug_in_gamepad();
    void hold(Pad button, bool down);
    void tap(Pad button, int times = 1);
    [[nodiscard]] static bool has_focus(const Path& path);
    /// Wanders with the D-pad alone until that widget has the focus.
    void walk_to(const Path& path);
    /// Walks there, and presses it.
    void choose(const Path& path);

    [[nodiscard]] std::string worn(const char* part) const { return ok(editor.appearance().part(part))->name; }
    [[nodiscard]] Color color(const char* slot) const { return ok(editor.appearance().color(slot)); }
    [[nodiscard]] float value(const char* parameter) const {
        return ok(editor.appearance().shapes().get(parameter));
    }

    Editor editor;
    std::vector<GalleryEntry> gallery;
    std::vector<std::string> changes;   // The name in each frame's events that changed something.
    std::vector<std::string> focuses;   // Such as "part hair".
    std::vector<std::string> refusals;  // Such as "hat crown".
    int new_characters = 0;

private:
    void point_at(ImVec2 place);
    [[nodiscard]] bool hovers(const Path& path) const;

    Panel panel_;
    ImVec2 mouse_;
    std::optional<Pad> held_;
};

}  // namespace likeness::test
