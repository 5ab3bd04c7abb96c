#include <likeness/core/limits.hpp>
#include <likeness/core/mesh.hpp>

#include "core/geometry/mesh_math.hpp"
#include "core/support/errors.hpp"

#include <glm/common.hpp>

#include <functional>

namespace likeness {
using namespace detail;

void Bounds::include(const glm::vec3& point) {
    min = glm::min(min, point);
    max = glm::max(max, point);
}

void Bounds::include(const Bounds& other) {
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
}

Result<MorphTarget> target_from_deltas(std::string name, std::span<const glm::vec3> positions,
                                       std::span<const glm::vec3> normals) {
    if (!positions.empty() && !normals.empty() && positions.size() != normals.size()) {
        return invalid("target ", quote(name), " has ", positions.size(), " position deltas but ", normals.size(),
                       " normal deltas");
    }
    MorphTarget target{.name = std::move(name)};
    const auto changes = [](std::span<const glm::vec3> deltas, std::size_t vertex) {
        return !deltas.empty() && deltas[vertex] != glm::vec3(0);
    };
    for (std::uint32_t vertex = 0; vertex < std::max(positions.size(), normals.size()); ++vertex) {
        if (!changes(positions, vertex) && !changes(normals, vertex)) {
            continue;
        }
        target.vertices.push_back(vertex);
        if (!positions.empty()) {
            target.positions.push_back(positions[vertex]);
        }
        if (!normals.empty()) {
            target.normals.push_back(normals[vertex]);
        }
    }
    return target;
}

Result<MorphTarget> target_from_shape(std::string name, const Mesh& base, std::span<const glm::vec3> positions,
                                      std::span<const glm::vec3> normals) {
    if (positions.size() != base.positions.size() || (!normals.empty() && normals.size() != base.normals.size())) {
        return invalid("shape ", quote(name), " has ", positions.size(), " positions and ", normals.size(),
                       " normals, but its mesh has ", base.positions.size(), " and ", base.normals.size());
    }
    const auto difference = [](std::span<const glm::vec3> shape, const std::vector<glm::vec3>& rest) {
        std::vector<glm::vec3> deltas(shape.size());
        std::transform(shape.begin(), shape.end(), rest.begin(), deltas.begin(), std::minus<>());
        return deltas;
    };
    return target_from_deltas(std::move(name), difference(positions, base.positions),
                              difference(normals, base.normals));
}

namespace {

template <class Value>
Result<void> check_attribute(std::string_view what, const std::vector<Value>& values, std::size_t count) {
    if (!values.empty() && values.size() != count) {
        return invalid(values.size(), ' ', what, " for ", count, " vertices");
    }
    if constexpr (std::is_same_v<typename Value::value_type, float>) {
        if (!all_moderate<Value>(values)) {
            return invalid("the ", what, " hold a number that is not finite, or beyond ", largest_coordinate);
        }
    }
    return {};
}

Result<void> check_target(const MorphTarget& target, const Mesh& mesh) {
    const auto& vertices = target.vertices;
    if (std::adjacent_find(vertices.begin(), vertices.end(), std::greater_equal<>()) != vertices.end()) {
        return invalid("its vertex indices must be strictly ascending");
    }
    if (!vertices.empty() && vertices.back() >= mesh.positions.size()) {
        return invalid("it moves vertex ", vertices.back(), ", but there are ", mesh.positions.size());
    }
    const auto check = [&](std::string_view what, const auto& deltas, const auto& base) -> Result<void> {
        if (base.empty() && !deltas.empty()) {
            return invalid("it has ", what, ", but the mesh lacks that attribute");
        }
        return check_attribute(what, deltas, vertices.size());
    };
    LIKENESS_TRY(check("position deltas", target.positions, mesh.positions));
    LIKENESS_TRY(check("normal deltas", target.normals, mesh.normals));
    LIKENESS_TRY(check("tangent deltas", target.tangents, mesh.tangents));
    LIKENESS_TRY(check("UV deltas", target.uvs, mesh.uvs));
    return check("colour deltas", target.colors, mesh.colors);
}

Result<void> check_primitive(const Primitive& primitive, std::size_t vertex_count) {
    const auto& indices = primitive.indices;
    if (primitive.topology > Topology::triangles || indices.size() % corners_of(primitive.topology) != 0) {
        return invalid(indices.size(), " indices do not make whole faces");
    }
    if (const auto highest = std::max_element(indices.begin(), indices.end());
        highest != indices.end() && *highest >= vertex_count) {
        return invalid("it uses vertex ", *highest, ", but there are ", vertex_count);
    }
    return {};
}

}  // namespace

Result<void> detail::check_mesh(const Mesh& mesh) {
    const std::size_t count = mesh.positions.size();
    if (count > limits::vertices || mesh.targets.size() > limits::targets ||
        std::uint64_t{count} * mesh.targets.size() > limits::vertex_targets) {
        return fail(ErrorCode::limit_exceeded, count, " vertices and ", mesh.targets.size(),
                    " targets are too many: the limits are ", limits::vertices, " and ", limits::targets, ", and ",
                    limits::vertex_targets, " for their product");
    }
    LIKENESS_TRY(check_attribute("positions", mesh.positions, count));
    LIKENESS_TRY(check_attribute("normals", mesh.normals, count));
    LIKENESS_TRY(check_attribute("tangents", mesh.tangents, count));
    LIKENESS_TRY(check_attribute("UVs", mesh.uvs, count));
    LIKENESS_TRY(check_attribute("second UVs", mesh.second_uvs, count));
    LIKENESS_TRY(check_attribute("colours", mesh.colors, count));
    LIKENESS_TRY(check_attribute("joints", mesh.joints, count));
    LIKENESS_TRY(check_attribute("joint weights", mesh.joint_weights, count));
    if (mesh.joints.size() != mesh.joint_weights.size()) {
        return invalid("joints and joint weights must come together");
    }
    if ((!mesh.weights.empty() && mesh.weights.size() != mesh.targets.size()) ||
        !all_moderate<float>(mesh.weights)) {
        return invalid("it needs ", mesh.targets.size(), " finite default weights, and has ", mesh.weights.size());
    }
    for (std::size_t i = 0; i < mesh.primitives.size(); ++i) {
        LIKENESS_TRY(within(cat("primitive ", i), check_primitive(mesh.primitives[i], count)));
    }
    for (const MorphTarget& target : mesh.targets) {
        LIKENESS_TRY(within(cat("target ", quote(target.name)), check_target(target, mesh)));
    }
    return {};
}

}  // namespace likeness
