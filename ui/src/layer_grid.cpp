#include "tile_grid.hpp"

#include <algorithm>

namespace likeness::detail {
namespace {

/// The slider that fades a layer and does nothing to the shape, as "age" would. Null if there is none, or if a
/// part shows the layer and so has its tile.
const AppearanceParameter* fader_of(const TextureLayer& layer, const Controls& controls,
                                    const MorphShapes& shapes) {
    const AppearanceParameter* slider = layer.with.empty() ? shapes.find(layer.opacity.parameter) : nullptr;
    if (slider == nullptr || slider->hidden || !slider->positive.empty() || !slider->negative.empty()) {
        return nullptr;
    }
    const auto reads_it = [&](const DrivenTarget& driven) {
        return std::ranges::count(driven.by, slider->name, &DriverCurve::parameter) > 0;
    };
    return std::ranges::any_of(controls.driven, reads_it) ? nullptr : slider;
}

void fade(PanelFrame& frame, const TextureLayer& layer, const AppearanceParameter& slider, float value) {
    frame.edit(slider.name,
               [&] { return frame.editor.set(slider.name, frame.state.guard.clamped(slider, value)); });
    frame.events.focused_layer = layer.name;
}

}  // namespace

bool draw_layers(PanelFrame& frame) {
    const Controls* controls = frame.state.options.controls ? frame.state.options.controls() : nullptr;
    if (controls == nullptr) {
        return false;
    }
    const std::vector<TextureLayer>& layers = controls->layers;
    const MorphShapes& shapes = frame.editor.appearance().shapes();
    const auto slider_of = [&](std::size_t i) { return shapes.find(layers[i].opacity.parameter); };
    const auto label_of = [&](std::size_t i) {
        return std::string_view(layers[i].label.empty() ? slider_of(i)->label : layers[i].label);
    };
    const auto amount_of = [&](std::size_t i) { return shapes.get(layers[i].opacity.parameter).value_or(0); };
    std::vector<std::size_t>& tiles = frame.state.tiles;
    tiles.clear();
    std::string_view longest;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        // One slider may fade a layer on each of several materials.
        const auto shares_slider = [&](std::size_t other) {
            return layers[other].opacity.parameter == layers[i].opacity.parameter;
        };
        if (fader_of(layers[i], *controls, shapes) != nullptr && !frame.state.guard.is_fixed(*slider_of(i)) &&
            frame.is_sought(label_of(i), "Layers") && std::ranges::none_of(tiles, shares_slider)) {
            tiles.push_back(i);
            longest = frame.text(label_of(i)).size() > longest.size() ? frame.text(label_of(i)) : longest;
        }
    }
    if (tiles.empty()) {
        return false;
    }
    ImGui::PushID("layers");
    plain_text(frame.text("Layers"));
    TileGrid grid(frame, longest);
    grid.shorten(tiles,
                 [&](std::size_t i) { return amount_of(i) > 0 || layers[i].name == frame.state.faded_layer; });
    for (const std::size_t i : tiles) {
        const AppearanceParameter& slider = *slider_of(i);
        const IdScope scope(layers[i].name);
        const bool on = amount_of(i) > frame.state.guard.clamped(slider, 0);
        if (grid.add({{.layer = layers[i].name},
                      frame.text(label_of(i)),
                      on,
                      frame.editor.locks().contains(slider.name),
                      slider.name})) {
            fade(frame, layers[i], slider, on ? std::max(slider.min, 0.0F) : std::min(slider.max, 1.0F));
            frame.state.faded_layer.clear();
        }
    }
    for (const std::size_t i : tiles) {
        // The track stays under a drag that takes it to zero.
        if (float amount = amount_of(i); amount > 0 || layers[i].name == frame.state.faded_layer) {
            const AppearanceParameter& slider = *slider_of(i);
            const IdScope scope(layers[i].name);
            const bool locked = frame.editor.locks().contains(slider.name);
            const glm::vec2 range = frame.state.guard.range(slider);
            ImGui::BeginDisabled(locked);
            if (slider_track(amount, {range.x, range.y, frame.text(label_of(i))}) && !locked) {
                fade(frame, layers[i], slider, amount);
                frame.state.faded_layer = layers[i].name;
            }
            ImGui::EndDisabled();
        }
    }
    ImGui::PopID();
    ImGui::Spacing();
    return true;
}

}  // namespace likeness::detail
