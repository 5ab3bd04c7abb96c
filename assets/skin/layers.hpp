#pragma once

#include "figure.hpp"

namespace likeness::character {

/// Adds the layers of the skin and lips with their images and controls, and the image of the iris.
void add_skin_layers(const Figure& figure, ModelData& model);

/// Adds the layers that tops and bottoms can have, with their images and parts.
void add_cloth_patterns(ModelData& model);

}  // namespace likeness::character
