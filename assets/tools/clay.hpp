#pragma once

#include "paints.hpp"
#include "tools/maths.hpp"

#include <map>
#include <optional>

namespace likeness::character {

struct Vertex {
    Vec position{0};
    Vec tint{1};                // Multiplies the paint's colour.
    double jaw = 0;             // How far it turns with the jaw.
    double lip = 0;             // How far it belongs to a lip, which can stay shut while the jaw opens.
    double drape = 0;           // 1 on a skirt, which hangs between the legs.
    std::optional<Vec> anchor;  // Where warps are read, if not at the vertex, so that a section moves whole.
    std::optional<Vec> normal;  // If not that of its faces.
    std::optional<Vec2> uv;     // If not where unwrap() would put it.
};

/// A cross-section of a tube.
struct Section {
    Vec centre{0};
    Vec up{0, 1, 0};
    double half_width = 1;
    double half_height = 1;
    Vec tint{1};
};

/// A ring of cloth: a cuff, a hem or a turn-up.
struct Band {
    Vec centre{0};
    Vec axis{0, 1, 0};
    Vec2 radii{1};
    double half_height = 1;
    double thickness = 0.5;
    std::size_t ribs = 0;
    double shade = 1;
    double squareness = 2;  // The power of its superellipse.
};

/// A mesh being modelled.
struct Clay {
    std::vector<Vertex> vertices;
    std::map<Paint, std::vector<std::uint32_t>> triangles;

    std::uint32_t add(const Vertex& vertex);
    void quad(Paint paint, std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d);
    /// Joins the last `rings` times `count` vertices into a tube.
    void stitch(Paint paint, std::size_t rings, std::size_t count);
    void append(const Clay& other);
    [[nodiscard]] Clay mirror_image() const;
    /// This and its mirror image.
    [[nodiscard]] Clay both_sides() const;

    /// Splits the faces of meshed fields where `side` is nought, if `within` is positive there.
    void cut(Paint paint, const Field& side, const Field& within);

    /// A tube of elliptic sections from 0 to 1, each anchored at its centre.
    void sweep(Paint paint, std::size_t steps, std::size_t sides, const std::function<Section(double)>& section_at);
    void ball(Paint paint, Vec centre, Vec radii, Vec tint = Vec(1));
    void band(Paint paint, const Band& ring);
};

/// `i` as a share of `count`.
inline double share(std::size_t i, std::size_t count) {
    return static_cast<double>(i) / static_cast<double>(count);
}

struct Grid {
    Vec low{0};
    Vec high{0};
    double cell = 1;
};

/// The triangles that are left when it is simplified until it would be that far wrong.
[[nodiscard]] std::vector<std::uint32_t> thinned(const Clay& clay, Paint paint, double error);

/// Meshes a field by surface nets, then simplifies it to about that many vertices. Normals come from the field.
/// Where `bending` is 1, it keeps rings of vertices however smooth the field is.
[[nodiscard]] Clay mesh_field(Paint paint, const Field& field, const Grid& grid, std::size_t vertex_count,
                              const Field& bending = {});

/// For each vertex, the share of the sky that it sees past the occluders.
[[nodiscard]] std::vector<double> openness(std::span<const Vec> positions, std::span<const Vec> normals,
                                           std::span<const Clay* const> occluders);

}  // namespace likeness::character
