#include "core/pose/placement.hpp"

#include "core/blend/morph_mesh_data.hpp"
#include "core/geometry/mesh_math.hpp"
#include "core/model/model_storage.hpp"
#include "core/support/access.hpp"

namespace likeness::detail {

BindPose rest_pose(const Model& model) {
    BindPose pose;
    for (const Node& node : model.nodes()) {
        pose.local.push_back(node.transform);
    }
    pose.world = pose.local;
    for (const std::uint32_t node : Access::storage(model).parents_first) {
        if (const std::uint32_t parent = model.nodes()[node].parent; parent != no_index) {
            pose.world[node] = pose.world[parent] * pose.local[node];
        }
    }
    for (const Skin& skin : model.skins()) {
        pose.inverse_binds.push_back(skin.inverse_binds);
    }
    return pose;
}

BindPose posed(const Skeleton& skeleton, const Pose& pose) {
    return {{pose.local().begin(), pose.local().end()},
            {pose.world().begin(), pose.world().end()},
            skeleton.bind_pose().inverse_binds};
}

Placement::Placement(const Model& model, const BindPose& pose, std::uint32_t node)
    : shared_(&model.meshes()[model.nodes()[node].mesh]), mesh_(&shared_->geometry()), rigid_(pose.world[node]) {
    if (const std::uint32_t skin = model.nodes()[node].skin; skin != no_index && !mesh_->joints.empty()) {
        const auto& joints = model.skins()[skin].joints;
        for (std::size_t joint = 0; joint < joints.size(); ++joint) {
            joints_.push_back(pose.world[joints[joint]] * pose.inverse_binds[skin][joint]);
        }
    }
}

glm::mat4 Placement::matrix(std::size_t vertex) const {
    return joints_.empty() ? rigid_ : skinning_matrix(*mesh_, vertex, joints_, rigid_);
}

std::vector<glm::vec3> Placement::positions(std::span<const float> weights) const {
    std::vector<glm::vec3> placed = morphed_positions(*shared_, weights);
    for (std::size_t vertex = 0; vertex < placed.size(); ++vertex) {
        placed[vertex] = matrix(vertex) * glm::vec4(placed[vertex], 1);
    }
    return placed;
}

}  // namespace likeness::detail
