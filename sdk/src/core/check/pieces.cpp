#include "core/check/pieces.hpp"

#include <likeness/core/motion.hpp>

#include "core/geometry/mesh_math.hpp"
#include "core/model/model_storage.hpp"
#include "core/names/describe.hpp"
#include "core/support/access.hpp"
#include "core/support/refusal.hpp"

namespace likeness::detail {
namespace {

/// Each piece keeps one, so it must not hold the weights of every other.
Appearance parts_alone(const Appearance& appearance) {
    Controls controls;
    for (const PartSlot& slot : appearance.part_slots()) {
        controls.parts.push_back(
            {.name = slot.name, .default_choice = slot.default_choice, .fallback = slot.fallback});
        for (const PartChoice& choice : slot.choices) {
            controls.parts.back().choices.push_back({.name = choice.name, .occupies = choice.occupies});
        }
    }
    return require(Appearance::create({}, controls));
}

std::vector<Extreme> find_extremes(const MorphShapes& shapes) {
    SliderEffects effects(shapes);
    std::vector<Extreme> extremes;
    for (std::size_t index = 0; index < shapes.parameters().size(); ++index) {
        const AppearanceParameter& parameter = shapes.parameters()[index];
        for (const float value : {parameter.min, parameter.max}) {
            const std::string& target =
                value < 0 && !parameter.negative.empty() ? parameter.negative : parameter.positive;
            if (value != parameter.default_value) {
                extremes.push_back({target.empty() ? parameter.name : target, cat(parameter.name, '=', value),
                                    parameter.expression || group_for(target).expression,
                                    effects.of_setting(index, value)});
            }
        }
    }
    return extremes;
}

std::vector<Moment> find_moments(const Model& model) {
    constexpr int per_clip = 8;
    std::vector<Moment> moments;
    const Result<Skeleton> skeleton = Skeleton::fit(model, model.default_appearance());
    for (const char* name : {"walk", "wave"}) {
        const Result<Clip> clip = library_clip(name, model, model.default_appearance());
        for (int i = 0; skeleton && clip && i < per_clip; ++i) {
            const ClipSample sample{&*clip, duration(*clip) * static_cast<float>(i) / per_clip};
            Pose pose(*skeleton);
            require(pose.sample({&sample, 1}));
            moments.push_back({name, sample.time, posed(*skeleton, pose)});
        }
    }
    return moments;
}

}  // namespace

void ReshapedPiece::reset() {
    for (const std::uint32_t vertex : moved_) {
        positions_[vertex] = piece_->positions[vertex];
    }
    moved_.clear();
}

void ReshapedPiece::add(const WeightChange& change) {
    if (change.node != piece_->weights_node || change.amount == 0) {
        return;
    }
    const MorphTarget& target = piece_->mesh->targets[change.target];
    for (std::size_t i = 0; i < target.positions.size(); ++i) {
        const std::uint32_t vertex = target.vertices[i];
        positions_[vertex] += piece_->to_scene[vertex] * target.positions[i] * change.amount;
        moved_.push_back(vertex);
    }
}

void ReshapedPiece::reshape(const Extreme& extreme) {
    reset();
    for (const WeightChange& change : extreme.changes) {
        add(change);
    }
}

void gather_moved(const ReshapedPiece& piece, const ItemsByVertex& by_vertex, std::vector<std::uint32_t>& items) {
    for (const std::uint32_t vertex : piece.moved()) {
        items.insert(items.end(), by_vertex[vertex].begin(), by_vertex[vertex].end());
    }
    std::sort(items.begin(), items.end());
    items.erase(std::unique(items.begin(), items.end()), items.end());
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
    const Appearance default_parts = parts_alone(defaults);
    Bounds bounds;
    for (std::uint32_t index = 0; index < model.nodes().size(); ++index) {
        const Node& node = model.nodes()[index];
        if (node.mesh == no_index || !node.in_scene) {
            continue;
        }
        const Placement placement(model, pose, index);
        const auto own = weights.of_node(index).weights;
        const Mesh& mesh = model.meshes()[node.mesh].source();
        Piece piece{.node = index,
                    .weights_node = weights_owner(model, index),
                    .name = node.name.empty() ? cat("node ", index) : node.name,
                    .mesh = &mesh,
                    .positions = placement.positions(own),
                    .triangles = triangles_of(mesh),
                    .weights = {own.begin(), own.end()},
                    .wearing = default_parts};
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
    subject.extremes = find_extremes(defaults.shapes());
    subject.moments = find_moments(model);
    return subject;
}

std::string millimetres(float metres) {
    return cat(std::round(double{metres} * 1e4) / 10, " mm");
}

}  // namespace likeness::detail
