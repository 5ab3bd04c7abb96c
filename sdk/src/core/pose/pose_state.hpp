#pragma once

#include "core/pose/fitted_skeleton.hpp"

namespace likeness::detail {

struct PoseState {
    /// One node's weighted sums over the clips being mixed.
    struct Mix {
        std::array<glm::vec4, 3> sums{};  // By JointChannel, like the next.
        std::array<float, 3> weights{};
    };

    explicit PoseState(const Skeleton& from);
    /// Works out the matrices from `transforms` and `moved`.
    void update_matrices();

    Skeleton owner;
    const FittedSkeleton& skeleton;
    PoseFitter fitter;
    // By node.
    std::vector<Mix> mixes;
    std::vector<Transform> mixed;  // It becomes `transforms` only once it is known to be finite.
    std::vector<Transform> transforms;
    std::vector<bool> driven;  // It becomes `moved` in the same way.
    std::vector<bool> moved;   // The others keep their bind matrices, with any shear.
    std::vector<glm::mat4> local;
    std::vector<glm::mat4> world;
    std::vector<std::vector<glm::mat4>> skinning;  // By skin, then by joint.
};

}  // namespace likeness::detail
