#include <likeness/core/limits.hpp>

#include "core/geometry/mesh_math.hpp"
#include "core/model/model_storage.hpp"
#include "core/pose/joint_tracks.hpp"
#include "core/support/errors.hpp"

namespace likeness::detail {
namespace {

Result<void> check_index(std::string_view what, std::uint32_t index, std::size_t count) {
    if (index != no_index && index >= count) {
        return invalid("it refers to ", what, ' ', index, ", but there are ", count);
    }
    return {};
}

Result<void> check_skinning(const Mesh& mesh, const Skin& skin) {
    for (std::size_t vertex = 0; vertex < std::min(mesh.joints.size(), mesh.joint_weights.size()); ++vertex) {
        for (int i = 0; i < 4; ++i) {
            if (mesh.joint_weights[vertex][i] != 0) {
                LIKENESS_TRY(check_index("joint", mesh.joints[vertex][i], skin.joints.size()));
            }
        }
    }
    return {};
}

Result<void> check_node(const Node& node, const ModelData& data) {
    LIKENESS_TRY(check_index("parent", node.parent, data.nodes.size()));
    LIKENESS_TRY(check_index("mesh", node.mesh, data.meshes.size()));
    LIKENESS_TRY(check_index("skin", node.skin, data.skins.size()));
    if (!all_moderate<glm::mat4>({&node.transform, 1}) || !all_moderate<float>(node.weights)) {
        return invalid("its transform or weights hold a number that is not finite, or far too large");
    }
    const std::size_t targets = node.mesh == no_index ? 0 : data.meshes[node.mesh].targets.size();
    if (!node.weights.empty() && node.weights.size() != targets) {
        return invalid("it has ", node.weights.size(), " weights for ", targets, " targets");
    }
    if (node.mesh != no_index && node.skin != no_index) {
        return check_skinning(data.meshes[node.mesh], data.skins[node.skin]);
    }
    return {};
}

Result<void> check_skin(const Skin& skin, const ModelData& data) {
    if (skin.inverse_binds.size() != skin.joints.size() || !all_moderate<glm::mat4>(skin.inverse_binds)) {
        return invalid("it needs ", skin.joints.size(), " finite inverse bind matrices, and has ",
                       skin.inverse_binds.size());
    }
    for (const std::uint32_t joint : skin.joints) {
        LIKENESS_TRY(check_index("node", std::min(joint, no_index - 1), data.nodes.size()));
    }
    return {};
}

Result<void> check_material(const Material& material, const ModelData& data) {
    for (const Texture* texture :
         {&material.base_color_texture, &material.metallic_roughness_texture, &material.normal_texture,
          &material.occlusion_texture, &material.emissive_texture}) {
        LIKENESS_TRY(check_index("image", texture->image, data.images.size()));
        if (std::max(texture->wrap_u, texture->wrap_v) > Wrap::mirror) {
            return invalid("a texture has an unknown wrap mode");
        }
    }
    if (!all_moderate<glm::vec4>({&material.base_color, 1}) || material.alpha_mode > AlphaMode::blend) {
        return invalid("its base colour is not finite, or its alpha mode is unknown");
    }
    return {};
}

Result<void> check_mesh_references(const Mesh& mesh, const ModelData& data) {
    for (const Primitive& primitive : mesh.primitives) {
        LIKENESS_TRY(check_index("material", primitive.material, data.materials.size()));
    }
    return {};
}

Result<void> check_clip(const Clip& clip, const ModelData& data) {
    for (const JointTrack& track : clip.joints) {
        LIKENESS_TRY(check_track(track, data.nodes.size()));
    }
    for (const WeightTrack& track : clip.tracks) {
        const auto earlier = [](const WeightKey& a, const WeightKey& b) { return a.time < b.time; };
        if (!all_moderate<WeightKey>(track.keys) || !std::isfinite(track.rest) ||
            track.interpolation > Interpolation::cubic_spline ||
            !std::is_sorted(track.keys.begin(), track.keys.end(), earlier)) {
            return invalid("the keys of ", quote(track.target), " must be finite and in order of time");
        }
    }
    return {};
}

Result<void> check_humanoid(const ModelData& data) {
    const HumanoidMap map = data.humanoid.value_or(HumanoidMap{});
    for (std::size_t bone = 0; bone < human_bone_count; ++bone) {
        if (const auto node = map.nodes[bone]; node && *node >= data.nodes.size()) {
            return invalid("the humanoid map's ", name_of(static_cast<HumanBone>(bone)), " is node ", *node,
                           ", but there are ", data.nodes.size());
        }
    }
    return {};
}

template <class Item>
Result<void> check_each(std::string_view kind, const std::vector<Item>& items, const ModelData& data,
                        Result<void> (*check)(const Item&, const ModelData&)) {
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (auto checked = check(items[i], data); !checked) {
            return within(cat(kind, ' ', i), checked);
        }
    }
    return {};
}

Result<void> check_size(const ModelData& data) {
    std::size_t vertices = 0;
    for (const Mesh& mesh : data.meshes) {
        vertices += mesh.positions.size();
    }
    if (vertices > limits::vertices || data.meshes.size() > limits::meshes) {
        return fail(ErrorCode::limit_exceeded, "it has ", vertices, " vertices in ", data.meshes.size(),
                    " meshes; the limits are ", limits::vertices, " and ", limits::meshes);
    }
    std::uint64_t weights = 0;  // Nodes share meshes, so this can pass 32 bits.
    for (const Node& node : data.nodes) {
        weights += node.mesh < data.meshes.size() ? data.meshes[node.mesh].targets.size() : 0;
    }
    if (weights > limits::weights) {
        return fail(ErrorCode::limit_exceeded, "its nodes have ", weights, " weights in all; the limit is ",
                    limits::weights);
    }
    return {};
}

Result<std::vector<std::uint32_t>> order_parents_first(const std::vector<Node>& nodes) {
    enum class State : std::uint8_t { waiting, on_path, placed };
    std::vector<State> states(nodes.size());
    std::vector<std::uint32_t> order;
    std::vector<std::uint32_t> path;
    for (std::uint32_t start = 0; start < nodes.size(); ++start) {
        for (std::uint32_t node = start; node != no_index && states[node] != State::placed;
             node = nodes[node].parent) {
            if (states[node] == State::on_path) {
                return invalid("node ", node, " is its own ancestor: the hierarchy has a cycle");
            }
            states[node] = State::on_path;
            path.push_back(node);
        }
        for (; !path.empty(); path.pop_back()) {
            states[path.back()] = State::placed;
            order.push_back(path.back());
        }
    }
    return order;
}

}  // namespace

Result<std::vector<std::uint32_t>> check_structure(const ModelData& data) {
    LIKENESS_TRY(check_size(data));
    LIKENESS_TRY(check_each("skin", data.skins, data, check_skin));
    LIKENESS_TRY(check_each("node", data.nodes, data, check_node));
    LIKENESS_TRY(check_each("material", data.materials, data, check_material));
    LIKENESS_TRY(check_each("mesh", data.meshes, data, check_mesh_references));
    LIKENESS_TRY(check_each("animation", data.clips, data, check_clip));
    LIKENESS_TRY(check_humanoid(data));
    return order_parents_first(data.nodes);
}

}  // namespace likeness::detail
