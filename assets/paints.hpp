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
    stubble,
    top,
    trousers,
    trim,
    shoes,
    frames
};

/// Adds the materials and their colour slots.
void add_paints(ModelData& model);

}  // namespace likeness::character
