#include "io/gltf/import.hpp"

#include "io/gltf/container.hpp"
#include "io/gltf/schema.hpp"
#include "preset/controls_json.hpp"

namespace likeness::detail {
namespace {

Json without_extras(const Json& value) {
    if (!value.is_structured()) {
        return value;
    }
    Json copy(value.type());
    if (value.is_object()) {
        copy.get_ref<Json::object_t&>().reserve(value.size());
    }
    for (auto item = value.begin(); item != value.end(); ++item) {
        if (value.is_array()) {
            copy.push_back(without_extras(*item));
        } else if (item.key() != "extras" && item.key() != "extensions") {
            append_member(copy, item.key(), without_extras(*item));
        }
    }
    return copy;
}

/// tinygltf is shown no buffers, images, animations, extras or extensions: it would lose or misread them.
tinygltf::Model parse_structs(const Json& root) {
    std::string text = R"({"asset":{"version":"2.0"})";
    for (const std::string_view key :
         {"accessors", "bufferViews", "materials", "meshes", "nodes", "samplers", "scenes", "skins"}) {
        Json list = root.contains(key) ? without_extras(member(root, key)) : Json::array();
        if (key == "bufferViews") {
            list.push_back({{"buffer", 0}, {"byteLength", 1}});
        }
        // It refuses indices with no buffer view, so those get the extra view, which stands for zeros.
        for (std::size_t i = 0; key == "accessors" && i < list.size(); ++i) {
            list[i].emplace("bufferView", member(root, "bufferViews").size());
        }
        text += cat(",\"", key, "\":", compact_json(list));
    }
    text += '}';
    tinygltf::Model model;
    std::string error;
    std::string warning;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model, &error, &warning, text.data(),
                                                  static_cast<unsigned>(text.size()), "")) {
        malformed("it is not valid glTF: ", printable(trim(error).substr(0, 300)));
    }
    return model;
}

}  // namespace

ImportedModel import_gltf(Bytes file, const FileAccess& access) {
    auto source = std::make_shared<GltfSource>();
    const GltfChunks chunks = split_gltf(source->storage.emplace_back(std::move(file)));
    source->json = parse_json(chunks.json, RepeatedKeys::keep_last);
    check_gltf_schema(source->json);

    ImportedModel imported;
    DecodeBudget budget;
    read_resources(*source, chunks.binary, access, budget, imported.warnings);
    decode_draco_primitives(*source, budget);
    source->parsed = parse_structs(source->json);

    import_meshes(*source, budget, imported);
    import_nodes(*source, imported);
    name_targets(*source, imported);
    import_materials(*source, imported.data);
    import_clips(*source, budget, imported);
    imported.data.faces_backward = member(source->json, "extensions/VRM").is_object();
    if (const Json& controls = member(source->json, "extras/likeness"); !controls.is_null()) {
        imported.data.controls = at_place("extras.likeness", [&] { return read_controls(JsonField(controls)); });
    }
    imported.source = std::move(source);
    return imported;
}

}  // namespace likeness::detail
