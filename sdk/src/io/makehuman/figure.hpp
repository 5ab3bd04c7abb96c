#pragma once

#include "io/makehuman/library.hpp"
#include "io/makehuman/piece.hpp"
#include "io/makehuman/sliders.hpp"

namespace likeness::detail::makehuman {

using Warnings = std::vector<std::string>;
/// Takes the share of one step that is done.
using Progress = std::function<void(float)>;

/// Which targets a mesh holds. An add-on gets the others from the skin beneath it, when it is worn.
enum class Holds : std::uint8_t {
    all,  ///< Even those that do not move it.
    all_moving,
    face_and_sex,  ///< For what sits in the face, where the nearest skin is a poor guide.
    sex,           ///< And age, ancestry and expressions.
};

/// The base mesh with its skeleton and its targets, standing on the floor. Throws Refusal.
class Figure {
public:
    explicit Figure(const Library& library);
    void read_targets(std::span<const TargetFiles> files, const Progress& progress, Warnings& warnings);

    [[nodiscard]] const Obj& base() const { return base_; }
    [[nodiscard]] const Rig& rig() const { return rig_; }
    [[nodiscard]] const Piece& body() const { return body_; }
    /// True for MakeHuman's own base mesh, whose landmarks the generated skin, hair and clothes rely on.
    [[nodiscard]] bool is_standard() const;

    [[nodiscard]] Mesh mesh_of(const Piece& piece, Holds holds) const;
    /// The skeleton's nodes and its skin, to which meshes are added.
    [[nodiscard]] ModelData skeleton() const;
    [[nodiscard]] std::vector<TargetJoints> joint_moves() const;

private:
    struct Target {
        std::string name;
        float default_weight = 0;
        TargetRole role = TargetRole::body;
        std::vector<VertexDelta> deltas;
        float lift = 0;  // Of the whole figure, which puts the soles back on the floor.
    };
    void add_to(std::vector<glm::vec3>& shape, const Target& target, float weight) const;
    [[nodiscard]] float lift_for(std::span<const VertexDelta> deltas) const;

    Obj base_;
    Rig rig_;
    Piece body_;
    std::vector<bool> on_soles_;  // By base vertex.
    std::vector<Target> targets_;
    std::vector<glm::vec3> default_shape_;
    float floor_ = 0;  // Of the default shape.
};

}  // namespace likeness::detail::makehuman
