#pragma once

#include "core/wardrobe/wearer.hpp"

namespace likeness::detail {

/// How an add-on's skeleton lies on a body's. The lists are by the add-on's node.
struct JointMatch {
    std::vector<std::uint32_t> body_nodes;  // Or no_index.
    /// At rest on the body, in the scene's space. Its joints have the body's places, but keep their own axes.
    std::vector<glm::mat4> world;
};

/// By name, with or without a prefix such as "mixamorig:", or if no name matches, by humanoid bone.
[[nodiscard]] JointMatch match_joints(const Wearer& wearer, const Model& add_on);

}  // namespace likeness::detail
