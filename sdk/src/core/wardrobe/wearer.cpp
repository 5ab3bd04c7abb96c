#include "core/wardrobe/wearer.hpp"

#include "core/blend/morph_mesh_data.hpp"
#include "core/geometry/mesh_math.hpp"
#include "core/model/model_storage.hpp"
#include "core/pose/placement.hpp"
#include "core/pose/transform.hpp"
#include "core/support/access.hpp"
#include "core/support/refusal.hpp"

#include <algorithm>

namespace likeness::detail {
namespace {

const Mesh& mesh_at(const Model& model, std::uint32_t node) {
    return model.meshes()[model.nodes()[node].mesh].geometry();
}

bool is_skinned(const Model& model, std::uint32_t node) {
    return model.nodes()[node].skin != no_index && !mesh_at(model, node).joints.empty();
}

bool has_triangles(const Mesh& mesh) {
    return std::ranges::any_of(mesh.primitives, [](const Primitive& primitive) {
        return primitive.topology == Topology::triangles && !primitive.indices.empty();
    });
}

}  // namespace

Wearer::Wearer(Model model) : body(std::move(model)), pose(rest_pose(body)) {
    require(weights.update(body.default_appearance().shapes()));
    find_nodes();
    TargetList list;
    NameSet listed;
    for (const std::uint32_t node : nodes) {
        const Mesh& mesh = mesh_at(body, node);
        const std::vector<float> own = file_weights(body.nodes()[node], mesh);
        for (std::size_t target = 0; target < own.size(); ++target) {
            if (listed.insert(mesh.targets[target].name).second) {
                list.push_back({mesh.targets[target].name, own[target]});
            }
        }
        for (const glm::vec3& position : Placement(body, pose, node).positions(weights.of_node(node).weights)) {
            bounds.include(position);
        }
        if (main_node == no_index || mesh.positions.size() > mesh_at(body, main_node).positions.size()) {
            main_node = node;
        }
    }
    targets = std::make_shared<const TargetList>(std::move(list));
    const glm::vec3 sides = bounds.empty() ? glm::vec3(0) : bounds.max - bounds.min;
    size = std::max({sides.x, sides.y, sides.z});
    gather_skin();
    for (const Skin& own : body.skins()) {
        for (const std::uint32_t joint : own.joints) {
            joints.emplace(body.nodes()[joint].name, joint);
        }
    }
    if (body.skins().empty()) {
        for (const auto& bone : body.humanoid().nodes) {
            if (bone) {
                joints.emplace(body.nodes()[*bone].name, *bone);
            }
        }
    }
    joints.erase("");
}

/// If it is made of parts alone, those that it starts with stand for it.
void Wearer::find_nodes() {
    const ModelStorage& storage = Access::storage(body);
    std::vector<bool> in_part(body.nodes().size());
    for (const std::uint32_t node : storage.parents_first) {
        const std::uint32_t parent = body.nodes()[node].parent;
        in_part[node] = !storage.node_rules[node].shown_by.empty() || (parent != no_index && in_part[parent]);
    }
    for (const bool parts : {false, true}) {
        for (std::uint32_t index = 0; index < body.nodes().size(); ++index) {
            const Node& node = body.nodes()[index];
            if (node.mesh != no_index && node.in_scene && in_part[index] == parts &&
                has_triangles(mesh_at(body, index)) &&
                (!parts || body.is_visible(body.default_appearance(), index))) {
                nodes.push_back(index);
            }
        }
        if (!nodes.empty()) {
            return;
        }
    }
}

/// Exporters may give each mesh a skin of its own, and a rigid piece is carried by its node.
void Wearer::gather_skin() {
    if (std::ranges::none_of(nodes, [&](std::uint32_t node) { return is_skinned(body, node); })) {
        return;
    }
    std::vector<std::uint32_t> place_of(body.nodes().size(), no_index);
    const auto add = [&](std::uint32_t joint, const glm::mat4& inverse_bind) {
        if (place_of[joint] == no_index) {
            place_of[joint] = static_cast<std::uint32_t>(skin.joints.size());
            skin.joints.push_back(joint);
            skin.inverse_binds.push_back(inverse_bind);
        }
        return place_of[joint];
    };
    // All joints must agree on the space that they take vertices from, so later ones are bound to the first's.
    std::optional<glm::mat4> to_scene;
    skin_places_.resize(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (!is_skinned(body, nodes[i])) {
            continue;
        }
        const std::uint32_t index = body.nodes()[nodes[i]].skin;
        const Skin& own = body.skins()[index];
        for (std::size_t joint = 0; joint < own.joints.size(); ++joint) {
            skin_places_[i].push_back(add(own.joints[joint], to_scene
                                                                 ? invert(pose.world[own.joints[joint]]) * *to_scene
                                                                 : own.inverse_binds[joint]));
        }
        if (!to_scene && !own.joints.empty()) {
            to_scene = pose.world[own.joints[0]] * own.inverse_binds[0];
            own_skin = index;
        }
    }
    for (std::size_t i = 0; i < nodes.size() && to_scene; ++i) {
        if (!is_skinned(body, nodes[i])) {
            std::uint32_t carrier = nodes[i];
            while (carrier != no_index && place_of[carrier] == no_index) {
                carrier = body.nodes()[carrier].parent;
            }
            skin_places_[i] = {carrier == no_index ? no_index : place_of[carrier]};
        }
    }
    if (own_skin != no_index && body.skins()[own_skin].joints != skin.joints) {
        own_skin = no_index;
    }
}

const Wearer::Surface& Wearer::surface() const {
    surface_made_.run([&] {
        std::vector<glm::vec3> positions;
        std::vector<std::uint32_t> triangles;
        std::vector<std::uint32_t> firsts;
        std::vector<glm::mat3> to_scene;
        for (const std::uint32_t node : nodes) {
            firsts.push_back(static_cast<std::uint32_t>(positions.size()));
            const Placement placement(body, pose, node);
            for (const glm::vec3& position : placement.positions(weights.of_node(node).weights)) {
                to_scene.emplace_back(placement.matrix(positions.size() - firsts.back()));
                positions.push_back(position);
            }
            append_triangles(triangles_of(mesh_at(body, node)), firsts.back(),
                             glm::determinant(to_scene.back()) < 0, triangles);
        }
        surface_ = std::make_unique<Surface>(std::move(positions), triangles);
        surface_->firsts = std::move(firsts);
        surface_->to_scene = std::move(to_scene);
    });
    return *surface_;
}

void Wearer::for_each_delta(const std::string& target,
                            const std::function<void(std::uint32_t, const glm::vec3&)>& visit) const {
    const Surface& made = surface();
    for (const TargetBinding& binding : body.default_appearance().shapes().weights().bindings(target)) {
        const auto node = std::ranges::lower_bound(nodes, binding.node);
        if (node == nodes.end() || *node != binding.node) {
            continue;
        }
        visit_target(body.meshes()[body.nodes()[*node].mesh], binding.index, [&](const MorphTarget& own) {
            for (std::size_t i = 0; i < own.positions.size(); ++i) {
                const std::uint32_t vertex =
                    made.firsts[static_cast<std::size_t>(node - nodes.begin())] + own.vertices[i];
                visit(vertex, made.to_scene[vertex] * own.positions[i]);
            }
        });
    }
}

std::uint32_t Wearer::carrier_of(std::uint32_t vertex) const {
    const std::vector<std::uint32_t>& firsts = surface().firsts;
    const auto entry = static_cast<std::size_t>(std::ranges::upper_bound(firsts, vertex) - firsts.begin() - 1);
    if (!is_skinned(body, nodes[entry])) {
        return nodes[entry];
    }
    const Mesh& mesh = mesh_at(body, nodes[entry]);
    const glm::vec4& shares = mesh.joint_weights[vertex - firsts[entry]];
    int most = 0;
    for (int i = 1; i < 4; ++i) {
        most = shares[i] > shares[most] ? i : most;
    }
    return shares[most] > 0
               ? body.skins()[body.nodes()[nodes[entry]].skin].joints[mesh.joints[vertex - firsts[entry]][most]]
               : nodes[entry];
}

bool Wearer::are_apart(std::uint32_t one, std::uint32_t other) const {
    const std::array ends{carrier_of(one), carrier_of(other)};
    if (ends[0] == ends[1] || skin.joints.empty()) {
        return false;
    }
    // Each climbs as far as would be too far. The two must meet on the way.
    constexpr std::size_t most_steps = 32;
    const float too_far = 0.33F * size;
    std::array<std::pair<std::uint32_t, float>, most_steps> passed{};
    std::size_t count = 0;
    for (const std::uint32_t end : ends) {
        float way = 0;
        std::uint32_t node = end;
        for (std::size_t step = 0; step < most_steps && way < too_far; ++step) {
            for (const auto& [met, rest] : std::span(passed).first(end == ends[0] ? 0 : count)) {
                if (met == node) {
                    return way + rest >= too_far;
                }
            }
            if (end == ends[0]) {
                passed[count++] = {node, way};
            }
            const std::uint32_t parent = body.nodes()[node].parent;
            if (parent == no_index) {
                break;
            }
            way += glm::distance(pose.world[node][3], pose.world[parent][3]);
            node = parent;
        }
    }
    return true;
}

void Wearer::add_influences(const Tie& tie, Influences& influences) const {
    const std::vector<std::uint32_t>& firsts = surface().firsts;
    const auto entry = static_cast<std::size_t>(std::ranges::upper_bound(firsts, tie.vertex) - firsts.begin() - 1);
    const std::vector<std::uint32_t>& places = skin_places_[entry];
    if (!is_skinned(body, nodes[entry])) {
        if (places[0] != no_index) {
            influences.add(places[0], tie.share);
        }
        return;
    }
    const Mesh& mesh = mesh_at(body, nodes[entry]);
    for (int i = 0; i < 4; ++i) {
        if (const float weight = mesh.joint_weights[tie.vertex - firsts[entry]][i]; weight != 0) {
            influences.add(places[mesh.joints[tie.vertex - firsts[entry]][i]], weight * tie.share);
        }
    }
}

}  // namespace likeness::detail
