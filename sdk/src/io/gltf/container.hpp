#pragma once

#include "preset/files/files.hpp"

// The GLB wrapper. These throw Refusal.
namespace likeness::detail {

/// Views into a file.
struct GltfChunks {
    std::string_view json;
    std::span<const std::byte> binary;
};

/// Takes a GLB or plain JSON, and says what else a file is when it can tell.
[[nodiscard]] GltfChunks split_gltf(std::span<const std::byte> file);
[[nodiscard]] Bytes join_glb(std::string json, std::span<const std::byte> binary);

}  // namespace likeness::detail
