#include "io/conform/dress.hpp"

#include "core/support/access.hpp"
#include "io/gltf/import.hpp"
#include "io/source_facts.hpp"
#include "io/write/write_parts.hpp"

#include <algorithm>

namespace likeness::detail {

GltfDresser::GltfDresser(const Model& model, const FlatModel& flat,
                         std::span<const std::shared_ptr<const GltfSource>> sources, GltfEdit& edit,
                         std::vector<std::string>& warnings)
    : model_(model),
      body_(body_of(model)),
      flat_(flat),
      sources_(sources.begin(), sources.end()),
      edit_(edit),
      warnings_(warnings),
      first_material_(static_cast<std::uint32_t>(member(edit.json, "materials").size())) {
    sources_.resize(Access::storage(model).wardrobe->add_ons.size());
}

void GltfDresser::dress() {
    add_materials();
    add_nodes();
    for (const Skin& skin : flat_.model.skins().subspan(body_.skins().size())) {
        Json entry{{"joints", skin.joints},
                   {"inverseBindMatrices", edit_.add_accessor(float_accessor(skin.inverse_binds))}};
        edit_.json["skins"].push_back(std::move(entry));
    }
    add_clips();
    add_to_vrm_tables(body_, flat_.model, edit_);
}

/// It has the add-on's materials alone.
std::shared_ptr<const GltfSource> GltfDresser::source_from_model(const AddOnRecord& record) const {
    ModelData data;
    std::map<std::uint32_t, std::uint32_t> images;
    for (Material material : model_.materials().subspan(record.first_material, record.material_count)) {
        for_each_texture(material, [&](Texture& texture) {
            if (texture.image == no_index) {
                return;
            }
            const auto [entry, fresh] = images.emplace(texture.image, static_cast<std::uint32_t>(images.size()));
            if (fresh) {
                data.images.push_back(model_.images()[texture.image]);
            }
            texture.image = entry->second;
        });
        data.materials.push_back(std::move(material));
    }
    return import_gltf(require(write_glb(require(Model::create(std::move(data))))), {}).source;
}

AddOnCopier& GltfDresser::copier_for(std::size_t add_on) {
    const AddOnRecord& record = *Access::storage(model_).wardrobe->add_ons[add_on];
    if (!sources_[add_on]) {
        sources_[add_on] = source_from_model(record);
    }
    const auto [entry, fresh] = copiers_.try_emplace(add_on, *sources_[add_on], record.name, edit_, warnings_);
    if (fresh) {
        entry->second.copy_root();
    }
    return entry->second;
}

void GltfDresser::add_materials() {
    for (std::size_t i = 0; i < flat_.materials.size(); ++i) {
        copier_for(flat_.materials[i].add_on)
            .copy_material(flat_.materials[i].index, flat_.model.materials()[body_.materials().size() + i]);
    }
}

void GltfDresser::add_nodes() {
    const AccessorSink add = [&](AccessorData data, BufferUse /*use*/) {
        return edit_.add_accessor(std::move(data));
    };
    for (std::size_t i = 0; i < flat_.nodes.size(); ++i) {
        const std::size_t index = body_.nodes().size() + i;
        const Node& node = flat_.model.nodes()[index];
        Json entry{{"name", node.name}};
        write_transform(entry, node.transform);
        if (node.skin != no_index) {
            entry["skin"] = node.skin;
        }
        const Mesh* made = node.mesh == no_index ? nullptr : &flat_.model.meshes()[node.mesh].source();
        Json mesh = made == nullptr ? Json() : write_mesh(*made, add);
        for_each_at(mesh, "primitives/*/material", [&](Json& material) {
            material = material.get<std::size_t>() - body_.materials().size() + first_material_;
        });
        copier_for(flat_.nodes[i].add_on)
            .copy_node(flat_.nodes[i].index, entry, made, made == nullptr ? nullptr : &mesh);
        if (made != nullptr) {
            entry["mesh"] = member(edit_.json, "meshes").size();
            edit_.json["meshes"].push_back(std::move(mesh));
        }
        if (node.parent != no_index) {
            edit_.json["nodes"][node.parent]["children"].push_back(index);
        } else if (!member(edit_.json, "scenes").empty()) {
            edit_.json["scenes"][static_cast<std::size_t>(number_at(edit_.json, "scene"))]["nodes"].push_back(
                index);
        }
        edit_.json["nodes"].push_back(std::move(entry));
    }
}

void GltfDresser::add_clips() {
    const AccessorSink add = [&](AccessorData data, BufferUse /*use*/) {
        return edit_.add_accessor(std::move(data));
    };
    const std::size_t present = member(edit_.json, "animations").size();
    for (std::size_t index = 0; index < flat_.model.clips().size(); ++index) {
        Json written = write_clip(flat_.model.clips()[index], flat_.model, add,
                                  static_cast<std::uint32_t>(body_.nodes().size()));
        if (written.is_null()) {
            continue;
        }
        if (index >= present) {
            edit_.json["animations"].push_back(std::move(written));
            continue;
        }
        Json& animation = edit_.json["animations"][index];
        for (Json& channel : written["channels"]) {
            animation["samplers"].push_back(member(written, "samplers")[index_at(channel, "sampler")]);
            channel["sampler"] = animation["samplers"].size() - 1;
            animation["channels"].push_back(std::move(channel));
        }
    }
}

void add_to_vrm_tables(const Model& body, const Model& flat, GltfEdit& edit) {
    const auto first = static_cast<std::uint32_t>(body.nodes().size());
    const MorphWeights& weights = flat.default_appearance().shapes().weights();
    // VRM 0.x binds meshes, and 1.0 nodes.
    const auto follow = [&](Json& binds, bool by_node) {
        NameSet followed;
        for (Json bind : binds.is_array() ? Json(binds) : Json::array()) {
            const std::uint32_t node = index_at(bind, "node");
            const std::uint32_t mesh = !by_node       ? index_at(bind, "mesh")
                                       : node < first ? body.nodes()[node].mesh
                                                      : no_index;
            const std::uint32_t index = index_at(bind, "index");
            if (mesh >= body.meshes().size() || index >= body.meshes()[mesh].source().targets.size()) {
                continue;
            }
            const std::string& target = body.meshes()[mesh].source().targets[index].name;
            for (const TargetBinding& binding :
                 followed.insert(target).second ? weights.bindings(target) : std::span<const TargetBinding>()) {
                if (binding.node >= first) {
                    bind[by_node ? "node" : "mesh"] =
                        by_node ? binding.node : flat.nodes()[static_cast<std::size_t>(binding.node)].mesh;
                    bind["index"] = binding.index;
                    binds.push_back(bind);
                }
            }
        }
    };
    for_each_at(edit.json, "extensions/VRM/blendShapeMaster/blendShapeGroups/*/binds",
                [&](Json& binds) { follow(binds, false); });
    for_each_at(edit.json, "extensions/VRMC_vrm/expressions/*/*/morphTargetBinds",
                [&](Json& binds) { follow(binds, true); });
    for (std::uint32_t node = first; node < flat.nodes().size(); ++node) {
        const auto annotate = [&](const char* path, const Json& annotation) {
            for_each_at(edit.json, path, [&](Json& list) {
                if (list.is_array() && flat.nodes()[node].mesh != no_index) {
                    list.push_back(annotation);
                }
            });
        };
        annotate("extensions/VRM/firstPerson/meshAnnotations",
                 {{"mesh", flat.nodes()[node].mesh}, {"firstPersonFlag", "Auto"}});
        annotate("extensions/VRMC_vrm/firstPerson/meshAnnotations", {{"node", node}, {"type", "auto"}});
    }
}

LoadedModel as_worn(const LoadedModel& loaded, const Appearance& look, std::vector<std::string>& warnings) {
    const FlatModel flat = flatten(loaded.model, {.worn = &look});
    GltfEdit edit(*gltf_of(loaded));
    GltfDresser dresser(loaded.model, flat, loaded.source->add_ons, edit, warnings);
    dresser.dress();
    return {flat.model, {}, import_gltf(edit.finish(), {}).source};
}

}  // namespace likeness::detail
