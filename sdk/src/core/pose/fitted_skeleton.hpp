#pragma once

#include <likeness/core/pose.hpp>

#include "core/humanoid/rig.hpp"

namespace likeness::detail {

struct FittedSkeleton {
    Model model;
    const HumanRig* rig = nullptr;  // The model's.
    BindPose bind;
    std::vector<Transform> local;  // The bind pose's, by node.
    float leg_length = 0;
    Soles soles;  // Empty unless it is grounded.
};

/// Skeleton::fit, for weights that are already worked out.
[[nodiscard]] FittedSkeleton fit_skeleton(const Model& model, const Appearance& appearance,
                                          const EffectiveWeights& weights, const SkeletonOptions& options);

/// Carries poses of a model's own skeleton over to a fitted one. It allocates only when it is made.
class PoseFitter {
public:
    /// The skeleton must outlive this.
    explicit PoseFitter(const FittedSkeleton& skeleton);

    /// `local` is by node, and only translations change. It is a mix of `clips`, or with none a clip of its own.
    void fit(std::span<Transform> local, std::span<const ClipSample> clips = {});

private:
    [[nodiscard]] float own_height(std::span<const Transform> local);
    [[nodiscard]] float mixed_height(std::span<const ClipSample> clips, float growth);

    const FittedSkeleton* skeleton_;
    bool is_models_own_ = false;            // As a finished character's is. One clip then needs no fitting.
    std::vector<std::uint32_t> leg_nodes_;  // Those that place either the model's own soles or the fitted ones.
    std::vector<bool> in_legs_;             // By node, like the next two.
    std::vector<Transform> one_clip_;
    std::vector<glm::mat4> world_;
};

/// The translation tracks that take the place of a clip's own, for an engine that plays it on the skeleton with no
/// Likeness. They are for the nodes that carry the body; none if adding the fit's offset is all that it needs.
[[nodiscard]] Result<std::vector<JointTrack>> fitted_travel(const FittedSkeleton& skeleton, const Clip& clip);

}  // namespace likeness::detail
