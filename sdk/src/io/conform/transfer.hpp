#pragma once

#include <likeness/core/model.hpp>

namespace likeness::detail {

/// A garment's mesh nodes, remade to follow a body.
struct FittedGarment {
    std::vector<Mesh> meshes;         // Their materials are still the garment's.
    std::uint32_t skin = no_index;    // The body's, if it is skinned.
    std::uint32_t parent = no_index;  // Otherwise the body's node, in whose space the meshes are.
};

/// Throws Refusal.
[[nodiscard]] FittedGarment fit_garment(const Model& body, const Model& garment);

}  // namespace likeness::detail
