#pragma once

#include "render/framing.hpp"

#include <optional>

namespace likeness::app {

/// A point on the character, and where its material's layers have it.
struct SurfaceSpot {
    std::uint32_t material = no_index;
    glm::vec3 position{0};
    glm::vec3 normal{0, 0, 1};  // On the side that is seen.
    glm::vec2 uv{0};            // After the texture's transform and wrapping.
    glm::mat3x2 to_uv{0};       // From a step along the surface. Zero where the mesh has no UVs.

    [[nodiscard]] bool is_mapped() const { return to_uv != glm::mat3x2(0); }
    /// The step along the surface that moves that far in UV space.
    [[nodiscard]] glm::vec3 step_for(glm::vec2 uv_step) const;
};

/// The visible triangles of a character at one moment, with their UVs.
class TexturedSurface {
public:
    explicit TexturedSurface(const Subject& subject);

    /// The first spot on the ray; if `material` is not empty, the first in a material of that name.
    [[nodiscard]] std::optional<SurfaceSpot> pick(const Ray& ray, std::string_view material = {}) const;
    /// Where each UV lies in the spot's material: nearest to it, if in several places. Nothing where that faces
    /// away from `eye`.
    [[nodiscard]] std::vector<std::optional<glm::vec3>> locate(std::span<const glm::vec2> uvs,
                                                               const SurfaceSpot& around,
                                                               const glm::vec3& eye) const;
    /// Every place where one of the UVs lies in a material of that name. They have no `to_uv`.
    [[nodiscard]] std::vector<SurfaceSpot> spots_at(std::span<const glm::vec2> uvs,
                                                    std::string_view material) const;

private:
    struct Face;
    struct Piece {
        const Mesh* mesh = nullptr;
        std::vector<glm::vec3> positions;
        std::vector<std::vector<std::uint32_t>> indices;  // By primitive.
    };

    template <class Wanted, class Visit>
    void for_each_face(Wanted is_wanted, Visit visit) const;
    void smooth(SurfaceSpot& spot) const;

    Model model_;
    std::vector<Piece> pieces_;
    Bounds bounds_;
};

}  // namespace likeness::app
