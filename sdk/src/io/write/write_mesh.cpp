#include "core/geometry/mesh_math.hpp"
#include "core/support/name_map.hpp"
#include "io/write/write_parts.hpp"

namespace likeness::detail {

Json write_target(const MorphTarget& target, std::size_t vertex_count, const AccessorSink& add) {
    Json entry = Json::object();
    const auto put = [&]<class Value>(const char* name, const std::vector<Value>& deltas, bool always) {
        if (always || !deltas.empty()) {
            entry[name] = add(delta_accessor(vertex_count, target.vertices, as_floats(deltas), Value::length()),
                              BufferUse::vertices);
        }
    };
    put("POSITION", target.positions, true);
    put("NORMAL", target.normals, false);
    put("TANGENT", target.tangents, false);
    put("TEXCOORD_0", target.uvs, false);
    put("COLOR_0", target.colors, false);
    return entry;
}

void write_skinning(std::span<const glm::u16vec4> joints, std::span<const glm::vec4> weights, Json& attributes,
                    const AccessorSink& add) {
    const auto bytes = std::as_bytes(joints);
    attributes["JOINTS_0"] = add({{{"componentType", unsigned_short}, {"count", joints.size()}, {"type", "VEC4"}},
                                  {bytes.begin(), bytes.end()}},
                                 BufferUse::vertices);
    attributes["WEIGHTS_0"] = add(float_accessor(std::vector(weights.begin(), weights.end())), BufferUse::vertices);
}

namespace {

/// Equal targets share their accessors: a third of MakeHuman's are copies, and an add-on may have hundreds that
/// move nothing.
Json write_targets(const Mesh& mesh, const AccessorSink& add) {
    const auto deltas_of = [](const MorphTarget& target) {
        return std::tie(target.vertices, target.positions, target.normals, target.tangents, target.uvs,
                        target.colors);
    };
    Json targets = Json::array();
    std::unordered_map<std::size_t, std::size_t> firsts;  // By hash.
    for (const MorphTarget& target : mesh.targets) {
        const auto hash = [](const auto& values) { return NameHash{}(as_text(std::as_bytes(std::span(values)))); };
        const std::size_t first =
            firsts.emplace(hash(target.positions) + 31 * hash(target.vertices), targets.size()).first->second;
        const bool is_copy = first < targets.size() && deltas_of(mesh.targets[first]) == deltas_of(target);
        targets.push_back(is_copy ? targets[first] : write_target(target, mesh.positions.size(), add));
    }
    return targets;
}

}  // namespace

Json write_mesh(const Mesh& mesh, const AccessorSink& add) {
    AccessorData positions = float_accessor(mesh.positions);
    set_bounds(positions.description, as_floats(mesh.positions), 3);
    Json attributes{{"POSITION", add(std::move(positions), BufferUse::vertices)}};
    const auto put = [&](const char* name, const auto& values) {
        if (!values.empty()) {
            attributes[name] = add(float_accessor(values), BufferUse::vertices);
        }
    };
    put("NORMAL", mesh.normals);
    put("TANGENT", mesh.tangents);
    put("TEXCOORD_0", mesh.uvs);
    put("TEXCOORD_1", mesh.second_uvs);
    put("COLOR_0", mesh.colors);
    if (!mesh.joints.empty()) {
        write_skinning(mesh.joints, mesh.joint_weights, attributes, add);
    }
    const Json targets = write_targets(mesh, add);

    Json result{{"name", mesh.name}, {"primitives", Json::array()}};
    for (const Primitive& primitive : mesh.primitives) {
        if (primitive.indices.empty()) {
            continue;
        }
        Json entry{{"attributes", attributes},
                   {"indices", add(index_accessor(primitive.indices), BufferUse::indices)}};
        if (primitive.topology != Topology::triangles) {
            entry["mode"] = primitive.topology == Topology::lines ? 1 : 0;
        }
        if (primitive.material != no_index) {
            entry["material"] = primitive.material;
        }
        if (!targets.empty()) {
            entry["targets"] = targets;
        }
        result["primitives"].push_back(std::move(entry));
    }
    if (result["primitives"].empty()) {
        refuse(ErrorCode::invalid_argument, "mesh ", quote(mesh.name), " has no faces, which glTF does not allow");
    }
    if (!targets.empty()) {
        result["weights"] = json_numbers(mesh.weights.empty() ? std::vector<float>(targets.size()) : mesh.weights);
        result["extras"]["targetNames"] = names_of(mesh.targets);
    }
    return result;
}

}  // namespace likeness::detail
