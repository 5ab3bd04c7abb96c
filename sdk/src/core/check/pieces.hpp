#pragma once

#include <likeness/core/check.hpp>

#include "core/pose/placement.hpp"

namespace likeness::detail {

/// A mesh node at the model's default weights, in the scene's space.
struct Piece {
    std::uint32_t node = 0;
    std::string name;
    const Mesh* mesh = nullptr;
    std::vector<glm::vec3> positions;
    std::vector<glm::mat3> to_scene;
    std::vector<std::uint32_t> triangles;
    std::vector<float> weights;
    std::uint32_t part = no_index;  // The slot that shows it, if one does.
    Appearance wearing;             // The default, with that choice made.

    /// Where its vertices are with other weights.
    [[nodiscard]] std::vector<glm::vec3> shaped(std::span<const float> other_weights) const;
    /// Two choices of one part are never seen together.
    [[nodiscard]] bool is_seen_with(const Model& model, const Piece& other) const;
};

/// A slider at one end of its range, and all else at its default.
struct Extreme {
    std::string target;  // The one that the slider is using, or a macro's name.
    std::string setting;
    EffectiveWeights weights;
};

struct CheckSubject {
    const Model& model;
    std::vector<Piece> pieces;
    std::vector<Extreme> extremes;
    float size = 1;  // The diagonal, which tolerances are shares of.
};

[[nodiscard]] CheckSubject prepare_check(const Model& model);
[[nodiscard]] std::string millimetres(float metres);

void find_torn_seams(const CheckSubject& subject, std::vector<Finding>& findings);
void find_meshes_left_behind(const CheckSubject& subject, std::vector<Finding>& findings);
void find_skin_through_clothes(const CheckSubject& subject, std::vector<Finding>& findings);

}  // namespace likeness::detail
