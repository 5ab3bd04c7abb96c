#include "panel_state.hpp"

#include <algorithm>
#include <cmath>

namespace likeness::detail {
namespace {

/// From the whole body down, where the groups were detected. A model's own groups keep its order.
constexpr auto detected_groups = std::to_array<std::string_view>(
    {"Body", "Head", "Eyes", "Brows", "Nose", "Cheeks", "Mouth", "Jaw and chin", "Ears", "Hair", "Neck", "Torso",
     "Hips", "Arms and hands", "Legs and feet", "Other", "Asymmetry", "Expression", "Speech"});

struct RowEdit {
    std::optional<float> value;
    bool reset = false;
};

struct Row {
    std::string_view name;
    std::string_view twin;
    std::string_view caption;
    float value = 0;
    bool changed = false;
    bool lockable = false;
    Track track;
};

RowEdit draw_row(PanelFrame& frame, const Row& row) {
    const IdScope scope(row.name);
    const float line = ImGui::GetTextLineHeight();
    const PanelTools& tools = frame.tools();
    const float field = tools.numbers ? std::floor(ImGui::GetFontSize() * 2.8F) : 0;
    const float caption_width =
        ImGui::GetContentRegionAvail().x - field - (tools.row_buttons ? line : 0) - (tools.locks ? line : 0);
    const bool locked = row.lockable && frame.editor.locks().contains(row.name);
    RowEdit edit;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 2));
    const bool fits =
        draw_text(ImGui::GetCursorScreenPos(), row.caption, ImGui::GetColorU32(ImGuiCol_Text), caption_width);
    ImGui::Dummy({caption_width, line});
    if (!fits || tools.numbers) {
        tooltip(fits ? row.name : row.caption);
    }
    if (tools.row_buttons) {
        ImGui::SameLine();
        if (row.changed && !locked) {
            edit.reset = icon_button("reset", Icon::reset, frame.text("Reset"), true, line);
        } else {
            ImGui::Dummy({line, line});
        }
    }
    if (tools.locks) {
        ImGui::SameLine();
        if (row.lockable) {
            frame.lock_button(row.name, row.twin);
        } else {
            ImGui::Dummy({line, line});
        }
    }
    ImGui::BeginDisabled(locked);
    if (tools.numbers) {
        ImGui::SameLine();
        edit.value = value_field(row.value, field, frame.state.typed);
        tooltip(frame.text(frame.state.guard.is_active() ? "Click to type a value" : "Click to type any value"));
    }
    ImGui::PopStyleVar();
    if (float value = row.value; slider_track(value, row.track) && !locked) {
        edit.value = value;
    }
    ImGui::EndDisabled();
    return edit;
}

/// Draws only the rows in view, so that thousands cost no more than a dozen.
template <class Draw>
void draw_rows(const std::vector<std::size_t>& rows, Draw draw) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows.size()));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            draw(rows[static_cast<std::size_t>(i)]);
        }
    }
}

void draw_filters(PanelFrame& frame, bool offers_linking) {
    PanelState& state = frame.state;
    if (!frame.tools().filters) {
        return;
    }
    text_field("##search", frame.text("Search"), state.search.data(), state.search.size(),
               ImGui::GetContentRegionAvail().x);
    check_box("only changed", frame.text("Only changed"), state.only_changed);
    if (bool linked = frame.editor.sides_linked(); offers_linking) {
        flow(ImGui::GetFrameHeight() + button_width(frame.text("Link left and right")));
        if (check_box("link", frame.text("Link left and right"), linked)) {
            frame.editor.set_sides_linked(linked);
        }
    }
}

/// The twin that one row can stand for as well: linked, and in the same state.
const AppearanceParameter* merged_twin(const Editor& editor, const AppearanceParameter& parameter) {
    if (!editor.sides_linked() || parameter.mirror.empty() || parameter.expression || parameter.lopsided) {
        return nullptr;
    }
    const MorphShapes& shapes = editor.appearance().shapes();
    const bool alike = shapes.get(parameter.name).value_or(0) == shapes.get(parameter.mirror).value_or(0) &&
                       editor.locks().contains(parameter.name) == editor.locks().contains(parameter.mirror);
    return alike ? shapes.find(parameter.mirror) : nullptr;
}

void remove_side(std::string& caption) {
    for (const std::string_view side : {"Left ", "Right ", " left", " right"}) {
        const std::size_t at = caption.find(side);
        const std::size_t end = at + side.size();
        if (at != std::string::npos && (side.back() == ' ' || end == caption.size() || caption[end] == ' ')) {
            caption.erase(at, side.size());
            caption[0] =
                caption[0] >= 'a' && caption[0] <= 'z' ? static_cast<char>(caption[0] - 'a' + 'A') : caption[0];
            return;
        }
    }
}

std::string_view heading_of(const PanelFrame& frame, const std::string& group) {
    const std::vector<PanelGroup>& chosen = frame.state.options.groups;
    const auto found = std::ranges::find(chosen, group, &PanelGroup::name);
    return frame.text(found == chosen.end() || found->label.empty() ? group : found->label);
}

bool differs_from_default(const PanelFrame& frame, const AppearanceParameter& parameter) {
    const PanelGuard& guard = frame.state.guard;
    const float usual =
        guard.is_active() ? guard.defaults().shapes().get(parameter.name).value_or(0) : parameter.default_value;
    return frame.editor.appearance().shapes().get(parameter.name).value_or(0) != usual;
}

void list_groups(PanelFrame& frame) {
    PanelState& state = frame.state;
    const MorphShapes& shapes = frame.editor.appearance().shapes();
    const auto parameters = shapes.parameters();
    // Rows hold still under a drag, even when it takes a value through its default.
    if (state.in_gesture && state.listed_parameters == parameters.size()) {
        return;
    }
    state.listed_parameters = parameters.size();
    std::size_t count = 0;
    for (std::size_t index = 0; index < parameters.size(); ++index) {
        const AppearanceParameter& parameter = parameters[index];
        std::size_t place = 0;
        while (place < count && parameters[state.groups[place].first].group != parameter.group) {
            ++place;
        }
        if (place == count) {
            state.groups.resize(std::max(state.groups.size(), ++count));
            state.groups[place].first = index;
            state.groups[place].rows.clear();
            state.groups[place].changed = false;
        }
        const bool changed = differs_from_default(frame, parameter);
        const auto found = [&](const AppearanceParameter& side) {
            return matches_search(state.search.data(),
                                  {frame.text(side.caption), side.label, side.name, heading_of(frame, side.group)});
        };
        const AppearanceParameter* twin = merged_twin(frame.editor, parameter);
        state.groups[place].changed |= changed;
        if (!parameter.hidden && !state.guard.is_fixed(parameter) && (changed || !state.only_changed) &&
            found(parameter) && (twin == nullptr || twin > &parameter || !found(*twin))) {
            state.groups[place].rows.push_back(index);
        }
    }
    state.groups.resize(count);
}

void draw_parameter(PanelFrame& frame, const AppearanceParameter& parameter) {
    Editor& editor = frame.editor;
    const AppearanceParameter* twin = merged_twin(editor, parameter);
    frame.state.caption = parameter.caption;
    if (twin != nullptr) {
        remove_side(frame.state.caption);
    }
    const float value = editor.appearance().shapes().get(parameter.name).value_or(0);
    const PanelGuard& guard = frame.state.guard;
    const glm::vec2 range = guard.range(parameter);
    const RowEdit edit = draw_row(
        frame, {parameter.name,
                twin == nullptr ? std::string_view() : twin->name,
                frame.text(frame.state.caption),
                value,
                differs_from_default(frame, parameter),
                true,
                {range.x, range.y, frame.text(parameter.negative_label), frame.text(parameter.positive_label)}});
    if (edit.value || edit.reset) {
        frame.edit(parameter.name, [&] {
            return edit.value ? editor.set(parameter.name, guard.clamped(parameter, *edit.value))
                              : editor.reset(parameter.name);
        });
        frame.events.focused_group = parameter.group;
    }
}

void draw_group_buttons(PanelFrame& frame, const ListedGroup& group) {
    const AppearanceParameter& first = frame.editor.appearance().shapes().parameters()[group.first];
    const float height = ImGui::GetFrameHeight();
    ImGui::SameLine(0, 0);
    if (!group.changed) {
        ImGui::Dummy({height, height});
    } else if (icon_button("reset group", Icon::reset, frame.text("Reset this group"), true, height)) {
        frame.edit({}, [&] {
            frame.editor.reset_group(first.group);
            return Result<void>();
        });
    }
    ImGui::SameLine(0, 0);
    if (first.expression || first.lopsided || !frame.tools().randomise) {
        ImGui::Dummy({height, height});
    } else if (icon_button("randomise group", Icon::dice, frame.text("Randomise this group"), false, height)) {
        frame.randomize(first.group);
        frame.events.focused_group = first.group;
    }
}

void draw_group(PanelFrame& frame, const ListedGroup& group, bool open_at_first) {
    const auto parameters = frame.editor.appearance().shapes().parameters();
    const std::string& name = parameters[group.first].group;
    const IdScope scope(name);
    // While filtering, headers have a state of their own and start open.
    const bool filtering = frame.state.search[0] != '\0' || frame.state.only_changed;
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID key = ImGui::GetID(filtering ? "open filtered" : "open");
    bool open = storage.GetBool(key, open_at_first || filtering);

    const float height = ImGui::GetFrameHeight();
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const float header_width = width - (frame.tools().row_buttons ? 2 * height : 0);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(low, {low.x + width, low.y + height}, ImGui::GetColorU32(ImGuiCol_Header),
                       ImGui::GetStyle().FrameRounding);
    ImGui::PushStyleColor(ImGuiCol_Button, ImVec4(0, 0, 0, 0));
    if (ImGui::Button("##header", {header_width, height})) {
        open = !open;
        storage.SetBool(key, open);
        frame.events.focused_group = open ? name : frame.events.focused_group;
    }
    reveal_neighbours();
    ImGui::PopStyleColor();
    const ImVec2 mark{low.x + height / 2, low.y + height / 2};
    const float reach = ImGui::GetFontSize() * 0.24F;
    draw.AddTriangleFilled({mark.x - reach, mark.y - reach}, {mark.x + reach, mark.y - (open ? reach : 0)},
                           {mark.x - (open ? 0 : reach), mark.y + reach},
                           ImGui::GetColorU32(ImGuiCol_TextDisabled));
    draw_text({low.x + height, low.y + ImGui::GetStyle().FramePadding.y}, heading_of(frame, name),
              ImGui::GetColorU32(ImGuiCol_Text), header_width - height);
    if (frame.tools().row_buttons) {
        draw_group_buttons(frame, group);
    }
    if (open) {
        if (!filtering) {
            draw_picks(frame, name);
        }
        draw_rows(group.rows, [&](std::size_t index) { draw_parameter(frame, parameters[index]); });
        ImGui::Spacing();
    }
}

void draw_weight(PanelFrame& frame, const std::string& target) {
    const MorphWeights& weights = frame.editor.appearance().shapes().weights();
    const float value = weights.get(target).value_or(0);
    const RowEdit edit = draw_row(frame, {.name = target,
                                          .caption = target,
                                          .value = value,
                                          .changed = value != weights.bindings(target)[0].initial});
    if (edit.value) {
        frame.edit(target, [&] { return frame.editor.set_weight(target, *edit.value); });
    } else if (edit.reset) {
        Appearance next = frame.editor.appearance();
        frame.edit(target,
                   [&] { return next.shapes().weights().reset(target).map([&] { frame.editor.replace(next); }); });
    }
}

}  // namespace

void draw_shape_tab(PanelFrame& frame) {
    const auto parameters = frame.editor.appearance().shapes().parameters();
    begin_list_under("sliders", [&] {
        draw_filters(frame,
                     std::any_of(parameters.begin(), parameters.end(), [](const AppearanceParameter& parameter) {
                         return !parameter.mirror.empty() && !parameter.expression;
                     }));
    });
    list_groups(frame);
    const auto& groups = frame.state.groups;
    const bool detected = std::all_of(groups.begin(), groups.end(), [&](const ListedGroup& group) {
        return std::find(detected_groups.begin(), detected_groups.end(), parameters[group.first].group) !=
               detected_groups.end();
    });
    constexpr std::size_t few = 12;
    std::size_t drawn = 0;
    const auto draw_if = [&](auto is_due) {
        for (const ListedGroup& group : groups) {
            if (!group.rows.empty() && is_due(parameters[group.first].group)) {
                draw_group(frame, group, parameters.size() <= few || (drawn == 0 && group.rows.size() <= few / 2));
                ++drawn;
            }
        }
    };
    if (const std::vector<PanelGroup>& chosen = frame.state.options.groups; !chosen.empty()) {
        for (auto wanted = chosen.begin(); wanted != chosen.end(); ++wanted) {
            // Only where it is first named.
            draw_if([&](const std::string& name) {
                return std::ranges::find(chosen, name, &PanelGroup::name) == wanted;
            });
        }
    } else if (detected) {
        for (const std::string_view wanted : detected_groups) {
            draw_if([&](const std::string& name) { return name == wanted; });
        }
    } else {
        draw_if([](const std::string& /*name*/) { return true; });
    }
    if (drawn == 0) {
        plain_text(frame.text(parameters.empty() ? "This model has no morph targets." : "No slider matches."),
                   ImGuiCol_TextDisabled);
    }
    ImGui::EndChild();
}

void draw_weights_tab(PanelFrame& frame) {
    PanelState& state = frame.state;
    begin_list_under("weights", [&] { draw_filters(frame, false); });
    const MorphWeights& weights = frame.editor.appearance().shapes().weights();
    const auto names = weights.names();
    if (!state.in_gesture || (!state.weight_rows.empty() && state.weight_rows.back() >= names.size())) {
        state.weight_rows.clear();
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (matches_search(state.search.data(), {names[i]}) &&
                (!state.only_changed ||
                 weights.get(names[i]).value_or(0) != weights.bindings(names[i])[0].initial)) {
                state.weight_rows.push_back(i);
            }
        }
    }
    draw_rows(state.weight_rows, [&](std::size_t index) { draw_weight(frame, names[index]); });
    if (state.weight_rows.empty()) {
        plain_text(frame.text("No target matches."), ImGuiCol_TextDisabled);
    }
    ImGui::EndChild();
}

}  // namespace likeness::detail
