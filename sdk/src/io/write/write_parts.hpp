#pragma once

#include <likeness/core/model.hpp>

#include "io/write/glb_builder.hpp"

#include <functional>

// A model's parts as glTF. These throw Refusal.
namespace likeness::detail {

/// Takes an accessor and returns its index.
using AccessorSink = std::function<std::uint32_t(AccessorData, BufferUse)>;

/// write_glb, with the chance to add to the file's JSON.
[[nodiscard]] Bytes write_model(const Model& model, const std::function<void(Json&)>& amend);

/// One entry of a primitive's "targets".
[[nodiscard]] Json write_target(const MorphTarget& target, std::size_t vertex_count, const AccessorSink& add);
/// Sets JOINTS_0 and WEIGHTS_0.
void write_skinning(std::span<const glm::u16vec4> joints, std::span<const glm::vec4> weights, Json& attributes,
                    const AccessorSink& add);
/// Its primitives share one set of vertices, so that vertex numbers in controls still hold.
[[nodiscard]] Json write_mesh(const Mesh& mesh, const AccessorSink& add);
/// Appends any textures and samplers to `root`. Images keep their indices.
[[nodiscard]] Json write_material(const Material& material, std::span<const Image> images, Json& root);
/// Appends a channel and its sampler to an animation.
void write_joint_track(const JointTrack& track, Json& animation, const AccessorSink& add);
/// Null for a clip that drives nothing in the model, from `first_node` on.
[[nodiscard]] Json write_clip(const Clip& clip, const Model& model, const AccessorSink& add,
                              std::uint32_t first_node = 0);

}  // namespace likeness::detail
