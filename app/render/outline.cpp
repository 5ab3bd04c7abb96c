#include "render/outline.hpp"

#include "core/geometry/mesh_math.hpp"
#include "core/pose/placement.hpp"

#include <algorithm>

namespace likeness::app {
using namespace detail;

namespace {

/// The outermost vertices towards the faces and corners of a cube.
class Extremes {
public:
    Extremes() {
        reaches_.fill(std::numeric_limits<float>::lowest());
        vertices_.fill(no_index);
    }

    void add(std::uint32_t vertex, const glm::vec3& p) {
        const std::array along{p.x, p.y, p.z, p.x + p.y + p.z, p.x + p.y - p.z, p.x - p.y + p.z, p.x - p.y - p.z};
        for (std::size_t way = 0; way < reaches_.size(); ++way) {
            if (const float reach = way % 2 == 0 ? along[way / 2] : -along[way / 2]; reach > reaches_[way]) {
                reaches_[way] = reach;
                vertices_[way] = vertex;
            }
        }
    }

    /// They repeat, and are no_index if none was added.
    [[nodiscard]] std::span<const std::uint32_t> vertices() const { return vertices_; }

private:
    std::array<float, 14> reaches_{};
    std::array<std::uint32_t, 14> vertices_{};
};

std::size_t main_joint(const Mesh& mesh, std::uint32_t vertex) {
    const glm::vec4& weights = mesh.joint_weights[vertex];
    int heaviest = 0;
    for (int i = 1; i < 4; ++i) {
        heaviest = weights[i] > weights[heaviest] ? i : heaviest;
    }
    return weights[heaviest] > 0 ? mesh.joints[vertex][heaviest] : 0;
}

std::vector<bool> drawn_vertices(const Subject& subject, std::uint32_t node, std::size_t count) {
    std::vector<bool> drawn(count);
    for (const auto& indices : subject.model.visible_indices(subject.appearance, node)) {
        for (const std::uint32_t vertex : indices) {
            drawn[vertex] = true;
        }
    }
    return drawn;
}

}  // namespace

Outline::Outline(const Subject& subject) {
    const Model& model = subject.model;
    for (std::uint32_t index = 0; index < model.nodes().size(); ++index) {
        const Node& node = model.nodes()[index];
        if (node.mesh == no_index || !model.is_visible(subject.appearance, index)) {
            continue;
        }
        const Mesh& mesh = model.meshes()[node.mesh].source();
        const std::uint32_t skin = mesh.joints.empty() ? no_index : node.skin;
        const std::vector<glm::vec3> positions = morphed_positions(mesh, subject.weights.of_node(index).weights);
        const std::vector<bool> drawn = drawn_vertices(subject, index, positions.size());
        std::vector<Extremes> by_joint(skin == no_index ? 1 : model.skins()[skin].joints.size() + 1);
        for (std::uint32_t vertex = 0; vertex < positions.size(); ++vertex) {
            if (drawn[vertex]) {
                by_joint[skin == no_index ? 0 : main_joint(mesh, vertex)].add(vertex, positions[vertex]);
            }
        }
        std::vector<bool> taken(positions.size());
        NodeOutline& outline = nodes_.emplace_back(NodeOutline{index, skin, &mesh});
        for (const Extremes& extremes : by_joint) {
            for (const std::uint32_t vertex : extremes.vertices()) {
                if (vertex != no_index && !taken[vertex]) {
                    taken[vertex] = true;
                    outline.points.push_back({positions[vertex], vertex});
                }
            }
        }
    }
}

Bounds Outline::bounds_in(const Pose& pose) const {
    Bounds bounds;
    for (const NodeOutline& outline : nodes_) {
        const std::span<const glm::mat4> joints = pose.skinning(outline.skin);
        const glm::mat4& rigid = pose.world()[outline.node];
        for (const Point& point : outline.points) {
            const glm::mat4 matrix =
                joints.empty() ? rigid : skinning_matrix(*outline.mesh, point.vertex, joints, rigid);
            bounds.include(glm::vec3(matrix * glm::vec4(point.position, 1)));
        }
    }
    return bounds;
}

}  // namespace likeness::app
