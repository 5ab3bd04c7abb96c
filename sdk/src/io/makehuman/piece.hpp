#pragma once

#include "io/makehuman/rig.hpp"

namespace likeness::detail::makehuman {

inline constexpr float metres_per_unit = 0.1F;

/// The body, or something worn, on its way to being a mesh. Throws Refusal.
class Piece {
public:
    /// Some faces of the base mesh itself.
    Piece(std::string title, const Obj& base, const std::string& group, const Rig& rig);
    /// A .mhclo file.
    Piece(const std::filesystem::path& path, const Obj& base, const Rig& rig);

    /// `shape` is the base mesh with the target on it. A target that moves nothing is added only if `always`.
    void add_target(const std::string& target, float default_weight, std::span<const glm::vec3> shape, bool always);
    /// Its vertices that lie under the `deleted` base vertices, as ranges.
    [[nodiscard]] std::vector<glm::uvec2> covered_by(const std::vector<bool>& deleted) const;

    std::string name;
    std::string kind;  // MakeHuman's folder: "clothes", "hair" and so on.
    std::filesystem::path material_path;
    Proxy proxy;
    /// In metres. Its first vertices are those of the OBJ, in order; copies for UV seams follow.
    Mesh mesh;

private:
    void build(const Obj& obj, std::span<const glm::uvec2> corners, std::span<const glm::vec3> base,
               std::span<const Influences> weights);

    std::vector<std::uint32_t> sources_;    // For each of the mesh's vertices, the proxy's.
    std::vector<std::uint32_t> triangles_;  // Of the proxy's vertices, so with no seams.
    std::vector<glm::vec3> rest_positions_;
    std::vector<glm::vec3> rest_normals_;
};

/// The girth where a target acts most, as vertices of `mesh` in order round it. Empty if there is none.
[[nodiscard]] std::vector<std::uint32_t> girth_at(const Mesh& mesh, std::string_view target);

}  // namespace likeness::detail::makehuman
