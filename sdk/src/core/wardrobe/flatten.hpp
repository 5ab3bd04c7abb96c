#pragma once

#include "core/wardrobe/wardrobe.hpp"

// A model with add-ons as a plain one, which is what files hold. These throw Refusal.
namespace likeness::detail {

/// Where a node or a material came from.
struct Origin {
    std::size_t add_on = 0;
    std::uint32_t index = 0;  // In that add-on.
};

struct FlatModel {
    Model model;
    std::vector<Origin> nodes;  // Of those after the body's, like the next.
    std::vector<Origin> materials;
};

struct FlattenOptions {
    /// If set, add-ons that this look shows nothing of may be left out.
    const Appearance* worn = nullptr;
    /// Otherwise the meshes gain none of the body's targets.
    bool follows = true;
};

/// Meshes keep only the targets that move them, and the controls and clips state all that was worked out.
/// A model with no add-ons is returned as it is.
[[nodiscard]] FlatModel flatten(const Model& model, const FlattenOptions& options = {});

}  // namespace likeness::detail
