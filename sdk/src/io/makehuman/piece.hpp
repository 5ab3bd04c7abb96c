#pragma once

#include "io/makehuman/rig.hpp"

#include <functional>

namespace likeness::detail::makehuman {

/// Faces, and how their vertices lie on the base mesh.
struct Pattern {
    Proxy proxy;
    std::vector<glm::vec2> uvs;
    std::vector<glm::uvec2> corners;  // Of triangles: a vertex of the proxy, and a UV or no_index.
    std::vector<Influences> weights;  // If there are none, those of the base mesh beneath.
    int drape = 0;                    // Rounds of lifting it out of the body's hollows, as cloth spans them.
};

/// Some faces of the base mesh itself. Throws Refusal if it lacks one of the groups.
[[nodiscard]] Pattern pattern_of_groups(const Obj& base, std::span<const std::string_view> groups);

/// The body, or something worn, as a mesh that can take any shape of the base mesh.
class Piece {
public:
    Piece(Pattern pattern, const Obj& base, const Rig& rig);

    /// See round_off. The gap is in metres, and its point in MakeHuman's units.
    void round(const std::function<float(glm::vec3)>& allowed_gap);

    [[nodiscard]] const Proxy& proxy() const { return proxy_; }
    /// In metres, on the base mesh, with no targets. Its first vertices are the pattern's, in order; copies for UV
    /// seams follow, and then those that round it.
    [[nodiscard]] const Mesh& mesh() const { return mesh_; }
    /// Its vertices in MakeHuman's units.
    [[nodiscard]] std::vector<glm::vec3> places() const;
    /// `shape` is the base mesh with the target on it.
    [[nodiscard]] MorphTarget target(const std::string& name, std::span<const glm::vec3> shape) const;
    /// Its vertices that lie under the `deleted` base vertices, as ranges.
    [[nodiscard]] std::vector<glm::uvec2> covered_by(const std::vector<bool>& deleted) const;

private:
    struct Shape {
        std::vector<glm::vec3> positions;
        std::vector<glm::vec3> normals;
    };
    /// From the proxy's vertices to the mesh's.
    [[nodiscard]] Shape shape_from(std::vector<glm::vec3> fitted) const;

    Proxy proxy_;
    int drape_;
    Mesh mesh_;
    std::vector<std::uint32_t> sources_;    // For each of the mesh's vertices before rounding, the proxy's.
    std::vector<glm::uvec2> between_;       // For each of the others, the two that it lies between.
    std::vector<std::uint32_t> triangles_;  // Of the proxy's vertices, so with no seams.
    std::vector<glm::vec3> rest_fit_;
    std::vector<bool> on_hem_;
};

/// The girth where a target acts most, as vertices of `mesh` in order round it. Empty if there is none.
[[nodiscard]] std::vector<std::uint32_t> girth_at(const Mesh& mesh, std::string_view target);

}  // namespace likeness::detail::makehuman
