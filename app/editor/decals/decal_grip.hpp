#pragma once

#include "editor/decals/textured_surface.hpp"

#include <likeness/core/editor.hpp>

namespace likeness::app {

/// A hold on a decal whose place is set by sliders. Its middle moves it, and its rim turns and sizes it.
class DecalGrip {
public:
    /// True if any decal could be held, which costs far less than finding out where.
    [[nodiscard]] static bool any_to_hold(const Model& model, const Editor& editor);
    /// Of the topmost decal at the spot.
    [[nodiscard]] static std::optional<DecalGrip> at(const Model& model, const Editor& editor,
                                                     const SurfaceSpot& spot);

    [[nodiscard]] const TextureLayer& layer() const { return layer_; }
    [[nodiscard]] const SurfaceSpot& spot() const { return spot_; }
    [[nodiscard]] bool is_on_rim() const { return on_rim_; }
    /// Points round its edge, in UV space. Each quarter of them starts at a corner.
    [[nodiscard]] std::vector<glm::vec2> outline(const Appearance& appearance) const;

    /// Sets the sliders so that the point that is held follows the ray, within their ranges.
    void drag(Editor& editor, const TexturedSurface& surface, const Ray& ray);

private:
    DecalGrip(TextureLayer layer, LayerPlace place, SurfaceSpot spot, glm::vec2 canvas)
        : layer_(std::move(layer)), place_(std::move(place)), spot_(spot), canvas_(canvas) {}

    void move(Editor& editor, const SurfaceSpot& to);
    /// Turns and sizes it so that `arm_` becomes `arm`.
    void swing(Editor& editor, glm::vec2 arm);

    TextureLayer layer_;
    LayerPlace place_;
    SurfaceSpot spot_;
    glm::vec2 canvas_;
    glm::vec2 arm_{0};  // From its centre to the point that is held, in pixels.
    bool on_rim_ = false;
};

}  // namespace likeness::app
