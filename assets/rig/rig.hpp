#pragma once

#include "tools/maths.hpp"
#include "traits.hpp"

#include <likeness/core/model.hpp>

namespace likeness::character {

struct TargetRecipe {
    std::string name;
    Traits traits;
};

/// The targets that sliders work, directly or through the age macro. It adds their controls.
[[nodiscard]] std::vector<TargetRecipe> add_sliders(Controls& controls);
/// The ARKit shapes and visemes that those targets can make.
[[nodiscard]] std::vector<Alias> face_aliases();

/// Adds the joints as the model's first nodes, their skin, and how each target moves them.
void add_skeleton(ModelData& model, std::span<const TargetRecipe> targets);
/// Appends skin weights for a point of the body, in centimetres.
void weigh_body_vertex(Mesh& mesh, Vec point);
/// The same on the head, for a vertex with that share in the neck.
void weigh_head_vertex(Mesh& mesh, double neck_amount);

[[nodiscard]] std::vector<Clip> build_clips();

}  // namespace likeness::character
