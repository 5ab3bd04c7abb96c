#pragma once

#include <likeness/core/check.hpp>

#include "core/pose/placement.hpp"
#include "core/sliders/slider_effects.hpp"

namespace likeness::detail {

/// A mesh node at the model's default weights, in the scene's space.
struct Piece {
    std::uint32_t node = 0;
    std::uint32_t weights_node = 0;  // The one that stands for it in a WeightChange.
    std::string name;
    const Mesh* mesh = nullptr;
    std::vector<glm::vec3> positions;
    std::vector<glm::mat3> to_scene;
    std::vector<std::uint32_t> triangles;
    std::vector<float> weights;
    std::uint32_t part = no_index;  // The slot that shows it, if one does.
    Appearance wearing;             // The parts alone, at their defaults but for that choice.

    /// Two choices of one part are never seen together.
    [[nodiscard]] bool is_seen_with(const Model& model, const Piece& other) const;
};

/// A slider at one end of its range, and all else at its default.
struct Extreme {
    std::string target;  // The one that the slider is using, or a macro's name.
    std::string setting;
    bool expression = false;
    std::vector<WeightChange> changes;
};

/// The default look at one time in a clip.
struct Moment {
    std::string clip;
    float time = 0;
    BindPose pose;
};

/// A piece's vertices at one extreme after another. Each takes time only for the vertices that it moves.
class ReshapedPiece {
public:
    /// `piece` must outlive this.
    explicit ReshapedPiece(const Piece& piece) : piece_(&piece), positions_(piece.positions) {}

    void reset();
    /// Passes over a change to another node.
    void add(const WeightChange& change);
    void reshape(const Extreme& extreme);

    [[nodiscard]] std::span<const glm::vec3> positions() const { return positions_; }
    /// It may repeat a vertex.
    [[nodiscard]] std::span<const std::uint32_t> moved() const { return moved_; }

private:
    const Piece* piece_;
    std::vector<glm::vec3> positions_;
    std::vector<std::uint32_t> moved_;
};

/// For each vertex of a piece, the items of some list that it bears on.
using ItemsByVertex = std::vector<std::vector<std::uint32_t>>;

/// Adds the items that the moved vertices bear on, and leaves `items` ascending with no repeats.
void gather_moved(const ReshapedPiece& piece, const ItemsByVertex& by_vertex, std::vector<std::uint32_t>& items);

struct CheckSubject {
    const Model& model;
    std::vector<Piece> pieces;
    std::vector<Extreme> extremes;
    std::vector<Moment> moments;  // None unless it is a humanoid.
    float size = 1;               // The diagonal, which tolerances are shares of.
};

[[nodiscard]] CheckSubject prepare_check(const Model& model);
[[nodiscard]] std::string millimetres(float metres);

void find_torn_seams(const CheckSubject& subject, std::vector<Finding>& findings);
void find_meshes_left_behind(const CheckSubject& subject, std::vector<Finding>& findings);
void find_skin_through_clothes(const CheckSubject& subject, std::vector<Finding>& findings);

}  // namespace likeness::detail
