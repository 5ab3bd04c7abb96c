#pragma once

#include <cstddef>
#include <cstdint>

/// Input past one of these bounds is refused with ErrorCode::limit_exceeded, before it costs time or memory.
namespace likeness::limits {

inline constexpr std::size_t model_file_bytes = std::size_t{1} << 30U;    ///< A model, buffer or image file.
inline constexpr std::size_t text_file_bytes = std::size_t{32} << 20U;    ///< A preset or controls file.
inline constexpr std::size_t decoded_bytes = std::size_t{2} << 30U;       ///< One model's data, unpacked.
inline constexpr std::size_t vertices = 10'000'000;                       ///< In one model.
inline constexpr std::size_t meshes = 65'536;                             ///< In one model.
inline constexpr std::size_t targets = 65'536;                            ///< In one mesh.
inline constexpr std::uint64_t vertex_targets = std::uint64_t{1} << 36U;  ///< A mesh's vertices times its targets.
inline constexpr std::size_t weights = 4'000'000;                         ///< Targets, summed over all nodes.
inline constexpr std::size_t add_ons = 10'000;                            ///< On one body.
inline constexpr std::size_t rules = 10'000;           ///< For sliders, for parts, and for colours.
inline constexpr std::size_t clip_frames = 250'000;    ///< In a clip that is retargeted.
inline constexpr std::size_t image_side = 16'384;      ///< In pixels.
inline constexpr std::size_t json_depth = 128;         ///< Nested arrays and objects.
inline constexpr std::size_t json_values = 8'000'000;  ///< In one document.

}  // namespace likeness::limits
