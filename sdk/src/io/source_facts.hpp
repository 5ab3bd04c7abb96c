#pragma once

#include <likeness/io/model_file.hpp>

// What the loader learnt about a model's file, for callers that must not depend on how it is held.
namespace likeness::detail {

/// The buffers and images that the file refers to, whether or not they exist. It lives as long as `loaded.source`.
[[nodiscard]] std::span<const std::filesystem::path> named_files(const LoadedModel& loaded);

/// The body's own glTF, or null if it was packed.
[[nodiscard]] const GltfSource* gltf_of(const LoadedModel& loaded);

[[nodiscard]] bool is_vrm(const LoadedModel& loaded);
/// True for a VRM animation that drives expressions or a gaze, which no clip holds.
[[nodiscard]] bool has_vrm_face_motion(const LoadedModel& loaded);

}  // namespace likeness::detail
