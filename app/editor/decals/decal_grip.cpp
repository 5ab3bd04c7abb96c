#include "editor/decals/decal_grip.hpp"

#include "core/layers/layer_rules.hpp"
#include "editor/decals/decal_add_on.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>

namespace likeness::app {
using namespace detail;

namespace {

bool is_free(const LayerNumber& number, const Editor& editor) {
    return editor.appearance().shapes().contains(number.parameter) && !editor.locks().contains(number.parameter);
}

bool can_move(const LayerPlace& place, const Editor& editor) {
    return is_free(place.center[0], editor) || is_free(place.center[1], editor);
}

bool can_swing(const LayerPlace& place, const Editor& editor) {
    return is_free(place.turn, editor) || is_free(place.scale, editor) || is_free(place.size[0], editor) ||
           is_free(place.size[1], editor);
}

bool can_hold(const TextureLayer& layer, const Editor& editor) {
    return layer.place && opacity_of(layer, editor.appearance()) > 0 &&
           (can_move(*layer.place, editor) || can_swing(*layer.place, editor));
}

/// Passes over a number that is constant or locked.
void set_number(Editor& editor, const LayerNumber& number, float value) {
    if (is_free(number, editor) && std::isfinite(value)) {
        const AppearanceParameter& slider = *editor.appearance().shapes().find(number.parameter);
        static_cast<void>(editor.set(number.parameter, std::clamp(value, slider.min, slider.max)));
    }
}

glm::vec2 turned(glm::vec2 vector, float degrees) {
    const float cosine = std::cos(glm::radians(degrees));
    const float sine = std::sin(glm::radians(degrees));
    return {cosine * vector.x - sine * vector.y, sine * vector.x + cosine * vector.y};
}

float degrees_of(glm::vec2 vector) {
    return glm::degrees(std::atan2(vector.y, vector.x));
}

/// Turns and sizes a decal by what takes one vector to the other.
void turn_and_size(Editor& editor, const LayerPlace& place, glm::vec2 from, glm::vec2 to) {
    const Appearance before = editor.appearance();
    float turn = value_of(place.turn, before) + degrees_of(to) - degrees_of(from);
    if (const AppearanceParameter* slider = before.shapes().find(place.turn.parameter)) {
        const float middle = (slider->min + slider->max) / 2;
        turn = middle + std::remainder(turn - middle, 360.0F);
    }
    set_number(editor, place.turn, turn);
    using Numbers = std::span<const LayerNumber>;
    for (const LayerNumber& size : is_free(place.scale, editor) ? Numbers(&place.scale, 1) : Numbers(place.size)) {
        set_number(editor, size, value_of(size, before) * glm::length(to) / glm::length(from));
    }
}

}  // namespace

bool DecalGrip::any_to_hold(const Model& model, const Editor& editor) {
    return std::ranges::any_of(model.controls().layers,
                               [&](const TextureLayer& layer) { return can_hold(layer, editor); });
}

std::optional<DecalGrip> DecalGrip::at(const Model& model, const Editor& editor, const SurfaceSpot& spot) {
    constexpr float rim_from = 0.65F;  // Of the way from the centre to the edge.
    constexpr float rim_to = 1.2F;     // People aim at the outline, and miss it on both sides.
    if (spot.material == no_index || !spot.is_mapped()) {
        return std::nullopt;
    }
    const Appearance& look = editor.appearance();
    std::optional<DecalGrip> topmost;
    for (const TextureLayer& layer : model.controls().layers) {
        if (!layer.place || layer.material != model.materials()[spot.material].name || !can_hold(layer, editor)) {
            continue;
        }
        const LayerPlace& place = *layer.place;
        DecalGrip grip(layer, place, spot, canvas_of(model, look, spot.material));
        grip.arm_ = (spot.uv - value_of(place.center, look)) * grip.canvas_;
        const glm::vec2 within =
            glm::abs(2.0F * turned(grip.arm_, -value_of(place.turn, look)) / (size_of(place, look) * grip.canvas_));
        grip.on_rim_ =
            can_swing(place, editor) && (std::max(within.x, within.y) > rim_from || !can_move(place, editor));
        if (within.x <= rim_to && within.y <= rim_to) {
            topmost = std::move(grip);
        }
    }
    return topmost;
}

std::vector<glm::vec2> DecalGrip::outline(const Appearance& appearance) const {
    constexpr int steps = 12;
    const glm::vec2 half = size_of(place_, appearance) * canvas_ / 2.0F;
    const glm::vec2 center = value_of(place_.center, appearance);
    const float turn = value_of(place_.turn, appearance);
    std::vector<glm::vec2> uvs;
    for (const float side : {0.0F, 90.0F, 180.0F, 270.0F}) {
        for (int step = 0; step < steps; ++step) {
            const glm::vec2 on_square = turned({2 * static_cast<float>(step) / steps - 1, -1}, side);
            uvs.push_back(center + turned(on_square * half, turn) / canvas_);
        }
    }
    return uvs;
}

void DecalGrip::swing(Editor& editor, glm::vec2 arm) {
    const Appearance before = editor.appearance();
    turn_and_size(editor, place_, arm_, arm);
    // By what the ranges allowed, so that the rim comes back under the cursor after passing a limit.
    const Appearance& after = editor.appearance();
    arm_ = turned(arm_, value_of(place_.turn, after) - value_of(place_.turn, before)) *
           (glm::length(size_of(place_, after)) / glm::length(size_of(place_, before)));
}

void DecalGrip::move(Editor& editor, const SurfaceSpot& to) {
    constexpr float narrowest_seam = 0.02F;  // In UV space.
    const glm::vec2 expected = spot_.to_uv * (to.position - spot_.position);
    if (glm::distance(to.uv, spot_.uv + expected) > narrowest_seam + glm::length(expected)) {
        // Another island of UVs may lie another way, at another scale. The decal should look as it did.
        const auto carried = [&](glm::vec2 pixels) {
            return to.to_uv * spot_.step_for(pixels / canvas_) * canvas_;
        };
        const glm::vec2 down = turned({0, 1}, value_of(place_.turn, editor.appearance()));
        turn_and_size(editor, place_, down, carried(down));
        arm_ = carried(arm_);
    }
    spot_ = to;
    set_number(editor, place_.center[0], to.uv.x - arm_.x / canvas_.x);
    set_number(editor, place_.center[1], to.uv.y - arm_.y / canvas_.y);
}

void DecalGrip::drag(Editor& editor, const TexturedSurface& surface, const Ray& ray) {
    if (!on_rim_) {
        if (const auto to = surface.pick(ray, layer_.material); to && to->is_mapped()) {
            move(editor, *to);
        }
        return;
    }
    // On the plane that touches the spot, so that the cursor may leave the character.
    const float distance =
        glm::dot(spot_.position - ray.origin, spot_.normal) / glm::dot(ray.direction, spot_.normal);
    const glm::vec2 uv = spot_.uv + spot_.to_uv * (ray.origin + ray.direction * distance - spot_.position);
    if (distance > 0) {
        swing(editor, (uv - value_of(place_.center, editor.appearance())) * canvas_);
    }
}

}  // namespace likeness::app
