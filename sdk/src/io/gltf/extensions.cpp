#include "io/gltf/extensions.hpp"

#include <likeness/core/mesh.hpp>

#include "core/support/glob.hpp"
#include "io/gltf/json_paths.hpp"

namespace likeness::detail {
namespace {

constexpr std::string_view instancing = "EXT_mesh_gpu_instancing";

constexpr auto read_extensions = std::to_array<std::string_view>({
    "KHR_materials_unlit",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_texture_transform",
    "EXT_texture_webp",
    "KHR_mesh_quantization",
    "KHR_draco_mesh_compression",
    "EXT_meshopt_compression",
    "KHR_node_visibility",
});

/// A bake keeps these right, but a Model holds none or only part of what they say.
constexpr auto carried_extensions = std::to_array<std::string_view>({
    "KHR_materials_*",
    "KHR_texture_*",
    "EXT_texture_*",
    "MSFT_texture_dds",
    "KHR_lights_punctual",
    "KHR_animation_pointer",
    "KHR_xmp_json_ld",
    instancing,
    "VRM",
    "VRMC_*",
});

bool is_among(std::span<const std::string_view> globs, std::string_view name) {
    return std::ranges::any_of(globs, [&](std::string_view glob) { return matches_glob(glob, name); });
}

bool is_known(std::string_view name) {
    return is_among(read_extensions, name) || is_among(carried_extensions, name);
}

void gather_indices(const Json& value, std::set<std::uint32_t>& indices) {
    if (value.is_structured()) {
        for (const Json& child : value) {
            gather_indices(child, indices);
        }
    } else if (value.is_string()) {
        // It may be a JSON pointer.
        for (const std::string_view step : split(value.get_ref<const std::string&>(), "/")) {
            indices.insert(parse_index(step));
        }
    } else {
        indices.insert(index_at(value, ""));
    }
}

}  // namespace

void check_extensions(const Json& root, std::vector<std::string>& warnings) {
    std::set<std::string> ignored;
    for (const Json& entry : member(root, "extensionsRequired")) {
        const std::string name = text_at(entry, "");
        if (!is_known(name)) {
            refuse(ErrorCode::unsupported, "it requires the extension ", quote(name),
                   ", which Likeness cannot read; ",
                   name == "KHR_meshopt_compression" ? "use EXT_meshopt_compression (gltfpack -c or -cc)"
                                                     : "export it without that extension");
        }
        if (!is_among(read_extensions, name) && name != instancing) {
            ignored.insert(name);
        }
    }
    for (const std::string& name : ignored) {
        warnings.push_back(cat("it requires ", printable(name),
                               ", which a bake keeps, but which is not fully shown, measured or packed"));
    }
    const Json& nodes = member(root, "nodes");
    const auto is_instanced = [](const Json& node) { return member(node, "extensions").contains(instancing); };
    if (std::any_of(nodes.begin(), nodes.end(), is_instanced)) {
        warnings.push_back(cat("it repeats a mesh with ", instancing,
                               ", which a bake keeps; the mesh is shown, measured and packed once, at its node"));
    }
}

std::set<std::uint32_t> foreign_indices(const Json& root) {
    std::set<std::uint32_t> indices;
    for_each_extension(root, [&](const std::string& name, const Json& content) {
        if (!is_known(name)) {
            gather_indices(content, indices);
        } else if (name == "KHR_animation_pointer") {
            // A bake rewrites the pointers to weights, and no others.
            const std::string pointer = text_at(content, "pointer");
            if (const auto steps = split(pointer, "/");
                steps.size() > 2 && steps[0] == "meshes" && steps[2] != "weights") {
                indices.insert(parse_index(steps[1]));
            }
        }
    });
    indices.erase(no_index);
    return indices;
}

}  // namespace likeness::detail
