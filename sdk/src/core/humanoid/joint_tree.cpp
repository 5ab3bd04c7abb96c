#include "core/humanoid/joint_tree.hpp"

#include "core/geometry/mesh_math.hpp"
#include "core/pose/placement.hpp"
#include "core/pose/transform.hpp"

#include <ranges>

namespace likeness::detail {
namespace {

using BoundPlaces = std::vector<std::optional<glm::mat4>>;  // By node, in the space of the skin's meshes.

/// Scene units to one of the skin's, if its joints are spaced as at rest. Missing inverse binds are not.
std::optional<float> bound_scale(const JointTree& tree, const BoundPlaces& bound) {
    std::vector<float> ratios;
    for (std::uint32_t node = 0; node < bound.size(); ++node) {
        const std::uint32_t parent = tree.parent(node);
        if (parent == no_index || !bound[node] || !bound[parent]) {
            continue;
        }
        const float ratio = glm::distance(tree.place(node), tree.place(parent)) /
                            glm::distance(origin_of(*bound[node]), origin_of(*bound[parent]));
        if (std::isfinite(ratio) && ratio > 0) {
            ratios.push_back(ratio);
        }
    }
    if (ratios.empty()) {
        return std::nullopt;
    }
    std::ranges::sort(ratios);
    const float median = ratios[ratios.size() / 2];
    const auto agree =
        std::ranges::count_if(ratios, [&](float ratio) { return std::abs(ratio / median - 1) < 0.1F; });
    return 3 * agree >= 2 * std::ssize(ratios) ? std::optional(median) : std::nullopt;
}

}  // namespace

glm::mat3 nearest_right_angles(const glm::mat3& axes) {
    const auto nearest_axis = [](const glm::vec3& direction) {
        const glm::vec3 size = glm::abs(direction);
        const int longest = size.z > std::max(size.x, size.y) ? 2 : static_cast<int>(size.y > size.x);
        glm::vec3 axis(0);
        axis[longest] = direction[longest] < 0 ? -1 : 1;
        return axis;
    };
    const glm::vec3 y = nearest_axis(axes[1]);
    const glm::vec3 x = nearest_axis(axes[0] - y * glm::dot(y, axes[0]));
    return unit_axes({x, y, glm::cross(x, y) * (glm::determinant(axes) < 0 ? -1.0F : 1.0F)});
}

JointTree::JointTree(const Model& model) : model_(&model), joints_(model.nodes().size()) {
    const std::vector<JointName> names = read_joint_names(model.nodes());
    const BindPose rest = rest_pose(model);
    for (std::uint32_t node = 0; node < joints_.size(); ++node) {
        joints_[node].name = names[node];
        joints_[node].world = rest.world[node];
        if (parent(node) != no_index) {
            joints_[parent(node)].children.push_back(node);
        }
    }
    for (const Skin& skin : model.skins()) {
        for (const std::uint32_t node : skin.joints) {
            joints_[node].in_skin = true;
        }
    }
    order_branches();
    stand_as_bound();
    std::vector<glm::vec4> sums(joints_.size(), glm::vec4(0));
    for (std::uint32_t node = 0; node < joints_.size(); ++node) {
        weigh(node, sums);
    }
    for (const std::uint32_t node : std::views::reverse(order_)) {
        Joint& joint = joints_[node];
        joint.carries = sums[node].w > 0;
        joint.skin_center = joint.carries ? glm::vec3(joint.world * (sums[node] / sums[node].w)) : place(node);
        joint.branch_carries |= joint.carries;
        if (parent(node) != no_index) {
            joints_[parent(node)].branch_carries |= joint.branch_carries;
        }
    }
}

void JointTree::order_branches() {
    starts_.resize(joints_.size());
    sizes_.assign(joints_.size(), 1);
    std::vector<std::uint32_t> waiting;
    for (auto node = static_cast<std::uint32_t>(joints_.size()); node-- > 0;) {
        if (parent(node) == no_index) {
            waiting.push_back(node);
        }
    }
    while (!waiting.empty()) {
        const std::uint32_t node = waiting.back();
        waiting.pop_back();
        joints_[node].depth = parent(node) == no_index ? 0 : joints_[parent(node)].depth + 1;
        starts_[node] = static_cast<std::uint32_t>(order_.size());
        order_.push_back(node);
        waiting.insert(waiting.end(), joints_[node].children.rbegin(), joints_[node].children.rend());
    }
    for (const std::uint32_t node : std::views::reverse(order_)) {
        if (parent(node) != no_index) {
            sizes_[parent(node)] += sizes_[node];
        }
    }
}

void JointTree::stand_as_bound() {
    const Skin* skin = main_skin();
    if (skin == nullptr) {
        return;
    }
    BoundPlaces bound(joints_.size());
    for (std::size_t joint = 0; joint < skin->joints.size(); ++joint) {
        const glm::mat4 matrix = glm::inverse(skin->inverse_binds[joint]);
        if (all_moderate<glm::mat4>({&matrix, 1})) {
            bound[skin->joints[joint]] = matrix;
        }
    }
    const std::optional<float> scale = bound_scale(*this, bound);
    if (!scale) {
        return;
    }
    // The top joint keeps its place. Whatever turn it has beyond right angles is a pose, and is undone.
    const std::uint32_t top =
        *std::ranges::find_if(order_, [&](std::uint32_t node) { return bound[node].has_value(); });
    const glm::mat4 top_bound = bound[top].value_or(glm::mat4(1));
    const glm::mat3 turn =
        *scale * nearest_right_angles(unit_axes(joints_[top].world) * glm::transpose(unit_axes(top_bound)));
    glm::mat4 to_scene(turn);
    to_scene[3] = glm::vec4(place(top) - turn * origin_of(top_bound), 1);
    for (const std::uint32_t node : order_) {
        if (const auto& matrix = bound[node]) {
            joints_[node].world = to_scene * *matrix;
        } else if (parent(node) != no_index) {
            joints_[node].world = joints_[parent(node)].world * model_->nodes()[node].transform;
        }
    }
}

/// Adds a node's vertices to the joints that carry them, in those joints' spaces and with their weights in w.
void JointTree::weigh(std::uint32_t node, std::vector<glm::vec4>& sums) const {
    const Node& holder = model_->nodes()[node];
    if (holder.mesh == no_index) {
        return;
    }
    const Mesh& mesh = model_->meshes()[holder.mesh].geometry();
    // A sample is enough, and keeps the cost in step with the file when many nodes share a large mesh.
    constexpr std::size_t most_vertices = 4096;
    const std::size_t step = mesh.positions.size() / most_vertices + 1;
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); vertex += step) {
        const glm::vec4 position(mesh.positions[vertex], 1);
        if (holder.skin == no_index || mesh.joints.empty()) {
            sums[node] += position;
            if (holder.parent != no_index) {
                sums[holder.parent] += holder.transform * position;
            }
            continue;
        }
        const Skin& skin = model_->skins()[holder.skin];
        for (int i = 0; i < 4; ++i) {
            if (const float weight = mesh.joint_weights[vertex][i]; weight > 0) {
                const std::uint16_t joint = mesh.joints[vertex][i];
                sums[skin.joints[joint]] += skin.inverse_binds[joint] * position * weight;
            }
        }
    }
}

std::span<const std::uint32_t> JointTree::branch(std::uint32_t node) const {
    return node == no_index ? std::span(order_) : std::span(order_).subspan(starts_[node], sizes_[node]);
}

bool JointTree::in_branch(std::uint32_t node, std::uint32_t top) const {
    return top == no_index ||
           (node != no_index && starts_[node] >= starts_[top] && starts_[node] < starts_[top] + sizes_[top]);
}

std::uint32_t JointTree::fork(std::uint32_t first, std::uint32_t second) const {
    while (!in_branch(second, first)) {
        first = parent(first);
    }
    return first;
}

std::vector<std::uint32_t> JointTree::path(std::uint32_t top, std::uint32_t node) const {
    std::vector<std::uint32_t> nodes;
    for (; node != top && node != no_index; node = parent(node)) {
        nodes.push_back(node);
    }
    std::ranges::reverse(nodes);
    return nodes;
}

const Skin* JointTree::main_skin() const {
    const auto skins = model_->skins();
    const auto largest = std::ranges::max_element(skins, {}, [](const Skin& skin) { return skin.joints.size(); });
    return largest == skins.end() || largest->joints.empty() ? nullptr : &*largest;
}

}  // namespace likeness::detail
