#include <likeness/core/measure.hpp>

#include "core/model/model_storage.hpp"
#include "core/pose/placement.hpp"
#include "core/support/access.hpp"

#include <glm/geometric.hpp>

#include <map>

namespace likeness {
using namespace detail;

namespace {

float height_of(const Bounds& bounds) {
    return bounds.empty() ? 0 : bounds.max.y - bounds.min.y;
}

float take(const MeasurementControl& ruler, std::span<const glm::vec3> positions) {
    const auto& vertices = ruler.vertices;
    if (ruler.kind == MeasurementKind::height) {
        Bounds bounds;
        for (std::size_t i = 0; i < (vertices.empty() ? positions.size() : vertices.size()); ++i) {
            bounds.include(positions[vertices.empty() ? i : vertices[i]]);
        }
        return height_of(bounds);
    }
    float length = 0;
    for (std::size_t i = ruler.kind == MeasurementKind::girth ? 0 : 1; i < vertices.size(); ++i) {
        length += glm::distance(positions[vertices[i]], positions[i == 0 ? vertices.back() : vertices[i - 1]]);
    }
    return length;
}

/// A tall hat makes no one taller.
Bounds body_bounds(const BindPose& pose, const Model& model, const Appearance& appearance,
                   const EffectiveWeights& weights) {
    if (!Access::storage(model).wardrobe) {
        return visible_bounds_in(pose, model, appearance, weights);
    }
    Bounds bounds;
    for (std::uint32_t node = 0; node < body_of(model).nodes().size(); ++node) {
        if (model.nodes()[node].mesh != no_index && model.is_visible(appearance, node)) {
            for (const glm::vec3& position :
                 Placement(model, pose, node).positions(weights.of_node(node).weights)) {
                bounds.include(position);
            }
        }
    }
    return bounds;
}

}  // namespace

Bounds visible_bounds(const Model& model, const Appearance& appearance, const EffectiveWeights& weights) {
    return visible_bounds_in(fit_bind_pose(model, weights), model, appearance, weights);
}

Bounds detail::visible_bounds_in(const BindPose& pose, const Model& model, const Appearance& appearance,
                                 const EffectiveWeights& weights) {
    Bounds bounds;
    for (std::uint32_t node = 0; node < model.nodes().size(); ++node) {
        if (model.nodes()[node].mesh == no_index || !model.is_visible(appearance, node)) {
            continue;
        }
        const auto positions = Placement(model, pose, node).positions(weights.of_node(node).weights);
        for (const auto& indices : model.visible_indices(appearance, node)) {
            for (const std::uint32_t vertex : indices) {
                bounds.include(positions[vertex]);
            }
        }
    }
    return bounds;
}

std::vector<Measurement> measure(const Model& model, const Appearance& appearance,
                                 const EffectiveWeights& weights) {
    const BindPose pose = fit_bind_pose(model, weights);
    const auto& rulers = model.controls().measurements;
    std::map<std::uint32_t, std::vector<glm::vec3>> placed;
    std::optional<float> height;
    std::vector<Measurement> measurements{{"height"}};
    for (std::size_t i = 0; i < rulers.size(); ++i) {
        const std::uint32_t node = Access::storage(model).measured_nodes[i];
        if (!placed.contains(node)) {
            placed[node] = Placement(model, pose, node).positions(weights.of_node(node).weights);
        }
        const float meters = take(rulers[i], placed[node]);
        if (rulers[i].name == "height") {
            height = meters;
        } else {
            measurements.push_back({rulers[i].name, meters});
        }
    }
    measurements[0].meters = height ? *height : height_of(body_bounds(pose, model, appearance, weights));
    return measurements;
}

}  // namespace likeness
