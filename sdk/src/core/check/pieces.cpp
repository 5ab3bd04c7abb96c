#include "core/check/pieces.hpp"

#include "core/geometry/mesh_math.hpp"
#include "core/model/model_storage.hpp"
#include "core/support/access.hpp"
#include "core/support/refusal.hpp"

namespace likeness::detail {

std::vector<glm::vec3> Piece::shaped(std::span<const float> other_weights) const {
    std::vector<glm::vec3> result = positions;
    for (std::size_t index = 0; index < other_weights.size(); ++index) {
        const MorphTarget& target = mesh->targets[index];
        const float change = other_weights[index] - weights[index];
        for (std::size_t i = 0; change != 0 && i < target.positions.size(); ++i) {
            result[target.vertices[i]] += to_scene[target.vertices[i]] * target.positions[i] * change;
        }
    }
    return result;
}

bool Piece::is_seen_with(const Model& model, const Piece& other) const {
    return (other.part != no_index && other.part != part) || model.is_visible(wearing, other.node);
}

CheckSubject prepare_check(const Model& model) {
    CheckSubject subject{model};
    const Appearance& defaults = model.default_appearance();
    EffectiveWeights weights;
    require(weights.update(defaults.shapes()));
    const BindPose pose = rest_pose(model);
    Bounds bounds;
    for (std::uint32_t index = 0; index < model.nodes().size(); ++index) {
        const Node& node = model.nodes()[index];
        if (node.mesh == no_index || !node.in_scene) {
            continue;
        }
        const Placement placement(model, pose, index);
        const auto own = weights.of_node(index).weights;
        const Mesh& mesh = model.meshes()[node.mesh].source();
        Piece piece{index,
                    node.name.empty() ? cat("node ", index) : node.name,
                    &mesh,
                    placement.positions(own),
                    {},
                    triangles_of(mesh),
                    {own.begin(), own.end()},
                    no_index,
                    defaults};
        for (std::size_t vertex = 0; vertex < piece.positions.size(); ++vertex) {
            piece.to_scene.emplace_back(placement.matrix(vertex));
            bounds.include(piece.positions[vertex]);
        }
        if (const auto& shown_by = Access::storage(model).node_rules[index].shown_by; !shown_by.empty()) {
            piece.part = shown_by[0].slot;
            const PartSlot& slot = defaults.part_slots()[piece.part];
            require(piece.wearing.set_part(slot.name, slot.choices[shown_by[0].choice].name));
        }
        subject.pieces.push_back(std::move(piece));
    }
    subject.size = bounds.empty() ? 1 : glm::distance(bounds.min, bounds.max);
    for (const AppearanceParameter& parameter : defaults.shapes().parameters()) {
        for (const float value : {parameter.min, parameter.max}) {
            MorphShapes shapes = defaults.shapes();
            require(shapes.set(parameter.name, value));
            const std::string& target =
                value < 0 && !parameter.negative.empty() ? parameter.negative : parameter.positive;
            if (value != parameter.default_value) {
                Extreme& extreme = subject.extremes.emplace_back(
                    Extreme{target.empty() ? parameter.name : target, cat(parameter.name, '=', value)});
                require(extreme.weights.update(shapes));
            }
        }
    }
    return subject;
}

std::string millimetres(float metres) {
    return cat(std::round(double{metres} * 1e4) / 10, " mm");
}

}  // namespace likeness::detail
