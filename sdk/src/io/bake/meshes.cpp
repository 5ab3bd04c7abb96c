#include "core/geometry/mesh_math.hpp"
#include "core/model/model_storage.hpp"
#include "io/bake/plan.hpp"
#include "io/gltf/accessor.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace likeness::detail {
namespace {

/// Writes one mesh at one node's weights. It reads the accessors again, so that any attribute can have deltas.
class MeshBaker {
public:
    MeshBaker(const BakePlan& plan, GltfEdit& edit, std::uint32_t index, const NodePlan& node)
        : edit_(edit), node_(node), index_(index), mesh_(plan.model.meshes()[index].source()) {
        if (plan.options.recompute_normals && !mesh_.normals.empty()) {
            recomputed_.resize(2 * mesh_.positions.size());
            require(blend(plan.model.meshes()[index], node.folded, std::as_writable_bytes(std::span(recomputed_)),
                          {.stride = 24, .normal = 12}, NormalMode::recomputed));
        }
    }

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
        const std::size_t count = position == input.attributes.end() ? 0 : accessor(position->second).count();
        if (count > 0) {
            const auto [shared, fresh] = attributes_.try_emplace(first, primitive["attributes"]);
            for (auto entry = input.attributes.begin(); fresh && entry != input.attributes.end(); ++entry) {
                fold(input, entry->first, first, count, shared->second[entry->first]);
            }
            primitive["attributes"] = shared->second;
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

    [[nodiscard]] Accessor accessor(int index) const { return {edit_.source, static_cast<std::size_t>(index)}; }

    void fold(const tinygltf::Primitive& input, const std::string& name, std::uint32_t first, std::size_t count,
              Json& reference) {
        std::vector<std::pair<Accessor, double>> terms;
        for (std::size_t target = 0; target < input.targets.size(); ++target) {
            if (const auto found = input.targets[target].find(name);
                found != input.targets[target].end() && node_.folded[target] != 0) {
                terms.emplace_back(accessor(found->second), node_.folded[target]);
            }
        }
        const bool recompute = name == "NORMAL" && !recomputed_.empty();
        const bool unbounded =
            name == "POSITION" &&
            !member(edit_.source.json, "accessors")[reference.get<std::size_t>()].contains("min");
        if ((terms.empty() && !recompute && !unbounded) || name.starts_with("JOINTS_") ||
            name.starts_with("WEIGHTS_")) {
            return;
        }
        const Accessor base = accessor(input.attributes.at(name));
        base.expect(count, name == "NORMAL" || name == "TANGENT" ? 3 : 1, 4);
        const std::size_t width = base.components();
        const std::vector<float> rest = base.floats(width);
        std::vector<double> sums(rest.begin(), rest.end());
        for (const auto& [deltas, weight] : terms) {
            deltas.expect(count, 1, 4);
            const std::size_t used = name == "TANGENT" ? 3 : width;
            const SparseFloats sparse = deltas.nonzero(used);
            for (std::size_t i = 0; i < sparse.values.size(); ++i) {
                sums[sparse.indices[i / used] * width + i % used] += weight * sparse.values[i];
            }
        }
        std::vector<float> values(sums.size());
        const double low = name.starts_with("COLOR_") ? 0 : -largest_coordinate;
        const double high = name.starts_with("COLOR_") ? 1 : largest_coordinate;
        std::transform(sums.begin(), sums.end(), values.begin(), [&](double sum) {
            if (std::abs(sum) > largest_coordinate) {
                refuse(ErrorCode::invalid_argument, "the weights are too large for the result to fit a float");
            }
            return static_cast<float>(std::clamp(sum, low, high));
        });
        for (std::size_t i = 0; (name == "NORMAL" || name == "TANGENT") && i < count; ++i) {
            const glm::vec3 direction =
                recompute ? recomputed_[2 * (first + i) + 1] : glm::make_vec3(&values[i * width]);
            const glm::vec3 unit = unit_or(direction, unit_or(glm::make_vec3(&rest[i * width]), {0, 0, 1}));
            std::copy_n(&unit.x, 3, &values[i * width]);
        }
        AccessorData data = float_accessor(values, width);
        if (name == "POSITION") {
            set_bounds(data.description, values, width);
        }
        reference = edit_.add_accessor(std::move(data));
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
    std::vector<glm::vec3> recomputed_;         // Positions and normals in turn.
    std::map<std::uint32_t, Json> attributes_;  // By first vertex, for primitives that share them.
};

/// A mesh that no node uses keeps its default shape.
NodePlan plan_unused(const Mesh& mesh) {
    return {.folded = file_weights({}, mesh),
            .new_index = std::vector<std::uint32_t>(mesh.targets.size(), no_index)};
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
    Json meshes = Json::array();
    MeshVariants variants(users.size());
    for (std::uint32_t index = 0; index < users.size(); ++index) {
        if (users[index].empty()) {
            meshes.push_back(MeshBaker(plan, edit, index, plan_unused(plan.model.meshes()[index].source())).bake());
        }
        std::map<std::pair<std::vector<float>, std::vector<bool>>, std::size_t> made;
        for (const std::uint32_t user : users[index]) {
            NodePlan& node = plan.nodes[user];
            Json& entry = edit.json["nodes"][user];
            entry.erase("weights");
            const std::pair key(node.folded, node.covered);
            if (!node.hidden && !made.contains(key)) {
                Json mesh = MeshBaker(plan, edit, index, node).bake();
                node.hidden = !mesh.contains("primitives");
                if (!node.hidden) {
                    made[key] = meshes.size();
                    variants[index].emplace_back(user, meshes.size());
                    meshes.push_back(std::move(mesh));
                }
            }
            if (node.hidden) {
                entry.erase("mesh");
                entry.erase("skin");
                continue;
            }
            entry["mesh"] = made[key];
            if (!node.live.empty() && json_numbers(node.live) != meshes[made[key]]["weights"]) {
                entry["weights"] = json_numbers(node.live);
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
