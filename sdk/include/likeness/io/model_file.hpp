#pragma once

#include <likeness/core/model.hpp>
#include <likeness/core/result.hpp>

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Models in and out. Every call is safe on untrusted input, within limits.hpp, and from many threads.
namespace likeness {

namespace detail {
struct GltfSource;
}

/// The host's own files, as in a pak. Paths are UTF-8, with `/` and with no `.` or `..` that could be left out. The
/// calls are made on the loading thread, and never after the load returns.
struct FileReader {
    /// A whole file, or nothing if there is none. It is also asked for files that need not exist.
    std::function<std::optional<std::vector<std::byte>>(const std::string& path)> read;
    /// The whole paths of the files in or below a folder; none if it is no folder. Only folders of add-ons need it.
    std::function<std::vector<std::string>(const std::string& folder)> list;
};

struct LoadOptions {
    /// Used instead of the controls file beside the model. Either one wins over embedded controls.
    std::filesystem::path controls;
    /// Lets a model read buffers and images outside its own folder.
    bool allow_outside_files = false;
    /// Files and folders (docs/add-ons.md). A bad file is an error, but one in a folder is only a warning.
    std::vector<std::filesystem::path> add_ons;
    /// Before those, load_model takes the folder NAME.add-ons beside the model, if there is one.
    bool add_ons_beside = true;
    /// With its `read` set, every file comes from here, and none from the disk.
    FileReader files;
    /// For a game that blends, poses and changes clothes: keeps neither float deltas nor a source to bake from,
    /// which saves over half the memory. Finishing and sculpting still work, but take that back: see
    /// MorphMesh::source.
    bool compact = false;
};

/// `model` and `source` belong together: replace neither by itself.
struct LoadedModel {
    Model model;
    std::vector<std::string> warnings;
    /// The file's own contents, which bake and conform need. Null for a packed model with no add-ons; reset it to
    /// free memory.
    std::shared_ptr<const detail::GltfSource> source;
};

/// Opens glTF 2.0 (.gltf, .glb, .vrm) or a packed model, telling them apart by content.
[[nodiscard]] Result<LoadedModel> load_model(const std::filesystem::path& path, const LoadOptions& options = {});
/// The same from memory, which it takes over. `name` is for messages, and the model must be
/// self-contained; but with LoadOptions::files, `name` is its path there.
[[nodiscard]] Result<LoadedModel> parse_model(std::vector<std::byte> bytes, std::string_view name = "model",
                                              const LoadOptions& options = {});

/// Warnings of what a loaded file has and its Model does not, and so write_glb and pack_model leave out.
[[nodiscard]] std::vector<std::string> unheld_by_model(const LoadedModel& loaded);
/// A GLB of everything that a Model holds, controls included. To keep all of a loaded file, use bake instead.
[[nodiscard]] Result<std::vector<std::byte>> write_glb(const Model& model);
/// A file that opens faster than glTF, in this and every later release. The warnings open with it.
[[nodiscard]] Result<std::vector<std::byte>> pack_model(const Model& model,
                                                        std::span<const std::string> warnings = {});

/// Replaces a file atomically: on an error the old one is intact, and no partial one is left.
[[nodiscard]] Result<void> save_file(const std::filesystem::path& path, std::span<const std::byte> bytes);

}  // namespace likeness
