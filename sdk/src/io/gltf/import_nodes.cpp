#include <likeness/core/limits.hpp>

#include "io/gltf/accessor.hpp"
#include "io/gltf/import.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <utility>

namespace likeness::detail {
namespace {

glm::mat4 local_transform(const tinygltf::Node& node) {
    if (!node.matrix.empty()) {
        return glm::make_mat4(node.matrix.data());
    }
    glm::dmat4 matrix(1);
    if (!node.translation.empty()) {
        matrix = glm::translate(matrix, glm::make_vec3(node.translation.data()));
    }
    if (const auto& xyzw = node.rotation; !xyzw.empty()) {
        matrix *= glm::mat4_cast(glm::normalize(glm::dquat(xyzw[3], xyzw[0], xyzw[1], xyzw[2])));
    }
    return node.scale.empty() ? matrix : glm::scale(matrix, glm::make_vec3(node.scale.data()));
}

void link_parents(const tinygltf::Model& gltf, std::vector<Node>& nodes) {
    for (std::uint32_t parent = 0; parent < nodes.size(); ++parent) {
        for (const int index : gltf.nodes[parent].children) {
            Node& child = nodes[static_cast<std::size_t>(index)];
            if (child.parent != no_index && child.parent != parent) {
                malformed("node ", index, " is a child of both node ", child.parent, " and node ", parent,
                          ": the hierarchy has a cycle or a shared branch; export the model again");
            }
            child.parent = parent;
        }
    }
}

/// Marks the waiting nodes and all below them.
void set_in_scene(const tinygltf::Model& gltf, std::vector<int> waiting, bool in_scene, std::vector<Node>& nodes) {
    while (!waiting.empty()) {
        const auto index = static_cast<std::size_t>(waiting.back());
        waiting.pop_back();
        if (std::exchange(nodes[index].in_scene, in_scene) != in_scene) {
            waiting.insert(waiting.end(), gltf.nodes[index].children.begin(), gltf.nodes[index].children.end());
        }
    }
}

/// A file with no scene, or an empty one, shows all of its nodes.
void mark_scene(const GltfSource& source, std::vector<Node>& nodes) {
    const tinygltf::Model& gltf = source.parsed;
    const auto scene = static_cast<std::size_t>(number_at(source.json, "scene"));
    if (scene >= gltf.scenes.size() || gltf.scenes[scene].nodes.empty()) {
        return;
    }
    for (Node& node : nodes) {
        node.in_scene = false;
    }
    set_in_scene(gltf, gltf.scenes[scene].nodes, true, nodes);
}

/// KHR_node_visibility hides a node with all that is below it.
void mark_invisible(const GltfSource& source, std::vector<Node>& nodes) {
    std::vector<int> waiting;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        if (member(member(source.json, "nodes")[index], "extensions/KHR_node_visibility/visible") == false) {
            waiting.push_back(static_cast<int>(index));
        }
    }
    set_in_scene(source.parsed, std::move(waiting), false, nodes);
}

Skin read_skin(const GltfSource& source, const tinygltf::Skin& input) {
    Skin skin{{input.joints.begin(), input.joints.end()}, {}};
    if (input.inverseBindMatrices >= 0) {
        const Accessor matrices(source, static_cast<std::size_t>(input.inverseBindMatrices));
        constexpr std::size_t most_joints = 65536;
        matrices.expect(std::clamp(matrices.count(), std::min(skin.joints.size(), most_joints), most_joints), 16,
                        16);
        skin.inverse_binds = matrices.values<glm::mat4>();
    }
    skin.inverse_binds.resize(skin.joints.size(), glm::mat4(1));
    skin.inverse_binds.shrink_to_fit();
    return skin;
}

}  // namespace

void import_nodes(const GltfSource& source, ImportedModel& imported) {
    ModelData& data = imported.data;
    std::size_t weights = 0;
    for (const tinygltf::Node& input : source.parsed.nodes) {
        Node node{.name = input.name,
                  .transform = local_transform(input),
                  .mesh = static_cast<std::uint32_t>(input.mesh),
                  .skin = static_cast<std::uint32_t>(input.skin)};
        const std::size_t targets = node.mesh == no_index ? 0 : data.meshes[node.mesh].targets.size();
        weights += targets;
        if (weights > limits::weights) {
            refuse(ErrorCode::limit_exceeded, "its nodes have more than the limit of ", limits::weights,
                   " weights in all");
        }
        if (!input.weights.empty()) {
            if (input.weights.size() != targets) {
                imported.warnings.push_back(cat("node ", data.nodes.size(), ": it has ", input.weights.size(),
                                                " weights for ", targets, " targets"));
            }
            node.weights.assign(input.weights.begin(), input.weights.end());
            node.weights.resize(targets);
        }
        data.nodes.push_back(std::move(node));
    }
    link_parents(source.parsed, data.nodes);
    mark_scene(source, data.nodes);
    mark_invisible(source, data.nodes);
    for (const tinygltf::Skin& skin : source.parsed.skins) {
        data.skins.push_back(at_place(cat("skin ", data.skins.size()), [&] { return read_skin(source, skin); }));
    }
}

}  // namespace likeness::detail
