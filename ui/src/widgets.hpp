#pragma once

#include <imgui.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// These use only calls that mean the same from ImGui 1.86 on. Text never goes through an ImGui label or format,
// where
// "##" and "%s" in a model's names would be obeyed.
namespace likeness::detail {

enum class Icon : std::uint8_t { undo, redo, reset, dice, locked, unlocked, menu };

/// Pushes an id made of a name, for one scope.
class IdScope {
public:
    explicit IdScope(std::string_view name);
    IdScope(const IdScope&) = delete;
    IdScope& operator=(const IdScope&) = delete;
    ~IdScope();
};

[[nodiscard]] float text_width(std::string_view text);
/// Draws within `width`, ending in dots if it must. Returns false if it had to cut.
bool draw_text(ImVec2 at, std::string_view text, ImU32 color, float width);
void plain_text(std::string_view text, ImGuiCol color = ImGuiCol_Text);
/// For the last item.
void tooltip(std::string_view text);
/// Keeps the next item on this line if one of that width fits.
void flow(float next_width);

/// Centred on that point, and about as high as a letter.
void paint_icon(Icon icon, ImVec2 centre, ImU32 color);

[[nodiscard]] float button_width(std::string_view text);
bool text_button(const char* id, std::string_view text, bool selected = false, float width = 0);
bool icon_button(const char* id, Icon icon, std::string_view hint, bool prominent = true, float size = 0);
bool check_box(const char* id, std::string_view text, bool& value);
/// Shows `hint` while empty.
void text_field(const char* id, std::string_view hint, char* buffer, std::size_t size, float width);

struct Track {
    float min = 0;
    float max = 1;
    std::string_view low_label;
    std::string_view high_label;
    bool filled = true;  // From zero to the value.
};

/// A slider as wide as the window that fills from zero, with its ends labelled. The D-pad moves it whenever it has
/// the focus.
bool slider_track(float& value, const Track& track);
/// Shows a value, and takes any typed one. `typed` holds the text between frames.
std::optional<float> value_field(float value, float width, std::string& typed);

/// True if each word of `query` is in one of the texts, in any case.
[[nodiscard]] bool matches_search(std::string_view query, std::initializer_list<std::string_view> texts);

}  // namespace likeness::detail
