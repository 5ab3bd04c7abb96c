#include "io/conform/binding.hpp"

#include "core/geometry/mesh_math.hpp"

#include <glm/geometric.hpp>

#include <map>

namespace likeness::detail {
namespace {

using Neighbours = std::vector<std::vector<std::uint32_t>>;

/// Skin that faces the other way is another limb's, and counts as this many times further off.
constexpr float opposed_penalty = 6;
constexpr int repair_rounds = 4;
constexpr int smoothing_rounds = 2;

Neighbours neighbours_of(std::span<const std::uint32_t> triangles, std::span<const std::uint32_t> places) {
    Neighbours neighbours(places.size());
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        const std::uint32_t from = places[triangles[i]];
        const std::uint32_t to = places[triangles[i - i % 3 + (i + 1) % 3]];
        if (from != to &&
            std::find(neighbours[from].begin(), neighbours[from].end(), to) == neighbours[from].end()) {
            neighbours[from].push_back(to);
            neighbours[to].push_back(from);
        }
    }
    return neighbours;
}

class Binder {
public:
    Binder(const TriangleSoup& garment, const TriangleSoup& body)
        : garment_(garment),
          places_(first_at_each_place(garment.positions)),
          neighbours_(neighbours_of(garment.triangles, places_)),
          body_normals_(welded_normals(body.positions, body.triangles, first_at_each_place(body.positions))),
          index_(body.positions, body.triangles),
          anchors_(places_.size()) {}

    std::vector<std::vector<Tie>> bind() {
        std::vector<glm::vec3> facing = welded_normals(garment_.positions, garment_.triangles, places_);
        anchor_all(facing);
        // Hems, linings and folds face the wrong way, so each vertex then asks which way its neighbours' skin
        // faces.
        for (int round = 0; round < repair_rounds; ++round) {
            for (std::size_t vertex = 0; vertex < facing.size(); ++vertex) {
                glm::vec3 sum(0);
                for (const std::uint32_t other : neighbours_[vertex]) {
                    sum += anchors_[other].blend(body_normals_);
                }
                facing[vertex] = unit_or(sum, facing[vertex]);
            }
            anchor_all(facing);
        }
        std::vector<std::vector<Tie>> ties;
        ties.reserve(anchors_.size());
        for (const SurfacePoint& anchor : anchors_) {
            ties.push_back({{anchor.corners.x, anchor.shares.x},
                            {anchor.corners.y, anchor.shares.y},
                            {anchor.corners.z, anchor.shares.z}});
        }
        for (int round = 0; round < smoothing_rounds; ++round) {
            ties = smoothed(ties);
        }
        for (std::size_t vertex = 0; vertex < ties.size(); ++vertex) {
            ties[vertex] = ties[places_[vertex]];
        }
        return ties;
    }

private:
    void anchor_all(std::span<const glm::vec3> facing) {
        for (std::size_t vertex = 0; vertex < anchors_.size(); ++vertex) {
            if (places_[vertex] == vertex) {
                anchors_[vertex] = index_.nearest(
                    garment_.positions[vertex], std::numeric_limits<float>::max(), [&](const SurfacePoint& point) {
                        const float opposed =
                            std::max(0.0F, 0.5F - glm::dot(point.blend(body_normals_), facing[vertex])) / 1.5F;
                        return point.distance * (1 + opposed_penalty * opposed);
                    });
            }
        }
    }

    /// Loose cloth shares its neighbours' ties, so that it spans a gap without creasing. Tight cloth keeps its own.
    [[nodiscard]] std::vector<std::vector<Tie>> smoothed(const std::vector<std::vector<Tie>>& ties) const {
        std::vector<std::vector<Tie>> result(ties.size());
        for (std::size_t vertex = 0; vertex < ties.size(); ++vertex) {
            std::map<std::uint32_t, float> shares;
            float total = 0;
            const auto add = [&](std::size_t from, float weight) {
                for (const Tie& tie : ties[from]) {
                    shares[tie.vertex] += tie.share * weight;
                }
                total += weight;
            };
            add(vertex, 1);
            for (const std::uint32_t other : neighbours_[vertex]) {
                const float looseness = anchors_[vertex].distance /
                                        glm::distance(garment_.positions[vertex], garment_.positions[other]);
                add(other, std::min(1.0F, looseness * looseness) / static_cast<float>(neighbours_[vertex].size()));
            }
            for (const auto& [body_vertex, share] : shares) {
                result[vertex].push_back({body_vertex, share / total});
            }
        }
        return result;
    }

    const TriangleSoup& garment_;
    std::vector<std::uint32_t> places_;
    Neighbours neighbours_;
    std::vector<glm::vec3> body_normals_;
    TriangleIndex index_;
    std::vector<SurfacePoint> anchors_;
};

}  // namespace

std::vector<glm::vec3> welded_normals(std::span<const glm::vec3> positions,
                                      std::span<const std::uint32_t> triangles,
                                      std::span<const std::uint32_t> places) {
    std::vector<std::uint32_t> welded(triangles.size());
    std::transform(triangles.begin(), triangles.end(), welded.begin(),
                   [&](std::uint32_t vertex) { return places[vertex]; });
    std::vector<glm::vec3> normals = smooth_normals(positions, welded);
    for (std::size_t vertex = 0; vertex < normals.size(); ++vertex) {
        normals[vertex] = normals[places[vertex]];
    }
    return normals;
}

std::vector<std::vector<Tie>> bind_to_surface(const TriangleSoup& garment, const TriangleSoup& body) {
    return Binder(garment, body).bind();
}

}  // namespace likeness::detail
