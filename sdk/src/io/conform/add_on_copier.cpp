#include "io/conform/dress.hpp"
#include "io/gltf/accessor.hpp"
#include "io/gltf/vrm.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace likeness::detail {
namespace {

/// Those that a Mesh holds.
bool is_held(std::string_view attribute) {
    return attribute.starts_with("JOINTS_") || attribute.starts_with("WEIGHTS_") ||
           std::ranges::count(std::array<std::string_view, 6>{"POSITION", "NORMAL", "TANGENT", "TEXCOORD_0",
                                                              "TEXCOORD_1", "COLOR_0"},
                              attribute) > 0;
}

/// Copies the members that `to` lacks, and returns the keys that it has with another value.
std::vector<std::string> merge_extras(const Json& from, Json& to) {
    std::vector<std::string> clashes;
    const Json& extras = member(from, "extras");
    if (!extras.is_null() && !extras.is_object() && !to.contains("extras")) {
        to["extras"] = extras;
    }
    if (!extras.is_object()) {
        return clashes;
    }
    for (const auto& [key, value] : extras.items()) {
        if (key == "likeness" || key == "targetNames") {
            continue;
        }
        Json& own = to["extras"];
        if ((own.is_null() || own.is_object()) && !own.contains(key)) {
            own[key] = value;
        } else if (!own.is_object() || own[key] != value) {
            clashes.push_back(key);
        }
    }
    return clashes;
}

}  // namespace

AddOnCopier::AddOnCopier(const GltfSource& source, std::string name, GltfEdit& edit,
                         std::vector<std::string>& warnings)
    : source_(source), name_(std::move(name)), edit_(edit), warnings_(warnings) {}

void AddOnCopier::warn(const std::string& loss) {
    if (std::string warning = cat(printable(name_), ": ", loss); std::ranges::count(warnings_, warning) == 0) {
        warnings_.push_back(std::move(warning));
    }
}

void AddOnCopier::warn_of_extensions(const Json& object) {
    for (const auto& extension : member(object, "extensions").items()) {
        const std::string& name = extension.key();
        if (name == "VRM" || name == "VRMC_vrm") {
            warn("its own VRM expressions, spring bones and licence are not kept");
        } else if (name != "KHR_draco_mesh_compression" && name != "KHR_node_visibility") {
            warn(cat("its ", printable(name), " data is not kept"));
        }
    }
}

void AddOnCopier::declare_extensions(const Json& copied) {
    const Json& required = member(source_.json, "extensionsRequired");
    for_each_extension(copied, [&](const std::string& name, const Json& /*content*/) {
        declare_extension(edit_.json, name.c_str(),
                          std::find(required.begin(), required.end(), name) != required.end());
    });
}

void AddOnCopier::copy_root() {
    const std::string own = text_at(source_.json, "asset/copyright");
    if (const std::string present = text_at(edit_.json, "asset/copyright");
        present.find(own) == std::string::npos) {
        edit_.json["asset"]["copyright"] = present.empty() ? own : cat(present, "; ", name_, ": ", own);
    }
    std::vector<std::string> clashes = merge_extras(member(source_.json, "asset"), edit_.json["asset"]);
    std::ranges::move(merge_extras(source_.json, edit_.json), std::back_inserter(clashes));
    for (const std::string& key : clashes) {
        warn(cat("the file's extra ", quote(key), " is not kept, as the body has one of that name"));
    }
    warn_of_extensions(source_.json);
    if (const auto forbidden = licence_warning(source_.json)) {
        warn(*forbidden);
    }
    if (!member(source_.json, "cameras").empty()) {
        warn("its cameras are not kept");
    }
}

std::size_t AddOnCopier::copy_image(std::uint32_t index) {
    const std::span<const std::byte> bytes = source_.images.at(index);
    if (const auto same = edit_.find_image(bytes)) {
        return *same;
    }
    edit_.add_image("", bytes);
    edit_.json["images"].back() = member(source_.json, "images")[index];
    return edit_.json["images"].size() - 1;
}

std::size_t AddOnCopier::copy_texture(std::uint32_t index) {
    if (!textures_.contains(index)) {
        Json texture = member(source_.json, "textures").at(index);
        for (const char* path : {"source", "extensions/*/source"}) {
            for_each_at(texture, path, [&](Json& image) { image = copy_image(index_at(image, "")); });
        }
        for_each_at(texture, "sampler", [&](Json& sampler) {
            edit_.json["samplers"].push_back(member(source_.json, "samplers").at(index_at(sampler, "")));
            sampler = edit_.json["samplers"].size() - 1;
        });
        declare_extensions(texture);
        textures_[index] = member(edit_.json, "textures").size();
        edit_.json["textures"].push_back(std::move(texture));
    }
    return textures_[index];
}

/// Every extension of materials refers to a texture as the core does.
void AddOnCopier::copy_textures(Json& value) {
    if (!value.is_object()) {
        return;
    }
    for (const auto& [key, child] : value.items()) {
        if (key.ends_with("Texture") && index_at(child, "index") != no_index) {
            child["index"] = copy_texture(index_at(child, "index"));
        } else if (key != "extras") {
            copy_textures(child);
        }
    }
}

void AddOnCopier::copy_material(std::uint32_t index, const Material& material) {
    Json entry = member(source_.json, "materials").at(index);
    const std::string own_name = text_at(entry, "name");
    entry["name"] = material.name;
    const Json factor = json_numbers({glm::value_ptr(material.base_color), 4});
    if (member(entry, "extensions").contains("KHR_materials_pbrSpecularGlossiness")) {
        entry["extensions"]["KHR_materials_pbrSpecularGlossiness"]["diffuseFactor"] = factor;
    } else if (material.base_color != glm::vec4(1) ||
               !member(entry, "pbrMetallicRoughness/baseColorFactor").is_null()) {
        entry["pbrMetallicRoughness"]["baseColorFactor"] = factor;
    }
    copy_textures(entry);
    declare_extensions(entry);
    edit_.json["materials"].push_back(std::move(entry));

    // VRM 0.x has a list that runs beside the materials.
    Json properties{{"shader", "VRM_USE_GLTFSHADER"}, {"renderQueue", -1}};
    for (const char* key : {"floatProperties", "vectorProperties", "textureProperties", "keywordMap", "tagMap"}) {
        properties[key] = Json::object();
    }
    if (!member(edit_.json, "extensions/VRM/materialProperties").is_array()) {
        return;
    }
    for (const Json& own : member(source_.json, "extensions/VRM/materialProperties")) {
        properties = own.is_object() && text_at(own, "name") == own_name ? own : properties;
    }
    properties["name"] = material.name;
    for_each_at(properties, "textureProperties/*",
                [&](Json& texture) { texture = copy_texture(index_at(texture, "")); });
    edit_.json["extensions"]["VRM"]["materialProperties"].push_back(std::move(properties));
}

void AddOnCopier::copy_primitives(std::uint32_t index, const Mesh& made, Json& mesh) {
    const Json& primitives = member(member(source_.json, "meshes")[index], "primitives");
    std::map<std::string, std::vector<float>> attributes;
    for (std::size_t i = 0; i < primitives.size(); ++i) {
        warn_of_extensions(primitives[i]);
        if (primitives.size() == mesh["primitives"].size()) {
            merge_extras(primitives[i], mesh["primitives"][i]);
        }
        for (const auto& [name, number] : member(primitives[i], "attributes").items()) {
            if (name == "JOINTS_1") {
                warn("each vertex keeps only its four strongest joints");
            }
            if (is_held(name)) {
                continue;
            }
            const Accessor accessor(source_, index_at(number, ""));
            const std::size_t width = name.starts_with("COLOR_") ? 4 : accessor.components();
            const std::size_t first = source_.first_vertices[index][i];
            std::vector<float>& values = attributes.try_emplace(name, width * made.positions.size()).first->second;
            if (width > 4 || values.size() != width * made.positions.size() ||
                first + accessor.count() > made.positions.size() || !accessor.is_finite()) {
                warn(cat("its attribute ", quote(name), " is not kept whole"));
                continue;
            }
            std::ranges::copy(accessor.floats(width, 1),
                              values.begin() + static_cast<std::ptrdiff_t>(first * width));
        }
    }
    for (const auto& [name, values] : attributes) {
        if (values.size() <= 4 * made.positions.size()) {
            const std::uint32_t accessor =
                edit_.add_accessor(float_accessor(values, values.size() / made.positions.size()));
            for (Json& primitive : mesh["primitives"]) {
                primitive["attributes"][name] = accessor;
            }
        }
    }
}

void AddOnCopier::copy_node(std::uint32_t index, Json& node, const Mesh* made, Json* mesh) {
    if (index >= member(source_.json, "nodes").size()) {
        return;
    }
    const Json& own = member(source_.json, "nodes")[index];
    merge_extras(own, node);
    warn_of_extensions(own);
    if (const std::uint32_t own_mesh = index_at(own, "mesh"); mesh != nullptr && own_mesh != no_index) {
        merge_extras(member(source_.json, "meshes")[own_mesh], *mesh);
        warn_of_extensions(member(source_.json, "meshes")[own_mesh]);
        copy_primitives(own_mesh, *made, *mesh);
    }
}

}  // namespace likeness::detail
