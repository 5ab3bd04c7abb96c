#pragma once

#include <likeness/core/editor.hpp>
#include <likeness/core/rules.hpp>
#include <likeness/preset/preset.hpp>

#include <imgui.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace likeness {

namespace detail {
struct PanelState;
}

struct GalleryEntry {
    Preset preset;
    ImTextureID thumbnail{};  ///< The host's square texture, with its top row first. Optional.
};

/// What one tile shows: a part's choice, a layer, or one of a group's Controls::picks. The names last for the call.
struct ThumbnailRequest {
    std::string_view part;
    std::string_view choice;
    std::string_view layer;
    std::string_view group;
    std::string_view pick;
};

enum class PanelTab : std::uint8_t { shape, style, presets, weights };

/// A group of sliders to show. Plain data, like PanelTools.
struct PanelGroup {
    std::string name;   ///< An AppearanceParameter::group. One that the model lacks is passed over.
    std::string label;  ///< Its heading, before translation. Empty for the name.
};

/// What the panel has beside its sliders, tiles, colours and gallery. False hides it.
struct PanelTools {
    bool undo = true;  ///< And redo.
    bool randomise = true;
    bool random_strength = true;
    bool compare = true;
    bool reset_all = true;
    bool row_buttons = true;  ///< Those that reset or randomise one slider, group, part or colour.
    bool locks = true;
    bool numbers = true;  ///< Values to read and to type.
    bool filters = true;  ///< The searches, "Only changed" and "Link left and right".
    bool share_codes = true;
    bool mixing = true;
};

/// The panel keeps its own copy. The callbacks run inside Panel::draw, on its thread.
struct PanelOptions {
    /// Given each English string and each of the model's labels; returns text that outlives the frame.
    std::function<std::string_view(std::string_view)> translate;
    /// Stores a look under its name. Without it the panel offers no saving.
    std::function<void(const Preset&)> save_preset;
    /// For the Randomise buttons.
    std::uint64_t seed = 0;
    /// Makes parts and layers grids of pictures. It is asked every frame for each tile in view, and returns the
    /// host's square texture, with its top row first, or {} while there is none. Without it they are buttons.
    std::function<ImTextureID(const ThumbnailRequest&)> thumbnail;
    /// Returns Model::controls() of the model being edited, or null. Without it, layers are only sliders, and there
    /// are no quick picks.
    std::function<const Controls*()> controls;
    /// False leaves a colour out, as for one that nothing worn has. Without it, every colour is offered.
    std::function<bool(const ColorSlot&)> offers_color;
    /// In order. None means all four.
    std::vector<PanelTab> tabs;
    /// The Shape tab's groups, in order; the others are left out. None means all.
    std::vector<PanelGroup> groups;
    PanelTools tools;
    /// The panel offers only what they allow, and draw() leaves the look inside them, as sanitize() would. Empty
    /// rules still hold it to the model's own ranges. If they do not fit the model, the panel shows only the error.
    std::optional<Rules> rules;
    /// Says why the player cannot wear a choice, as "200 gold" or "Level 10", or returns {} if they can. Such a
    /// choice is shown with a padlock and that text, and counts as outside `rules`, which this turns on. It is
    /// asked every frame for every choice but "none".
    std::function<std::string(std::string_view part, std::string_view choice)> withheld;
    /// Gives each gallery entry a menu, and draws its items, as with ImGui::MenuItem. Change the gallery only
    /// after draw() has returned.
    std::function<void(const GalleryEntry&)> gallery_menu;
};

/// What one frame of the panel did. The names belong to the editor's appearance.
struct PanelEvents {
    bool changed = false;                  ///< Editor::shown() is different.
    std::string_view name;                 ///< The one parameter, target, colour or part that was edited, if so.
    std::string_view focused_group;        ///< A group that was opened or edited, for a camera to follow.
    const GalleryEntry* opened = nullptr;  ///< An entry that was applied.
    bool gallery_visible = false;          ///< Thumbnails are worth making now.
    /// The whole look was replaced: by Reset all, Randomise, the gallery or a share code. A host that saves to the
    /// last file should now ask for a new one.
    bool new_character = false;
    /// The part, colour or layer that is being changed, for a camera to follow. A layer's name belongs to the
    /// controls.
    std::string_view focused_part;
    std::string_view focused_color;
    std::string_view focused_layer;
    /// A withheld choice that was pressed, and its part. The look is as it was.
    std::string_view withheld_part;
    std::string_view withheld_choice;
};

/// The character creator's controls. It owns no window, ImGui context or graphics state, only what is open and
/// typed.
class Panel {
public:
    explicit Panel(PanelOptions options = {});
    Panel(Panel&& other) noexcept;
    Panel& operator=(Panel&& other) noexcept;
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;
    ~Panel();

    /// Fills the rest of the host's current ImGui window, on ImGui's thread. It keeps neither argument.
    PanelEvents draw(Editor& editor, std::span<const GalleryEntry> gallery = {});

private:
    std::unique_ptr<detail::PanelState> state_;
};

}  // namespace likeness
