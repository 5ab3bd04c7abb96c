#pragma once

#include "panel_state.hpp"

namespace likeness::detail {

struct Tile {
    ThumbnailRequest picture;
    std::string_view caption;  // Translated.
    bool selected = false;
    bool locked = false;
    std::string_view lock;      // What a lock of its own holds. Empty if it has none.
    std::string_view withheld;  // Why the player cannot wear it, translated. Empty if they can.
};

/// Lays out tiles in rows, or plain buttons for a host with no pictures. Tiles out of view are still items, so
/// that the keyboard reaches them, but are neither drawn nor asked for.
class TileGrid {
public:
    /// The longest caption sets the size of every tile.
    TileGrid(PanelFrame& frame, std::string_view longest_caption);

    /// Cuts a long list down to its first rows and `kept`, under a button that shows the rest.
    void shorten(std::vector<std::size_t>& tiles, const std::function<bool(std::size_t)>& kept);
    /// Returns true if it was pressed. The caller gives it an id.
    bool add(const Tile& tile);

private:
    [[nodiscard]] bool has_lock(const Tile& tile) const;
    bool add_button(const Tile& tile);
    bool add_card(const Tile& tile);
    /// Returns false if it had to cut the caption.
    [[nodiscard]] bool paint(const Tile& tile, ImVec2 low) const;

    PanelFrame* frame_;
    float gap_;
    float inset_;
    std::size_t columns_ = 1;
    int caption_lines_ = 1;
    ImVec2 size_;
    std::size_t count_ = 0;
};

}  // namespace likeness::detail
