#pragma once

#include "core/wardrobe/shell.hpp"

namespace likeness::detail {

enum class Wearing : std::uint8_t {
    skin,   // Under everything.
    cloth,  // Under another garment, or over it: the overlap decides.
    hair,   // Under all but the skin, however far it sticks out.
};

struct InnerLayer {
    Wearing kind = Wearing::skin;
    float body_size = 1;        // Which distances are shares of.
    std::vector<bool> on_head;  // By vertex.
};

/// For each vertex of `inner`, whether it should go while `outer` is worn: it cannot be seen, or it comes through.
/// Empty if none should.
[[nodiscard]] std::vector<bool> find_covered(const Shell& inner, const IndexedShell& outer,
                                             const InnerLayer& layer);

}  // namespace likeness::detail
