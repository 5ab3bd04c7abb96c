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

    /// In centimetres, for its vertices that faces use.
    [[nodiscard]] std::vector<Vec> shaped(const Traits& traits) const;
    [[nodiscard]] std::span<const Vec> rest() const { return rest_; }
    /// Its clay in centimetres, to cast shade with.
    [[nodiscard]] const Clay& placed() const { return placed_; }
    [[nodiscard]] bool is_rebuilt() const { return builder_ != nullptr; }
    [[nodiscard]] bool moves_with(std::string_view target) const {
        return std::any_of(mesh.targets.begin(), mesh.targets.end(),
                           [&](const MorphTarget& own) { return own.name == target; });
    }

    /// Leaves out a target that moves nothing that could be seen, and returns false.
    bool add_target(const std::string& name, std::span<const Vec> shape);
    /// Darkens its vertex colours where the occluders and the piece itself hide the sky.
    void shade(std::vector<const Clay*> occluders, double strength);

    Mesh mesh;

private:
    [[nodiscard]] Vec place(const Vertex& vertex, const Traits& traits) const;
    void build_mesh();

    Layer layer_;
    Builder builder_ = nullptr;
    Clay clay_;
    Clay placed_;
    std::vector<std::uint32_t> used_;  // The clay's vertex for each of the mesh's.
    std::vector<std::uint32_t> triangles_;
    std::vector<Vec> rest_;
    std::vector<glm::vec3> face_normals_;
};

}  // namespace likeness::character
