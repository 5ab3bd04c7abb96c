#include <likeness/io/conform.hpp>

#include "core/support/name_map.hpp"
#include "io/conform/transfer.hpp"
#include "io/gltf/vrm.hpp"
#include "io/write/gltf_edit.hpp"
#include "io/write/write_parts.hpp"

namespace likeness {
using namespace detail;

namespace {

template <class Items>
NameMap<std::size_t> taken_names(const Items& items) {
    NameMap<std::size_t> taken;
    for (const auto& item : items) {
        taken.emplace(item.name, 1);
    }
    return taken;
}

void add_materials(const Model& body, const Model& garment, GltfEdit& edit) {
    for (const Image& image : garment.images()) {
        edit.add_image(image.name, image.bytes);
    }
    auto taken = taken_names(body.materials());
    for (Material material : garment.materials()) {
        material.name = claim_unique_name(material.name.empty() ? "garment" : material.name, taken);
        Json entry = write_material(material, garment.images(), body.images().size(), edit.json);
        edit.json["materials"].push_back(std::move(entry));
    }
}

/// Each of the body's weight animations gains channels for the garment's nodes.
void add_channels(const Model& body, ModelData pieces, const AccessorSink& add, Json& root) {
    for (Mesh& mesh : pieces.meshes) {
        mesh.primitives.clear();
    }
    const Model worn = require(Model::create(std::move(pieces)));
    for (std::size_t index = 0; index < body.clips().size(); ++index) {
        Clip clip{.tracks = body.clips()[index].tracks};
        for (WeightTrack& track : clip.tracks) {
            track.node.reset();
        }
        const Json written = write_clip(clip, worn, add);
        Json& animation = root["animations"][index];
        for (Json channel : member(written, "channels")) {
            animation["samplers"].push_back(written["samplers"][index_at(channel, "sampler")]);
            channel["sampler"] = animation["samplers"].size() - 1;
            channel["target"]["node"] = body.nodes().size() + index_at(channel, "target/node");
            animation["channels"].push_back(std::move(channel));
        }
    }
}

}  // namespace

Result<std::vector<std::byte>> conform(const LoadedModel& body, const Model& garment, std::string_view name) {
    return conform(body, garment, name, {});
}

Result<std::vector<std::byte>> conform(const LoadedModel& body, const Model& garment, std::string_view name,
                                       const ConformOptions& options) {
    if (!body.source) {
        return fail(ErrorCode::unsupported,
                    "a packed model cannot be dressed, as it lacks the rest of its glTF; use that file");
    }
    return guarded([&] {
        FittedGarment fitted = fit_garment(body.model, garment);
        GltfEdit edit(*body.source);
        const AccessorSink add = [&](AccessorData data, BufferUse /*use*/) {
            return edit.add_accessor(std::move(data));
        };
        add_materials(body.model, garment, edit);

        Controls controls = body.model.controls();
        auto part_names = taken_names(controls.parts);
        auto node_names = taken_names(body.model.nodes());
        const std::string part =
            claim_unique_name(name.empty() || name == "none" ? "garment" : std::string(name), part_names);
        PartChoice worn{part};
        ModelData pieces;
        for (Mesh& mesh : fitted.meshes) {
            for (Primitive& primitive : mesh.primitives) {
                primitive.material +=
                    primitive.material == no_index ? 0 : static_cast<std::uint32_t>(body.model.materials().size());
            }
            worn.nodes.push_back(claim_unique_name(mesh.name.empty() ? part : mesh.name, node_names));
            Json node{{"name", worn.nodes.back()}, {"mesh", edit.json["meshes"].size()}};
            const std::size_t index = edit.json["nodes"].size();
            if (fitted.skin == no_index) {
                edit.json["nodes"][fitted.parent]["children"].push_back(index);
            } else {
                node["skin"] = fitted.skin;
            }
            if (fitted.skin != no_index && !member(edit.json, "scenes").empty()) {
                edit.json["scenes"][static_cast<std::size_t>(number_at(edit.json, "scene"))]["nodes"].push_back(
                    index);
            }
            edit.json["nodes"].push_back(std::move(node));
            edit.json["meshes"].push_back(write_mesh(mesh, add));
            pieces.nodes.push_back({.mesh = static_cast<std::uint32_t>(pieces.meshes.size())});
            pieces.meshes.push_back(std::move(mesh));
        }
        add_channels(body.model, std::move(pieces), add, edit.json);
        controls.parts.push_back({.name = part, .choices = {std::move(worn), {"none"}}});
        edit.set_controls(controls);
        Bytes glb = edit.finish();
        if (const auto forbidden = licence_warning(body.source->json); forbidden && options.warnings != nullptr) {
            options.warnings->push_back(*forbidden);
        }
        return glb;
    });
}

}  // namespace likeness
