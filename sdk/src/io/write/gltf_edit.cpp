#include "io/write/gltf_edit.hpp"

#include <likeness/core/mesh.hpp>

#include "io/gltf/accessor.hpp"
#include "io/gltf/schema.hpp"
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

constexpr auto view_places = std::to_array<std::string_view>({
    "accessors/*/bufferView",
    "accessors/*/sparse/indices/bufferView",
    "accessors/*/sparse/values/bufferView",
    "images/*/bufferView",
});

using Uses = std::vector<std::optional<BufferUse>>;

Uses accessor_uses(Json& root, std::size_t count) {
    Uses uses(count);
    for (const AccessorPlace& place : accessor_places) {
        for_each_at(root, place.path, [&](const Json& index) { uses[index.get<std::size_t>()] = place.use; });
    }
    return uses;
}

/// Copies one accessor's own bytes, out of whatever it shared a buffer view with.
AccessorData copy_accessor(const GltfSource& source, std::size_t index, BufferUse use) {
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
    return data;
}

void remove_extension(Json& object, const char* name) {
    if (const auto extensions = object.find("extensions"); extensions != object.end() && extensions->is_object()) {
        extensions->erase(name);
        if (extensions->empty()) {
            object.erase("extensions");
        }
    }
}

/// An unknown extension may refer to any accessor or view by index. So those that nothing known refers to are kept,
/// and no survivor changes its index.
void keep_foreign_data(const GltfSource& source, GlbBuilder& builder, Uses& uses) {
    Json original = source.json;
    const Uses known = accessor_uses(original, source.parsed.accessors.size());
    for (std::size_t i = 0; i < known.size(); ++i) {
        uses[i] = known[i] ? uses[i] : BufferUse::other;
    }
    std::vector<bool> known_views(source.views.size());
    for (const std::string_view path : view_places) {
        for_each_at(original, path, [&](const Json& index) { known_views[index.get<std::size_t>()] = true; });
    }
    for (const std::uint32_t view : source.compressed_views) {
        known_views[view] = true;
    }
    for (std::uint32_t view = 0; view < known_views.size(); ++view) {
        if (!known_views[view]) {
            remove_extension(original["bufferViews"][view], "EXT_meshopt_compression");
            builder.add_view(source.views[view], original["bufferViews"][view], view);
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
    added_images_.push_back(bytes);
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

Bytes GltfEdit::finish() {
    const std::size_t old_count = source.parsed.accessors.size();
    Uses uses = accessor_uses(json, old_count + added_.size());
    const bool keep_indices = uses_unknown_extension(source.json);
    GlbBuilder builder;
    if (keep_indices) {
        keep_foreign_data(source, builder, uses);
    }
    std::vector<std::uint32_t> renumbered(uses.size());
    for (std::uint32_t i = 0; i < uses.size(); ++i) {
        if (const auto use = uses[i]) {
            const bool old = i < old_count;
            renumbered[i] =
                builder.add_accessor(old ? copy_accessor(source, i, *use) : std::move(added_[i - old_count]), *use,
                                     old && keep_indices ? std::optional(i) : std::nullopt);
        }
    }
    for (const AccessorPlace& place : accessor_places) {
        for_each_at(json, place.path, [&](Json& index) { index = renumbered[index.get<std::size_t>()]; });
    }
    std::size_t next = 0;
    for_each_at(json, "images/*", [&](Json& image) {
        const auto bytes =
            next < source.images.size() ? source.images[next] : added_images_[next - source.images.size()];
        ++next;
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
