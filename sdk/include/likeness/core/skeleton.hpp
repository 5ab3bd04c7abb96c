#pragma once

#include <likeness/core/effective_weights.hpp>
#include <likeness/core/model.hpp>

#include <glm/mat4x4.hpp>

#include <cstdint>
#include <vector>

// These calls allocate their results, and are safe from many threads.
namespace likeness {

/// A model's rest pose: what a game gives its skinning and its animation system.
struct BindPose {
    std::vector<glm::mat4> local;                       ///< By node, relative to the parent.
    std::vector<glm::mat4> world;                       ///< By node.
    std::vector<std::vector<glm::mat4>> inverse_binds;  ///< By skin, then by joint.
};

enum class JointSource : std::uint8_t {
    authored,   ///< The joint offsets in the model's controls; with none, joints stay put.
    estimated,  ///< Those, and for each target with none, the motion of the skin around each joint.
};

/// The rest pose with its joints moved to suit `weights`, which are this model's. Joints keep their
/// orientation, so rotation tracks still apply; add the change in `local` to any translation track.
[[nodiscard]] BindPose fit_bind_pose(const Model& model, const EffectiveWeights& weights,
                                     JointSource source = JointSource::authored);

}  // namespace likeness
