#include "tile_grid.hpp"

#include <algorithm>
#include <cmath>

namespace likeness::detail {
namespace {

/// What the pick gives one of its group's sliders, as far as the rules allow.
float picked_value(const PanelGuard& guard, const QuickPick& pick, const AppearanceParameter& parameter) {
    const auto given = std::ranges::find(pick.values, parameter.name, &PickValue::name);
    return guard.clamped(parameter, given == pick.values.end() ? parameter.default_value : given->value);
}

bool is_set_by(const Editor& editor, const QuickPick& pick, const AppearanceParameter& parameter) {
    return parameter.group == pick.group && !parameter.hidden && !editor.locks().contains(parameter.name);
}

}  // namespace

void draw_picks(PanelFrame& frame, std::string_view group) {
    const Controls* controls = frame.state.options.controls ? frame.state.options.controls() : nullptr;
    if (controls == nullptr) {
        return;
    }
    std::string_view longest;
    for (const QuickPick& pick : controls->picks) {
        const std::string_view caption = pick.group == group ? frame.text(pick.name) : "";
        longest = caption.size() > longest.size() ? caption : longest;
    }
    if (longest.empty()) {
        return;
    }
    const IdScope scope("picks");
    const PanelGuard& guard = frame.state.guard;
    TileGrid grid(frame, longest);
    for (const QuickPick& pick : controls->picks) {
        if (pick.group != group) {
            continue;
        }
        const MorphShapes& shapes = frame.editor.appearance().shapes();
        const bool selected = std::ranges::all_of(shapes.parameters(), [&](const AppearanceParameter& parameter) {
            return !is_set_by(frame.editor, pick, parameter) ||
                   std::abs(shapes.get(parameter.name).value_or(0) - picked_value(guard, pick, parameter)) < 0.005F;
        });
        const IdScope pick_scope(pick.name);
        if (!grid.add({.picture = {.group = pick.group, .pick = pick.name},
                       .caption = frame.text(pick.name),
                       .selected = selected})) {
            continue;
        }
        Appearance next = frame.editor.appearance();
        std::vector<NamedValue> values;
        for (const AppearanceParameter& parameter : shapes.parameters()) {
            if (is_set_by(frame.editor, pick, parameter)) {
                values.push_back({parameter.name, picked_value(guard, pick, parameter)});
            }
        }
        frame.edit({}, [&] { return next.shapes().set_all(values).map([&] { frame.editor.replace(next); }); });
        frame.events.focused_group = group;
    }
    ImGui::Spacing();
}

}  // namespace likeness::detail
