#pragma once

#include <likeness/core/model.hpp>

namespace likeness::character {

/// The materials, in the model's order.
enum class Paint : std::uint8_t {
    skin,
    lips,
    mouth,
    teeth,
    eyeball,
    iris,
    glint,
    lashes,
    hair,
    curls,
    brows,
    beard,
    nails,
    top,
    trousers,
    trim,
    shoes,
    frames,
    accent,
    leather,
    metal,
    horn
};

/// Adds the materials and their colour slots.
void add_paints(ModelData& model);

/// Gives an add-on copies of the body's materials that its mesh uses, which then share their colours and patterns.
void borrow_paints(const ModelData& body, Mesh& mesh, ModelData& add_on);

}  // namespace likeness::character
