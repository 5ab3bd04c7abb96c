#pragma once

#include <likeness/core/controls.hpp>

#include "io/gltf/extensions.hpp"
#include "io/gltf/source.hpp"
#include "io/write/glb_builder.hpp"

namespace likeness::detail {

/// A loaded glTF being changed. Edit `json` and add accessors; finish() then writes only the data still in use.
/// Throws Refusal.
class GltfEdit {
public:
    /// `source` must outlive this.
    explicit GltfEdit(const GltfSource& from)
        : source(from),
          json(from.json),
          foreign(foreign_indices(from.json)),
          images_(from.images.begin(), from.images.end()) {}

    /// Returns an index to use in `json`.
    std::uint32_t add_accessor(AccessorData data);
    /// Appends an image to `json`. The bytes must outlive this.
    void add_image(const std::string& name, std::span<const std::byte> bytes);
    /// The index of an image that has these very bytes, unless there are none.
    [[nodiscard]] std::optional<std::size_t> find_image(std::span<const std::byte> bytes) const;
    /// Empty for one that is missing, or out of range.
    [[nodiscard]] std::span<const std::byte> image_bytes(std::uint32_t image) const;
    /// The caller renumbers whatever refers to later ones.
    void remove_images(const std::set<std::uint32_t>& images);
    /// Embeds the controls, or removes the embedded ones if there are none.
    void set_controls(const Controls& controls);
    /// How many of the first `count` items of a list must keep their places, for unknown extensions.
    [[nodiscard]] std::size_t pinned(std::size_t count) const;
    [[nodiscard]] Bytes finish();

    const GltfSource& source;
    Json json;
    const std::set<std::uint32_t> foreign;  // Indices that unknown extensions may hold.

private:
    std::vector<AccessorData> added_;
    std::vector<std::span<const std::byte>> images_;  // One for each in `json`.
};

}  // namespace likeness::detail
