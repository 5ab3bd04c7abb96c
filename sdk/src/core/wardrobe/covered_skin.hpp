#pragma once

#include "core/wardrobe/shell.hpp"

namespace likeness::detail {

enum class Wearing : std::uint8_t {
    skin,   // Under everything.
    cloth,  // Under another garment, or over it: the overlap decides.
    hair,   // Under a hat, however far it sticks out. It lies over anything else.
};

/// A mesh that something may be worn over.
struct InnerLayer : IndexedShell {
    using IndexedShell::IndexedShell;

    Wearing kind = Wearing::skin;
    std::vector<glm::vec3> outwards;  // By vertex, like the next: the unit direction away from the body.
    std::vector<bool> on_head;
};

/// All that one choice shows and that can cover.
struct OuterLayer : IndexedShell {
    using IndexedShell::IndexedShell;

    bool is_headgear = false;
};

/// For each vertex of `inner`, whether it should go while `outer` is worn: it cannot be seen, or it comes through.
/// Empty if none should. Distances are shares of `body_size`.
[[nodiscard]] std::vector<bool> find_covered(const InnerLayer& inner, const OuterLayer& outer, float body_size);

}  // namespace likeness::detail
