#pragma once

#include "io/gltf/source.hpp"
#include "io/imported_model.hpp"

// From a glTF to editable data. These throw Refusal.
namespace likeness::detail {

[[nodiscard]] ImportedModel import_gltf(Bytes file, const FileAccess& access);

// Its steps, in order.

/// Also fills source.first_vertices. The targets have no names yet.
void import_meshes(GltfSource& source, DecodeBudget& budget, ImportedModel& imported);
void import_nodes(const GltfSource& source, ImportedModel& imported);
void name_targets(const GltfSource& source, ImportedModel& imported);
void import_materials(const GltfSource& source, ModelData& data);
/// One clip for each animation, so that their indices agree.
void import_clips(const GltfSource& source, DecodeBudget& budget, ImportedModel& imported);

/// The weights that an animation channel drives, directly or through KHR_animation_pointer.
struct WeightChannel {
    std::vector<std::uint32_t> nodes;  // Those with targets.
    std::uint32_t target = no_index;   // Or all of them.
};
[[nodiscard]] std::optional<WeightChannel> as_weight_channel(const Json& channel, const GltfSource& source);

/// In the order of JointChannel.
inline constexpr std::array<std::string_view, 3> joint_paths{"translation", "rotation", "scale"};

/// The part of a node's transform that an animation channel drives, directly or through KHR_animation_pointer.
struct JointTarget {
    std::uint32_t node = no_index;  // It may be out of range.
    JointChannel channel = JointChannel::translation;
};
[[nodiscard]] std::optional<JointTarget> as_joint_target(const Json& channel);
/// True if the node has a scale of zero or less, which its matrix cannot tell from other rotations and scales.
[[nodiscard]] bool has_flipped_axes(const GltfSource& source, std::uint32_t node);

[[nodiscard]] std::size_t target_count(const tinygltf::Mesh& mesh);

}  // namespace likeness::detail
