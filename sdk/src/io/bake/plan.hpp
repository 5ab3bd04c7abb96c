#pragma once

#include <likeness/io/bake.hpp>

#include "core/support/name_map.hpp"
#include "io/write/gltf_edit.hpp"

#include <deque>

// The steps of a bake. They throw Refusal.
namespace likeness::detail {

/// What stays live.
struct KeptNames {
    NameSet parameters;
    NameSet targets;
    NameSet aliases;  // Those that were asked for by name.
    NameSet driven;   // Those of `targets` that are still driven.
};

/// What becomes of one mesh node.
struct NodePlan {
    bool hidden = false;
    std::vector<float> folded;             // By target, like the next: what goes into the base.
    std::vector<std::uint32_t> new_index;  // Or no_index for a target that is dropped.
    std::vector<float> live;               // By kept target, like the next: the new default weights.
    std::vector<float> clip_shift;         // Added to animation, so that it plays on top of the appearance.
    std::vector<bool> covered;             // By vertex, or empty, like the next.
    std::vector<glm::vec3> normals;        // Recomputed.
};

struct BakePlan {
    const Model& model;
    const Appearance& appearance;
    const BakeOptions& options;
    EffectiveWeights weights;
    KeptNames kept;
    std::vector<NodePlan> nodes;
    std::vector<bool> painted;         // By material: its new texture holds its layers, and its colour.
    std::deque<Bytes> painted_images;  // They outlive the edit.
};

[[nodiscard]] BakePlan plan_bake(const Model& model, const Appearance& appearance, const BakeOptions& options);

/// Fills `kept`, from the options and the weights.
void find_kept(BakePlan& plan);
/// Of a slider or a target, with the pose on top of the look.
[[nodiscard]] float posed_value(const BakePlan& plan, const std::string& name);

/// Of a mesh at these weights, alone; none if it has no normals.
[[nodiscard]] std::vector<glm::vec3> recomputed_normals(const MorphMesh& mesh, std::span<const float> weights);
/// Fills each node's `normals`. Where two meshes met smoothly and still meet, both get the same.
void recompute_normals(BakePlan& plan);

/// The attribute `name` of a primitive with the node's targets folded in; nothing if it stays as it is.
/// `first` is where the primitive's vertices start in its mesh.
[[nodiscard]] std::optional<AccessorData> fold_attribute(const GltfSource& source,
                                                         const tinygltf::Primitive& primitive,
                                                         const std::string& name, const NodePlan& node,
                                                         std::uint32_t first);

/// For each mesh of the source, a node that has each of the meshes made from it, with that mesh's index.
using MeshVariants = std::vector<std::vector<std::pair<std::uint32_t, std::uint32_t>>>;

/// Also hides any node that is left with no faces.
[[nodiscard]] MeshVariants bake_meshes(BakePlan& plan, GltfEdit& edit);
void bake_weight_animations(const BakePlan& plan, GltfEdit& edit);
void bake_vrm(const BakePlan& plan, const MeshVariants& variants, Json& root);
/// Of the expressions that the bake leaves without their targets, and of a licence that forbids it.
[[nodiscard]] std::vector<std::string> vrm_warnings(const BakePlan& plan, const GltfSource& source);
/// Fills `painted`, and drops the images that are of no more use.
void bake_layers(BakePlan& plan, GltfEdit& edit);
/// Removes those of `textures` that nothing uses; then likewise their images, and the images of these names.
void drop_unused_textures(GltfEdit& edit, std::set<std::uint32_t> textures, const NameSet& image_names);
/// VRM 0.x repeats the materials in a list of its own. Null if this one is not there.
[[nodiscard]] Json* find_vrm0_material(Json& root, std::size_t index, const std::string& name);
void bake_colors(const BakePlan& plan, Json& root);
void bake_joints(const BakePlan& plan, GltfEdit& edit);
[[nodiscard]] Controls cut_controls(const BakePlan& plan, const GltfSource& source);

/// Drops samplers that no channel uses, then animations with no channel.
void tidy_animations(GltfEdit& edit);

}  // namespace likeness::detail
