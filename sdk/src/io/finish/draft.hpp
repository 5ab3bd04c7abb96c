#pragma once

#include <likeness/core/model.hpp>

#include <algorithm>

namespace likeness::detail::finishing {

using Indices = std::vector<std::uint32_t>;
using Warnings = std::vector<std::string>;

struct Origin {
    std::uint32_t node = 0;
    std::uint32_t vertex = 0;
    bool has_normal = true;  // Otherwise it is shaded from its faces.
};

/// The finished mesh while it is made, less all that sliders change. Each list but `triangles` is by vertex, or
/// empty. The vertices of a node stay together, and no vertex is in two materials.
struct Draft {
    std::vector<Origin> origins;
    Indices materials;  // The model's. One past its last stands for none.
    Indices triangles;
    std::vector<glm::vec4> tangents;
    std::vector<glm::vec2> uvs;
    std::vector<glm::vec2> second_uvs;
    std::vector<glm::vec4> colors;
    std::vector<glm::u16vec4> joints;
    std::vector<glm::vec4> weights;
    // Added to the model's own, so that fewer triangles look like the many.
    std::vector<glm::vec3> position_fixes;
    std::vector<glm::vec3> normal_fixes;

    [[nodiscard]] std::size_t size() const { return origins.size(); }
    [[nodiscard]] glm::uvec3 corners(std::size_t triangle) const {
        return {triangles[3 * triangle], triangles[3 * triangle + 1], triangles[3 * triangle + 2]};
    }
    /// Appends a copy, which stands apart from its node's vertices until tidy().
    std::uint32_t copy_vertex(std::uint32_t vertex);
    /// Drops unused vertices, and orders the rest by node and then by first use.
    void tidy();
};

[[nodiscard]] const Material& material_at(const Model& model, std::uint32_t index);

/// Every triangle that the look shows. Its joints are places in `carriers`, which is set to nodes of the model.
/// `moving` marks the nodes that a rigid mesh can be bound to. With nothing to follow, it has no joints.
[[nodiscard]] Draft gather(const Model& model, const Appearance& appearance, const std::vector<bool>& moving,
                           Indices& carriers, Warnings& warnings);

/// From the UVs of the normal maps, if any material has one.
void add_tangents(const Model& model, std::span<const glm::vec3> positions, std::span<const glm::vec3> normals,
                  Draft& draft);

}  // namespace likeness::detail::finishing
