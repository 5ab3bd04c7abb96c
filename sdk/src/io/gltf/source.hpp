#pragma once

#include "io/decode_budget.hpp"
#include "io/file_access.hpp"
#include "io/gltf/json_paths.hpp"
#include "io/gltf/tinygltf.hpp"
#include "preset/files/files.hpp"

#include <deque>

#include <likeness/core/mesh.hpp>

namespace likeness::detail {

/// A glTF with its files read and its compression undone: `json` describes `views` as plain data.
struct GltfSource {
    Json json;
    tinygltf::Model parsed;
    std::deque<Bytes> storage;
    std::vector<std::span<const std::byte>> views;
    std::vector<std::span<const std::byte>> images;  // Empty where the file is missing.
    std::vector<std::uint32_t> compressed_views;     // Draco streams, which nothing refers to any more.
    /// By mesh and primitive: where its vertices start in the Mesh. Primitives with the same accessors share them.
    std::vector<std::vector<std::uint32_t>> first_vertices;
    std::vector<std::filesystem::path> named_files;  // Of buffers and images, whether or not they were read.

    // For a model with add-ons only these and `named_files` are set. Each is null where the file was packed.
    std::shared_ptr<const GltfSource> body;
    std::vector<std::shared_ptr<const GltfSource>> add_ons;
};

// These throw Refusal.

class Repairs;

/// Appends to `views` and to their list in `json`, and returns the index.
std::size_t add_view(GltfSource& source, Bytes bytes);

/// Fills `views`, `images` and `named_files`.
void read_resources(GltfSource& source, std::span<const std::byte> binary_chunk, const FileAccess& access,
                    DecodeBudget& budget, Repairs& repairs, std::vector<std::string>& warnings);

/// `description` is a buffer view's EXT_meshopt_compression.
[[nodiscard]] Bytes decode_meshopt(const Json& description, std::span<const std::byte> stream,
                                   DecodeBudget& budget);

/// Gives each Draco primitive plain accessors.
void decode_draco_primitives(GltfSource& source, DecodeBudget& budget);

}  // namespace likeness::detail
