#include "editor/decals/decal_add_on.hpp"

#include "core/names/describe.hpp"
#include "core/support/refusal.hpp"
#include "io/image_reduce.hpp"
#include "io/layers/layer_stack.hpp"

#include <glm/trigonometric.hpp>

namespace likeness::app {
using namespace detail;

namespace {

const Material& paintable_material(const Model& model, const SurfaceSpot& spot) {
    if (spot.material == no_index || model.materials()[spot.material].name.empty()) {
        refuse(ErrorCode::unsupported,
               "a decal needs a material with a name, and this part of the character has none");
    }
    const Material& material = model.materials()[spot.material];
    if (!spot.is_mapped()) {
        refuse(ErrorCode::unsupported, "the character has no UVs here, on ", quote(material.name),
               ", so it cannot take a decal; try another spot, or unwrap the mesh");
    }
    return material;
}

struct Placing {
    glm::vec2 size{0};
    float turn = 0;
};

/// `extent` is on the surface. The image is stretched and mirrored as the UVs are, so that it looks neither.
Placing upright_placing(const SurfaceSpot& spot, const glm::vec3& up, glm::vec2 extent, glm::vec2 canvas) {
    const glm::vec3 right = glm::normalize(glm::cross(up, spot.normal));
    const glm::vec2 across = spot.to_uv * right * canvas;
    const glm::vec2 down = spot.to_uv * glm::cross(right, spot.normal) * canvas;
    const float hand = across.x * down.y - across.y * down.x < 0 ? -1.0F : 1.0F;
    // Where the UVs are sheared, the two axes share the error.
    const glm::vec2 direction = glm::normalize(across) * hand + glm::normalize(glm::vec2(down.y, -down.x));
    return {glm::vec2(glm::length(across) * hand, glm::length(down)) * extent / canvas,
            glm::degrees(std::atan2(direction.y, direction.x))};
}

}  // namespace

glm::vec2 canvas_of(const Model& model, const Appearance& appearance, std::uint32_t material) {
    return LayerStack(model, material, {}).canvas_for(appearance);
}

std::string decal_part(std::string_view name) {
    return cat("decal_", name);
}

ModelData decal_add_on(const Subject& subject, const SurfaceSpot& spot, const glm::vec3& up, float side,
                       const std::string& name, std::vector<std::byte> picture) {
    const Material& material = paintable_material(subject.model, spot);
    const std::string part = decal_part(name);
    const std::string label = caption_for(name);
    ModelData data{.images = {{part, std::move(picture)}}};
    // Decoding a little of it is the only way to know that it is whole.
    require(decode_reduced(data.images[0], 64));
    const glm::vec2 shape = require(image_size(data.images[0].bytes));
    const Placing placing = upright_placing(spot, up, shape * side / std::max(shape.x, shape.y),
                                            canvas_of(subject.model, subject.appearance, spot.material));
    Controls& controls = data.controls;
    const auto slider = [&](std::string_view what, std::string_view caption, glm::vec2 range, float start) {
        controls.parameters.push_back({.name = cat(part, '_', what),
                                       .label = cat(label, ": ", caption),
                                       .group = "Decals",
                                       .min = range.x,
                                       .max = range.y,
                                       .default_value = start,
                                       .expression = false});
        return LayerNumber{.parameter = controls.parameters.back().name};
    };
    const LayerPlace place{
        .center = {slider("u", "across", {0, 1}, spot.uv.x), slider("v", "down", {0, 1}, spot.uv.y)},
        .size = {{{placing.size.x}, {placing.size.y}}},
        .turn = slider("turn", "turn", {-180, 180}, placing.turn),
        .scale = slider("size", "size", {0.1F, 5}, 1)};
    controls.layers = {{.name = part,
                        .material = material.name,
                        .image = part,
                        .opacity = slider("opacity", "opacity", {0, 1}, 1),
                        .with = {{part, {name}}},
                        .place = place,
                        .label = label}};
    // With no odds, so that the randomiser gives it to nobody.
    controls.parts = {{.name = part,
                       .label = cat("Decal: ", label),
                       .choices = {{.name = std::string(no_choice)}, {.name = name, .odds = 0, .icon = part}}}};
    controls.add_on = true;
    return data;
}

}  // namespace likeness::app
