#pragma once

#include <likeness/core/skeleton.hpp>

#include "core/blend/morph_mesh_data.hpp"
#include "core/geometry/influences.hpp"
#include "core/support/name_map.hpp"
#include "core/support/once.hpp"
#include "core/wardrobe/binding.hpp"

namespace likeness::detail {

/// A body as its add-ons see it: at rest and at its default weights. Safe from many threads.
class Wearer {
public:
    /// Throws Refusal.
    explicit Wearer(Model model);

    /// The surface that garments lie on: the body's own meshes, without its parts. Made on first use.
    [[nodiscard]] const IndexedShell& shell() const { return surface().shell; }
    /// Calls `visit` with each vertex of the shell that a target moves, and its delta in the scene's space.
    void for_each_delta(const std::string& target,
                        const std::function<void(std::uint32_t, const glm::vec3&)>& visit) const;
    /// Of a vertex of the shell, as indices into `skin`.
    void add_influences(const Tie& tie, Influences& influences) const;
    /// For two vertices of the shell: whether it is a long way through the skeleton from one's joint to the
    /// other's.
    [[nodiscard]] bool are_apart(std::uint32_t one, std::uint32_t other) const;

    Model body;
    BindPose pose;
    EffectiveWeights weights;
    std::vector<std::uint32_t> nodes;    // Of the surface.
    std::uint32_t main_node = no_index;  // The largest of them.
    Bounds bounds;
    float size = 0;  // The longest side of those.

    std::shared_ptr<const TargetList> targets;  // The surface's.
    NameMap<std::uint32_t> joints;              // Nodes of skins, and bones.
    /// Every joint that carries the surface. Empty if none of it is skinned.
    Skin skin;
    std::uint32_t own_skin = no_index;  // The body's, if it is the same as that.

private:
    struct Surface {
        Surface(std::vector<glm::vec3> positions, std::span<const std::uint32_t> triangles)
            : shell(std::move(positions), triangles) {}

        IndexedShell shell;
        std::vector<std::uint32_t> firsts;  // By entry of `nodes`: where its vertices start.
        std::vector<glm::mat3> to_scene;    // By vertex.
    };

    void find_nodes();
    void gather_skin();
    /// The node that carries most of a vertex of the shell.
    [[nodiscard]] std::uint32_t carrier_of(std::uint32_t vertex) const;
    [[nodiscard]] const Surface& surface() const;

    std::vector<std::vector<std::uint32_t>>
        skin_places_;  // By entry of `nodes`, then by its joint: the one in `skin`.
    mutable Once surface_made_;
    mutable std::unique_ptr<Surface> surface_;
};

}  // namespace likeness::detail
