#pragma once

#include <likeness/core/mesh.hpp>

namespace likeness::bench {

/// Indices into a mesh's targets, ascending.
using Targets = std::vector<std::size_t>;

/// What a character's active targets are drawn from. No target is in two of the lists.
struct TargetLists {
    Targets face;
    Targets local;
    Targets dense;
};

/// Which of the targets that reshape the whole body count as dense. The others count as local.
enum class Density : std::uint8_t { mixed, heavy };

/// By fixed names on a MakeHuman body, and by size on any other mesh. It asks the product nothing, so that no
/// change to the product can change a workload.
[[nodiscard]] TargetLists list_targets(const Mesh& mesh, Density density);

}  // namespace likeness::bench
