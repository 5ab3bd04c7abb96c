#pragma once

#include <likeness/io/bake.hpp>

#include "core/support/name_map.hpp"
#include "io/write/gltf_edit.hpp"

// The steps of a bake. They throw Refusal.
namespace likeness::detail {

/// What stays live.
struct KeptNames {
    NameSet parameters;
    NameSet targets;
    NameSet driven;  // Those of `targets` that are still driven.
};

/// What becomes of one mesh node.
struct NodePlan {
    bool hidden = false;
    std::vector<float> folded;             // By target, like the next: what goes into the base.
    std::vector<std::uint32_t> new_index;  // Or no_index for a target that is dropped.
    std::vector<float> live;               // By kept target, like the next: the new default weights.
    std::vector<float> clip_shift;         // Added to animation, so that it plays on top of the appearance.
    std::vector<bool> covered;             // By vertex, or empty.
};

struct BakePlan {
    const Model& model;
    const Appearance& appearance;
    const BakeOptions& options;
    EffectiveWeights weights;
    KeptNames kept;
    std::vector<NodePlan> nodes;
};

[[nodiscard]] BakePlan plan_bake(const Model& model, const Appearance& appearance, const BakeOptions& options);

/// For each mesh of the source, a node that has each of the meshes made from it, with that mesh's index.
using MeshVariants = std::vector<std::vector<std::pair<std::uint32_t, std::uint32_t>>>;

/// Also hides any node that is left with no faces.
[[nodiscard]] MeshVariants bake_meshes(BakePlan& plan, GltfEdit& edit);
void bake_weight_animations(const BakePlan& plan, GltfEdit& edit);
void bake_vrm(const BakePlan& plan, const MeshVariants& variants, Json& root);
void bake_joints(const BakePlan& plan, GltfEdit& edit);
[[nodiscard]] Controls cut_controls(const BakePlan& plan);

/// Drops samplers that no channel uses, then animations with no channel.
void tidy_animations(Json& root);

}  // namespace likeness::detail
