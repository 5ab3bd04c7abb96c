#pragma once

#include "core/wardrobe/shell.hpp"

namespace likeness::detail {

/// A vertex's share in the motion of one on another mesh.
struct Tie {
    std::uint32_t vertex = 0;
    float share = 0;
};

using Ties = std::vector<std::vector<Tie>>;

/// Whether two of the body's vertices are on parts that move far apart, as a hand and a hip are.
using AreApart = std::function<bool(std::uint32_t, std::uint32_t)>;

/// For each garment vertex that stands for its place, the body vertices that carry it, with shares that sum to 1.
/// The others go with it, so that seams stay shut.
[[nodiscard]] Ties bind_to_surface(const Shell& garment, const IndexedShell& body, const AreApart& are_apart);

}  // namespace likeness::detail
