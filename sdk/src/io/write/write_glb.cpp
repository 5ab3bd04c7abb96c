#include <likeness/io/model_file.hpp>

#include "core/humanoid/bones.hpp"
#include "core/model/model_storage.hpp"
#include "core/support/access.hpp"
#include "core/wardrobe/flatten.hpp"
#include "io/write/write_parts.hpp"
#include "preset/controls_json.hpp"

namespace likeness {
using namespace detail;

namespace {

/// In VRM 1.0's form. Bones that were detected will be again.
void write_stated_bones(const Model& model, Json& root) {
    const HumanoidMap map = Access::storage(model).data.humanoid.value_or(HumanoidMap{});
    for (const HumanBone bone : all_human_bones) {
        if (const auto node = map[bone]) {
            root["asset"]["extras"]["likeness"]["humanBones"][std::string(name_of(bone))]["node"] = *node;
        }
    }
}

void write_nodes(const Model& model, Json& root) {
    Json nodes = Json::array();
    Json scene = Json::object();
    for (const Node& node : model.nodes()) {
        Json entry{{"name", node.name}};
        write_transform(entry, node.transform);
        if (node.mesh != no_index) {
            entry["mesh"] = node.mesh;
        }
        if (node.skin != no_index) {
            entry["skin"] = node.skin;
        }
        if (!node.weights.empty()) {
            entry["weights"] = json_numbers(node.weights);
        }
        if (!node.in_scene && node.parent != no_index && model.nodes()[node.parent].in_scene) {
            entry["extensions"]["KHR_node_visibility"]["visible"] = false;
            declare_extension(root, "KHR_node_visibility");
        }
        nodes.push_back(std::move(entry));
    }
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        if (const Node& node = model.nodes()[index]; node.parent != no_index) {
            nodes[node.parent]["children"].push_back(index);
        } else if (node.in_scene) {
            scene["nodes"].push_back(index);
        }
    }
    root["scene"] = 0;
    root["scenes"] = Json::array({scene});
    if (!nodes.empty()) {
        root["nodes"] = std::move(nodes);
    }
}

}  // namespace

Bytes detail::write_model(const Model& model, const std::function<void(Json&)>& amend) {
    const Model flat = flatten(model).model;
    GlbBuilder builder;
    const AccessorSink add = [&](AccessorData data, BufferUse use) {
        return builder.add_accessor(std::move(data), use);
    };
    Json root{{"asset", {{"version", "2.0"}, {"generator", "Likeness"}}}};
    const auto append = [&](const char* key, Json item) { root[key].push_back(std::move(item)); };
    if (flat.faces_backward()) {
        root["asset"]["extras"]["likeness"]["faces_backward"] = true;
    }
    write_stated_bones(flat, root);
    write_nodes(flat, root);
    for (const MorphMesh& mesh : flat.meshes()) {
        append("meshes", write_mesh(mesh.source(), add));
    }
    for (const Skin& skin : flat.skins()) {
        append("skins", {{"joints", skin.joints},
                         {"inverseBindMatrices", add(float_accessor(skin.inverse_binds), BufferUse::other)}});
    }
    for (const Image& image : flat.images()) {
        Json entry{{"name", image.name}, {"uri", "missing.png"}};
        if (!image.bytes.empty()) {
            builder.add_image(entry, image.bytes);
        }
        append("images", std::move(entry));
    }
    for (const Material& material : flat.materials()) {
        append("materials", write_material(material, flat.images(), root));
    }
    for (const Clip& clip : flat.clips()) {
        if (Json animation = write_clip(clip, flat, add); !animation.is_null()) {
            append("animations", std::move(animation));
        }
    }
    if (Json controls = write_controls(stored_controls(flat)); holds_controls(controls)) {
        root["extras"]["likeness"] = std::move(controls);
    }
    amend(root);
    return builder.finish(std::move(root));
}

Result<std::vector<std::byte>> write_glb(const Model& model) {
    return guarded([&] { return write_model(model, [](Json& /*root*/) {}); });
}

}  // namespace likeness
