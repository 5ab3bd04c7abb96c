#include "core/geometry/mesh_math.hpp"
#include "core/model/model_storage.hpp"
#include "io/bake/plan.hpp"
#include "io/gltf/accessor.hpp"

namespace likeness::detail {
namespace {

/// Writes one mesh at one node's weights.
class MeshBaker {
public:
    MeshBaker(const BakePlan& plan, GltfEdit& edit, std::uint32_t index, const NodePlan& node)
        : edit_(edit), node_(node), index_(index), mesh_(plan.model.meshes()[index].source()) {}

    Json bake() {
        Json mesh = member(edit_.source.json, "meshes")[index_];
        std::size_t next = 0;
        prune(mesh, "primitives", [&](Json& primitive) { return !bake_primitive(next++, primitive); });
        mesh.erase("weights");
        set_names(mesh, true);
        if (!node_.live.empty()) {
            mesh["weights"] = json_numbers(node_.live);
        }
        return mesh;
    }

private:
    void set_names(Json& object, bool always) const {
        const Json& extras = member(object, "extras");
        const bool named = extras.contains("targetNames");
        if (!node_.live.empty() && (named || (always && (extras.is_null() || extras.is_object())))) {
            Json& names = object["extras"]["targetNames"] = Json::array();
            for (std::size_t target = 0; target < mesh_.targets.size(); ++target) {
                if (node_.new_index[target] != no_index) {
                    names.push_back(mesh_.targets[target].name);
                }
            }
        } else if (named) {
            object["extras"].erase("targetNames");
        }
    }

    /// False if no face is left.
    bool bake_primitive(std::size_t index, Json& primitive) {
        const tinygltf::Primitive& input = edit_.source.parsed.meshes[index_].primitives[index];
        const std::uint32_t first = edit_.source.first_vertices[index_][index];
        const auto position = input.attributes.find("POSITION");
        const std::size_t count = position == input.attributes.end()
                                      ? 0
                                      : Accessor(edit_.source, static_cast<std::size_t>(position->second)).count();
        if (count > 0) {
            if (!attributes_.contains(first)) {
                attributes_[first] = fold_attributes(input, first, primitive["attributes"]);
            }
            primitive["attributes"] = attributes_[first];
        }
        keep_targets(primitive, count);
        set_names(primitive, false);

        const Primitive& faces = mesh_.primitives[index];
        std::vector<std::uint32_t> uncovered = uncovered_faces(faces, node_.covered);
        if (uncovered.size() == faces.indices.size() || uncovered.empty()) {
            return uncovered.size() == faces.indices.size();
        }
        for (std::uint32_t& vertex : uncovered) {
            vertex -= first;
        }
        primitive["indices"] = edit_.add_accessor(index_accessor(uncovered));
        primitive["mode"] =
            faces.topology == Topology::triangles ? TINYGLTF_MODE_TRIANGLES : static_cast<int>(faces.topology);
        return true;
    }

    Json fold_attributes(const tinygltf::Primitive& input, std::uint32_t first, Json attributes) {
        for (const auto& [name, accessor] : input.attributes) {
            if (auto folded = fold_attribute(edit_.source, input, name, node_, first)) {
                attributes[name] = edit_.add_accessor(std::move(*folded));
            }
        }
        return attributes;
    }

    void keep_targets(Json& primitive, std::size_t vertex_count) {
        const Json old = member(primitive, "targets");
        primitive.erase("targets");
        for (std::size_t target = 0; target < mesh_.targets.size(); ++target) {
            if (node_.new_index[target] == no_index) {
                continue;
            }
            Json entry = target < old.size() ? old[target] : Json::object();
            if (entry.empty() && vertex_count > 0) {
                entry["POSITION"] = edit_.add_accessor(delta_accessor(vertex_count, {}, {}, 3));
            }
            primitive["targets"].push_back(std::move(entry));
        }
    }

    GltfEdit& edit_;
    const NodePlan& node_;
    std::uint32_t index_;
    const Mesh& mesh_;
    std::map<std::uint32_t, Json> attributes_;  // By first vertex, for primitives that share them.
};

/// A mesh that no node shows keeps its default shape.
Json bake_unused(const BakePlan& plan, GltfEdit& edit, std::uint32_t index) {
    const MorphMesh& mesh = plan.model.meshes()[index];
    NodePlan node{.folded = file_weights({}, mesh.source()),
                  .new_index = std::vector<std::uint32_t>(mesh.source().targets.size(), no_index)};
    if (plan.options.recompute_normals) {
        node.normals = recomputed_normals(mesh, node.folded);
    }
    return MeshBaker(plan, edit, index, node).bake();
}

/// The meshes made from one of the source's: one for each shape that its nodes give it.
struct BakedShapes {
    std::vector<Json> meshes;
    std::vector<std::uint32_t> first_users;                   // By shape.
    std::vector<std::pair<std::uint32_t, std::size_t>> uses;  // A node and its shape.
};

BakedShapes bake_shapes(BakePlan& plan, GltfEdit& edit, std::uint32_t index, std::span<const std::uint32_t> users) {
    BakedShapes shapes;
    std::map<std::tuple<std::vector<float>, std::vector<bool>, std::vector<float>>, std::size_t> made;
    for (const std::uint32_t user : users) {
        NodePlan& node = plan.nodes[user];
        if (node.hidden) {
            continue;
        }
        const auto normals = as_floats(node.normals);
        const std::tuple key(node.folded, node.covered, std::vector(normals.begin(), normals.end()));
        if (!made.contains(key)) {
            Json mesh = MeshBaker(plan, edit, index, node).bake();
            node.hidden = !mesh.contains("primitives");
            if (node.hidden) {
                continue;
            }
            made[key] = shapes.meshes.size();
            shapes.meshes.push_back(std::move(mesh));
            shapes.first_users.push_back(user);
        }
        shapes.uses.emplace_back(user, made[key]);
    }
    return shapes;
}

void take_mesh_from(Json& node) {
    node.erase("mesh");
    node.erase("skin");
    remove_extension(node, "EXT_mesh_gpu_instancing");
}

}  // namespace

MeshVariants bake_meshes(BakePlan& plan, GltfEdit& edit) {
    const auto nodes = plan.model.nodes();
    std::vector<std::vector<std::uint32_t>> users(plan.model.meshes().size());
    for (std::uint32_t node = 0; node < nodes.size(); ++node) {
        if (nodes[node].mesh != no_index) {
            users[nodes[node].mesh].push_back(node);
        }
    }
    const std::size_t pinned = edit.pinned(users.size());
    Json meshes(pinned, Json());
    MeshVariants variants(users.size());
    for (std::uint32_t index = 0; index < users.size(); ++index) {
        BakedShapes shapes = bake_shapes(plan, edit, index, users[index]);
        if (shapes.meshes.empty() && (users[index].empty() || index < pinned)) {
            shapes.meshes.push_back(bake_unused(plan, edit, index));
        }
        std::vector<std::size_t> places;
        for (Json& mesh : shapes.meshes) {
            places.push_back(places.empty() && index < pinned ? index : meshes.size());
            meshes[places.back()] = std::move(mesh);
        }
        for (std::size_t shape = 0; shape < shapes.first_users.size(); ++shape) {
            variants[index].emplace_back(shapes.first_users[shape], places[shape]);
        }
        for (const std::uint32_t user : users[index]) {
            edit.json["nodes"][user].erase("weights");
            if (plan.nodes[user].hidden) {
                take_mesh_from(edit.json["nodes"][user]);
            }
        }
        for (const auto& [user, shape] : shapes.uses) {
            Json& entry = edit.json["nodes"][user];
            entry["mesh"] = places[shape];
            const std::vector<float>& live = plan.nodes[user].live;
            if (!live.empty() && json_numbers(live) != meshes[places[shape]]["weights"]) {
                entry["weights"] = json_numbers(live);
            }
        }
    }
    edit.json["meshes"] = std::move(meshes);
    if (edit.json["meshes"].empty()) {
        edit.json.erase("meshes");
    }
    return variants;
}

}  // namespace likeness::detail
