#pragma once

#include "editor/decals/textured_surface.hpp"

namespace likeness::app {

/// The size in pixels of a material's layers. Decals turn in pixels, so they need its shape.
[[nodiscard]] glm::vec2 canvas_of(const Model& model, const Appearance& appearance, std::uint32_t material);

/// The part that switches on the decal of that name, which is also the name of its one choice.
[[nodiscard]] std::string decal_part(std::string_view name);

/// An add-on that lays a picture at a spot, `side` long and with its top towards `up`. It has a slider for each of
/// the decal's numbers, and a part that starts at "none". Throws Refusal.
[[nodiscard]] ModelData decal_add_on(const Subject& subject, const SurfaceSpot& spot, const glm::vec3& up,
                                     float side, const std::string& name, std::vector<std::byte> picture);

}  // namespace likeness::app
