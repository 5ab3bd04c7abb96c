#pragma once

#include "head/head.hpp"
#include "rig/rig.hpp"

namespace likeness::character {

/// One mesh node of the character.
class Piece {
public:
    using Builder = Clay (*)(const Traits&);

    /// For a part of the face, which some traits build again.
    Piece(std::string name, Layer layer, Builder builder);
    Piece(std::string name, Layer layer, Clay clay);

    /// In centimetres, by vertex of its clay.
    [[nodiscard]] std::vector<Vec> shaped(const Traits& traits) const;
    [[nodiscard]] std::span<const Vec> rest() const { return rest_; }
    /// Where a vertex of the mesh was modelled.
    [[nodiscard]] Vec modelled_at(std::uint32_t vertex) const { return clay_.vertices[used_[vertex]].position; }
    /// Its clay in centimetres, to cast shade with.
    [[nodiscard]] const Clay& placed() const { return placed_; }
    [[nodiscard]] bool moves_with(std::string_view target) const {
        return std::ranges::count(mesh.targets, target, &MorphTarget::name) > 0;
    }

    // These leave out a target that moves nothing that could be seen, and return false.
    bool add_target(const TargetRecipe& recipe);
    bool add_target(const std::string& name, std::span<const Vec> shape);
    /// Darkens its vertex colours where the occluders and the piece itself hide the sky.
    void shade(std::vector<const Clay*> occluders, double strength);

    Mesh mesh;  // Its materials are Paints.

private:
    void build_mesh();
    void add_vertex(std::uint32_t source, Vec2 uv, Paint paint);

    Layer layer_;
    Builder builder_ = nullptr;
    Clay clay_;
    Clay placed_;
    std::vector<std::uint32_t> used_;  // The clay's vertex for each of the mesh's, which are split at seams.
    // These are of the clay's vertices.
    std::vector<std::uint32_t> triangles_;
    std::vector<Vec> rest_;
    std::vector<glm::vec3> face_normals_;
    std::vector<Vec> normals_;
};

}  // namespace likeness::character
