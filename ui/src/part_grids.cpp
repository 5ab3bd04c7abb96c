#include "tile_grid.hpp"

#include <algorithm>

namespace likeness::detail {
namespace {

/// The one item of a part that is otherwise only "none". Null for any other part.
const PartChoice* only_item(const PartSlot& slot) {
    if (slot.choices.size() != 2 || std::ranges::count(slot.choices, no_choice, &PartChoice::name) != 1) {
        return nullptr;
    }
    return &slot.choices[slot.choices[0].name == no_choice ? 1 : 0];
}

/// Away from its part's heading, an item called "On" or "Long" must say what it is.
std::string_view switch_caption(PanelFrame& frame, const PartSlot& slot) {
    const std::string& item = only_item(slot)->label;
    std::string& caption = frame.state.caption = frame.text(slot.label);
    if (!slot.label.ends_with(item)) {
        caption.append(": ").append(frame.text(item));
    }
    return caption;
}

void choose(PanelFrame& frame, const PartSlot& slot, std::string_view choice) {
    frame.edit(slot.name, [&] { return frame.editor.set_part(slot.name, choice); });
    frame.events.focused_part = slot.name;
}

}  // namespace

bool draw_part(PanelFrame& frame, const PartSlot& slot) {
    if (only_item(slot) != nullptr) {
        return false;
    }
    std::vector<std::size_t>& tiles = frame.state.tiles;
    tiles.clear();
    std::string_view longest;
    for (std::size_t i = 0; i < slot.choices.size(); ++i) {
        if (frame.is_sought(slot.choices[i].label, slot.label)) {
            tiles.push_back(i);
            const std::string_view caption = frame.text(slot.choices[i].label);
            longest = caption.size() > longest.size() ? caption : longest;
        }
    }
    if (tiles.empty()) {
        return false;
    }
    const IdScope scope(slot.name);
    const std::string& chosen = (*frame.editor.appearance().part(slot.name))->name;
    if (draw_heading(frame, slot.name, slot.label, chosen != slot.default_choice)) {
        choose(frame, slot, slot.default_choice);
    }
    const bool locked = frame.editor.locks().contains(slot.name);
    TileGrid grid(frame, longest);
    grid.shorten(
        tiles, [&](std::size_t i) { return slot.choices[i].name == chosen || slot.choices[i].name == no_choice; });
    for (const std::size_t i : tiles) {
        const PartChoice& choice = slot.choices[i];
        const IdScope choice_scope(choice.name);
        if (grid.add({{slot.name, choice.name}, frame.text(choice.label), choice.name == chosen, locked})) {
            choose(frame, slot, choice.name);
        }
    }
    ImGui::Spacing();
    return true;
}

bool draw_switches(PanelFrame& frame) {
    const auto slots = frame.editor.appearance().part_slots();
    std::vector<std::size_t>& tiles = frame.state.tiles;
    tiles.clear();
    std::string longest;
    for (std::size_t i = 0; i < slots.size(); ++i) {
        if (const PartChoice* item = only_item(slots[i]);
            item != nullptr && frame.is_sought(item->label, slots[i].label)) {
            tiles.push_back(i);
            if (const std::string_view caption = switch_caption(frame, slots[i]); caption.size() > longest.size()) {
                longest = caption;
            }
        }
    }
    if (tiles.empty()) {
        return false;
    }
    const auto is_on = [&](std::size_t i) {
        return (*frame.editor.appearance().part(slots[i].name))->name != no_choice;
    };
    plain_text(frame.text("Items"));
    TileGrid grid(frame, longest);
    grid.shorten(tiles, is_on);
    for (const std::size_t i : tiles) {
        const PartSlot& slot = slots[i];
        const std::string_view item = only_item(slot)->name;
        const IdScope scope(slot.name);
        const bool on = is_on(i);
        if (grid.add({{slot.name, item},
                      switch_caption(frame, slot),
                      on,
                      frame.editor.locks().contains(slot.name),
                      slot.name})) {
            choose(frame, slot, on ? no_choice : item);
        }
    }
    ImGui::Spacing();
    return true;
}

}  // namespace likeness::detail
