#include "io/gltf/import.hpp"

#include "io/gltf/container.hpp"
#include "io/gltf/extensions.hpp"
#include "io/gltf/schema.hpp"
#include "io/gltf/vrm.hpp"
#include "preset/controls_json.hpp"

#include <utf8.h>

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
         {"accessors", "materials", "meshes", "nodes", "samplers", "scenes", "skins"}) {
        Json list = root.contains(key) ? without_extras(member(root, key)) : Json::array();
        if (key == "accessors") {
            // It refuses indices with no buffer view. Accessor looks in the JSON for whether there is one.
            for (Json& accessor : list) {
                accessor.emplace("bufferView", 0);
            }
        }
        text += cat(",\"", key, "\":", compact_json(list));
    }
    // It wants the views to exist, but refuses strides that viewers accept, so it is shown none of those.
    const Json views(member(root, "bufferViews").size() + 1, Json{{"buffer", 0}, {"byteLength", 1}});
    text += cat(",\"bufferViews\":", compact_json(views), '}');
    tinygltf::Model model;
    std::string error;
    std::string warning;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model, &error, &warning, text.data(),
                                                  static_cast<unsigned>(text.size()), "")) {
        malformed("it is not valid glTF: ", printable(trim(error).substr(0, 300)));
    }
    return model;
}

Json parse_gltf_json(std::string_view text, Repairs& repairs) {
    if (utf8::is_valid(text)) {
        return parse_json(text, RepeatedKeys::keep_last);
    }
    repairs.note("some text is not UTF-8", "what cannot be read of it is shown as \xEF\xBF\xBD");
    // The space ends a sequence that the file cuts short.
    return parse_json(utf8::replace_invalid(cat(text, "   ")), RepeatedKeys::keep_last);
}

}  // namespace

ImportedModel import_gltf(Bytes file, const FileAccess& access) {
    auto source = std::make_shared<GltfSource>();
    const GltfChunks chunks = split_gltf(source->storage.emplace_back(std::move(file)));
    ImportedModel imported;
    Repairs repairs;
    source->json = parse_gltf_json(chunks.json, repairs);
    repair_json(source->json, repairs);
    check_gltf_version(source->json);
    check_extensions(source->json, imported.warnings);
    check_gltf_schema(source->json, repairs);

    DecodeBudget budget;
    read_resources(*source, chunks.binary, access, budget, repairs, imported.warnings);
    decode_draco_primitives(*source, budget);
    source->parsed = parse_structs(source->json);
    repair_attributes(*source, budget, repairs);
    repairs.append_to(imported.warnings);

    import_meshes(*source, budget, imported);
    import_nodes(*source, imported);
    name_targets(*source, imported);
    import_materials(*source, imported.data);
    import_clips(*source, budget, imported);
    imported.data.faces_backward = member(source->json, "extensions/VRM").is_object() ||
                                   member(source->json, "asset/extras/likeness/faces_backward") == true;
    imported.data.humanoid = stated_humanoid(source->json);
    if (const Json& controls = member(source->json, "extras/likeness"); !controls.is_null()) {
        imported.data.controls = at_place("extras.likeness", [&] { return read_controls(JsonField(controls)); });
    }
    imported.source = std::move(source);
    return imported;
}

}  // namespace likeness::detail
