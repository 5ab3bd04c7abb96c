#include "io/write/gltf_edit.hpp"

#include <likeness/core/mesh.hpp>

#include "io/gltf/accessor.hpp"
#include "preset/controls_json.hpp"

namespace likeness::detail {
namespace {

struct AccessorPlace {
    std::string_view path;
    BufferUse use;
};

constexpr auto accessor_places = std::to_array<AccessorPlace>({
    {"meshes/*/primitives/*/attributes/*", BufferUse::vertices},
    {"meshes/*/primitives/*/targets/*/*", BufferUse::vertices},
    {"meshes/*/primitives/*/indices", BufferUse::indices},
    {"skins/*/inverseBindMatrices", BufferUse::other},
    {"animations/*/samplers/*/input", BufferUse::other},
    {"animations/*/samplers/*/output", BufferUse::other},
    {"nodes/*/extensions/EXT_mesh_gpu_instancing/attributes/*", BufferUse::other},
});

using Uses = std::vector<std::optional<BufferUse>>;

Uses accessor_uses(Json& root, std::size_t count) {
    Uses uses(count);
    for (const AccessorPlace& place : accessor_places) {
        for_each_at(root, place.path, [&](const Json& index) { uses[index.get<std::size_t>()] = place.use; });
    }
    return uses;
}

std::vector<bool> need_bounds(Json& root, std::size_t count) {
    std::vector<bool> needed(count);
    for (const char* path : {"meshes/*/primitives/*/attributes/POSITION",
                             "meshes/*/primitives/*/targets/*/POSITION", "animations/*/samplers/*/input"}) {
        for_each_at(root, path, [&](const Json& index) { needed[index.get<std::size_t>()] = true; });
    }
    return needed;
}

/// Exporters leave them out, or round them.
void measure_bounds(const Accessor& accessor, Json& description) {
    const std::size_t width = accessor.components();
    SparseFloats stored = accessor.nonzero(width);
    if (const float largest = accessor.normalizing_divisor(); largest != 1) {
        for (float& value : stored.values) {
            value = std::round(value * largest);
        }
    }
    if (std::ranges::all_of(stored.values, [](float value) { return std::isfinite(value); })) {
        set_bounds(description, stored.values, width, stored.indices.size() < accessor.count());
    }
}

/// Copies one accessor's own bytes, out of whatever it shared a buffer view with.
AccessorData copy_accessor(const GltfSource& source, std::size_t index, BufferUse use, bool bounded) {
    const Accessor accessor(source, index);
    const std::size_t size = accessor.element_bytes();
    const std::size_t stride = use == BufferUse::vertices ? (size + 3) / 4 * 4 : size;
    const auto places = accessor.sparse_index_bytes();
    const auto values = accessor.sparse_value_bytes();
    AccessorData data{member(source.json, "accessors")[index],
                      accessor.dense_bytes(stride),
                      stride == size ? 0 : stride,
                      {places.begin(), places.end()},
                      {values.begin(), values.end()}};
    for (const char* part : {"", "sparse/indices", "sparse/values"}) {
        for_each_at(data.description, part, [](Json& object) {
            object.erase("bufferView");
            object.erase("byteOffset");
        });
    }
    if (places.empty()) {
        data.description.erase("sparse");
    }
    // Bounds that glTF does not ask for are kept, and so must be true as well.
    if ((bounded || data.description.contains("min")) && accessor.stored_count() > 0 &&
        accessor.components() <= 4) {
        measure_bounds(accessor, data.description);
    } else if (bounded) {
        set_bounds(data.description, {}, accessor.components());
    }
    return data;
}

/// Keeps, at their indices, the accessors and views that an unknown extension may refer to.
void keep_foreign_data(const GltfSource& source, const std::set<std::uint32_t>& indices, GlbBuilder& builder,
                       Uses& uses) {
    for (const std::uint32_t index : indices) {
        if (index < source.parsed.accessors.size() && !uses[index]) {
            uses[index] = BufferUse::other;
        }
        if (index < source.views.size()) {
            Json view = member(source.json, "bufferViews")[index];
            remove_extension(view, "EXT_meshopt_compression");
            if (constexpr std::uint32_t longest = 252;
                index_at(view, "byteStride") % 4 != 0 || index_at(view, "byteStride") > longest) {
                view.erase("byteStride");
            }
            builder.add_view(source.views[index], std::move(view), index);
        }
    }
}

}  // namespace

std::uint32_t GltfEdit::add_accessor(AccessorData data) {
    added_.push_back(std::move(data));
    return static_cast<std::uint32_t>(source.parsed.accessors.size() + added_.size() - 1);
}

void GltfEdit::add_image(const std::string& name, std::span<const std::byte> bytes) {
    json["images"].push_back({{"name", name}, {"uri", "missing.png"}});
    images_.push_back(bytes);
}

std::span<const std::byte> GltfEdit::image_bytes(std::uint32_t image) const {
    return image < images_.size() ? images_[image] : std::span<const std::byte>{};
}

void GltfEdit::remove_images(const std::set<std::uint32_t>& images) {
    std::vector<std::span<const std::byte>> kept;
    std::uint32_t next = 0;
    prune(json, "images", [&](const Json& /*image*/) {
        if (!images.contains(next)) {
            kept.push_back(images_[next]);
        }
        return images.contains(next++);
    });
    images_ = std::move(kept);
}

std::optional<std::size_t> GltfEdit::find_image(std::span<const std::byte> bytes) const {
    for (std::uint32_t index = 0; index < member(json, "images").size() && !bytes.empty(); ++index) {
        if (as_text(image_bytes(index)) == as_text(bytes)) {
            return index;
        }
    }
    return std::nullopt;
}

void GltfEdit::set_controls(const Controls& controls) {
    Json written = write_controls(controls);
    const Json& extras = member(json, "extras");
    if (holds_controls(written) && (extras.is_null() || extras.is_object())) {
        json["extras"]["likeness"] = std::move(written);
    } else if (extras.contains("likeness")) {
        json["extras"].erase("likeness");
    }
}

std::size_t GltfEdit::pinned(std::size_t count) const {
    const auto end = foreign.lower_bound(static_cast<std::uint32_t>(count));
    return end == foreign.begin() ? 0 : *std::prev(end) + 1;
}

Bytes GltfEdit::finish() {
    const std::size_t old_count = source.parsed.accessors.size();
    Uses uses = accessor_uses(json, old_count + added_.size());
    const std::vector<bool> bounded = need_bounds(json, uses.size());
    GlbBuilder builder;
    keep_foreign_data(source, foreign, builder, uses);
    std::vector<std::uint32_t> renumbered(uses.size());
    // Those that keep their indices claim them first.
    for (const bool pinned : {true, false}) {
        for (std::uint32_t i = 0; i < uses.size(); ++i) {
            const std::optional<BufferUse> use = uses[i];
            if (!use || pinned != (i < old_count && foreign.contains(i))) {
                continue;
            }
            AccessorData data =
                i < old_count ? copy_accessor(source, i, *use, bounded[i]) : std::move(added_[i - old_count]);
            renumbered[i] = builder.add_accessor(std::move(data), *use, pinned ? std::optional(i) : std::nullopt);
        }
    }
    for (const AccessorPlace& place : accessor_places) {
        for_each_at(json, place.path, [&](Json& index) { index = renumbered[index.get<std::size_t>()]; });
    }
    std::size_t next = 0;
    for_each_at(json, "images/*", [&](Json& image) {
        const auto bytes = images_[next++];
        if (bytes.empty()) {
            image.erase("bufferView");
        } else {
            builder.add_image(image, bytes);
        }
    });
    for_each_at(json, "buffers/*", [](Json& buffer) { remove_extension(buffer, "EXT_meshopt_compression"); });
    for (const char* key : {"extensionsUsed", "extensionsRequired"}) {
        prune(json, key, [](const Json& name) {
            return name == "EXT_meshopt_compression" || name == "KHR_draco_mesh_compression";
        });
    }
    return builder.finish(std::move(json));
}

}  // namespace likeness::detail
