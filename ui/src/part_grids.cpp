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

/// Under rules, whatever the choice displaces may have to become something other than usual.
Result<void> wear_within_rules(PanelFrame& frame, const PartSlot& slot, std::string_view choice) {
    if (!frame.state.guard.is_active()) {
        return frame.editor.set_part(slot.name, choice);
    }
    const Appearance before = frame.editor.appearance();
    return frame.editor.set_part(slot.name, choice).and_then([&]() -> Result<void> {
        const std::optional<Appearance> allowed = frame.state.guard.built_round(frame.editor.appearance(), slot);
        frame.editor.replace(allowed.value_or(before));
        if (!allowed) {
            return tl::unexpected(Error{ErrorCode::invalid_argument, "That cannot be worn with the rest."});
        }
        return {};
    });
}

void choose(PanelFrame& frame, const PartSlot& slot, std::string_view name) {
    const auto choice = std::ranges::find(slot.choices, name, &PartChoice::name);
    if (choice != slot.choices.end() && !frame.state.guard.withheld(slot, *choice).empty()) {
        frame.events.withheld_part = slot.name;
        frame.events.withheld_choice = choice->name;
        return;
    }
    frame.edit(slot.name, [&] { return wear_within_rules(frame, slot, name); });
    frame.events.focused_part = slot.name;
}

/// False where the rules leave nothing to choose between.
bool is_open_to_choice(const PanelGuard& guard, const PartSlot& slot) {
    const auto offered = [&](const PartChoice& choice) { return guard.offers(slot, choice); };
    return !guard.is_active() || std::ranges::count_if(slot.choices, offered) > 1;
}

}  // namespace

bool draw_part(PanelFrame& frame, const PartSlot& slot) {
    const PanelGuard& guard = frame.state.guard;
    if (only_item(slot) != nullptr || !is_open_to_choice(guard, slot)) {
        return false;
    }
    std::vector<std::size_t>& tiles = frame.state.tiles;
    tiles.clear();
    std::string_view longest;
    for (std::size_t i = 0; i < slot.choices.size(); ++i) {
        if (guard.offers(slot, slot.choices[i]) && frame.is_sought(slot.choices[i].label, slot.label)) {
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
    const std::string& usual = (*guard.defaults().part(slot.name))->name;
    if (draw_heading(frame, slot.name, slot.label, chosen != usual)) {
        choose(frame, slot, usual);
    }
    const bool locked = frame.editor.locks().contains(slot.name);
    TileGrid grid(frame, longest);
    grid.shorten(
        tiles, [&](std::size_t i) { return slot.choices[i].name == chosen || slot.choices[i].name == no_choice; });
    for (const std::size_t i : tiles) {
        const PartChoice& choice = slot.choices[i];
        const IdScope choice_scope(choice.name);
        if (grid.add({.picture = {slot.name, choice.name},
                      .caption = frame.text(choice.label),
                      .selected = choice.name == chosen,
                      .locked = locked,
                      .withheld = frame.text(guard.withheld(slot, choice))})) {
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
        if (const PartChoice* item = only_item(slots[i]); item != nullptr &&
                                                          is_open_to_choice(frame.state.guard, slots[i]) &&
                                                          frame.is_sought(item->label, slots[i].label)) {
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
                      slot.name,
                      frame.text(frame.state.guard.withheld(slot, *only_item(slot)))})) {
            choose(frame, slot, on ? no_choice : item);
        }
    }
    ImGui::Spacing();
    return true;
}

}  // namespace likeness::detail
