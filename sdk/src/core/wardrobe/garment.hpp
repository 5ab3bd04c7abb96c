#pragma once

#include "core/wardrobe/wearer.hpp"

namespace likeness::detail {

enum class Hold : std::uint8_t {
    rigid,      // It follows a joint, and no target.
    own_skin,   // It keeps its weights.
    body_skin,  // It takes the weights of the skin beneath it.
    body_node,  // The body has no skin, and it goes into the space of the main node.
};

/// One mesh node of an add-on, as it was modelled on a body. Immutable.
struct Garment {
    MorphMesh own;
    std::shared_ptr<const Wearer> wearer;
    Hold hold = Hold::rigid;
    std::uint32_t first_material = 0;           // Added to its own indices.
    std::shared_ptr<const TargetList> targets;  // Its own, and then those of the body that it lacks.
    std::vector<float> weights;                 // Of its own targets, in the shape that fits the body.
    glm::mat4 transform{1};                     // Into the scene, where it has no joints.
    std::vector<glm::mat4> joints;              // Into the scene.

    [[nodiscard]] glm::mat4 to_scene(std::size_t vertex) const;
    [[nodiscard]] std::vector<glm::vec3> scene_positions() const;
};

/// On the body's joints or node, with its vertices in their order. With `follows` it gains the body's targets, and
/// its base is its shape with their defaults taken out.
[[nodiscard]] Mesh fit_garment(const Garment& garment, bool follows = true);

}  // namespace likeness::detail
