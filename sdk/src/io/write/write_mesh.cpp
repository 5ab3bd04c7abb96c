#include "core/geometry/mesh_math.hpp"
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

/// Equal targets share their accessors. An add-on may have hundreds that move nothing.
Json write_targets(const Mesh& mesh, const AccessorSink& add) {
    Json targets = Json::array();
    for (const std::uint32_t original : find_originals(mesh.targets)) {
        targets.push_back(original < targets.size()
                              ? targets[original]
                              : write_target(mesh.targets[original], mesh.positions.size(), add));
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
