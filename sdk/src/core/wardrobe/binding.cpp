#include "core/wardrobe/binding.hpp"

#include "core/geometry/mesh_math.hpp"

#include <algorithm>
#include <utility>

namespace likeness::detail {
namespace {

constexpr int repair_rounds = 4;
constexpr int smoothing_rounds = 2;

class Binder {
public:
    Binder(const Shell& garment, const IndexedShell& body)
        : garment_(garment),
          body_(body),
          neighbours_(garment.neighbours()),
          anchors_(garment.places.size()),
          shares_(body.places.size()) {}

    Ties bind() {
        std::vector<glm::vec3> asked(anchors_.size(), glm::vec3(0));
        std::vector<glm::vec3> facing = garment_.normals;
        // Hems, linings and folds face the wrong way, so each vertex then asks which way its neighbours' skin
        // faces.
        for (int round = 0; round <= repair_rounds; ++round) {
            for (std::size_t vertex = 0; vertex < facing.size(); ++vertex) {
                if (garment_.places[vertex] == vertex && glm::dot(asked[vertex], facing[vertex]) < 0.95F) {
                    asked[vertex] = facing[vertex];
                    anchors_[vertex] = body_.nearest_facing(garment_.positions[vertex], facing[vertex],
                                                            std::numeric_limits<float>::max());
                }
            }
            for (std::size_t vertex = 0; vertex < facing.size(); ++vertex) {
                glm::vec3 sum(0);
                for (const std::uint32_t other : neighbours_[vertex]) {
                    sum += anchors_[other].blend(body_.normals);
                }
                facing[vertex] = unit_or(sum, facing[vertex]);
            }
        }
        Ties ties(anchors_.size());
        for (std::size_t vertex = 0; vertex < ties.size(); ++vertex) {
            if (const SurfacePoint& anchor = anchors_[vertex]; garment_.places[vertex] == vertex) {
                ties[vertex] = {{anchor.corners.x, anchor.shares.x},
                                {anchor.corners.y, anchor.shares.y},
                                {anchor.corners.z, anchor.shares.z}};
            }
        }
        for (int round = 0; round < smoothing_rounds; ++round) {
            ties = smoothed(ties);
        }
        return ties;
    }

private:
    /// Loose cloth shares its neighbours' ties, so that it spans a gap without creasing. Tight cloth keeps its own.
    [[nodiscard]] Ties smoothed(const Ties& ties) {
        constexpr std::size_t most_ties = 48;
        Ties result(ties.size());
        for (std::size_t vertex = 0; vertex < ties.size(); ++vertex) {
            std::vector<Tie>& own = result[vertex];
            const auto add = [&](std::size_t from, float weight) {
                for (const Tie& tie : ties[from]) {
                    if (shares_[tie.vertex] == 0 && tie.share * weight > 0) {
                        own.push_back({tie.vertex});
                    }
                    shares_[tie.vertex] += tie.share * weight;
                }
            };
            add(vertex, 1);
            for (const std::uint32_t other : neighbours_[vertex]) {
                const float looseness = anchors_[vertex].distance /
                                        glm::distance(garment_.positions[vertex], garment_.positions[other]);
                add(other, std::min(1.0F, looseness * looseness) / static_cast<float>(neighbours_[vertex].size()));
            }
            for (Tie& tie : own) {
                tie.share = std::exchange(shares_[tie.vertex], 0.0F);
            }
            if (own.size() > most_ties) {
                std::ranges::stable_sort(own, std::greater(), &Tie::share);
                own.resize(most_ties);
            }
            float total = 0;
            for (const Tie& tie : own) {
                total += tie.share;
            }
            for (Tie& tie : own) {
                tie.share /= total;
            }
        }
        return result;
    }

    const Shell& garment_;
    const IndexedShell& body_;
    std::vector<std::vector<std::uint32_t>> neighbours_;
    std::vector<SurfacePoint> anchors_;
    std::vector<float> shares_;  // By body vertex; all zero between uses.
};

}  // namespace

Ties bind_to_surface(const Shell& garment, const IndexedShell& body) {
    return Binder(garment, body).bind();
}

}  // namespace likeness::detail
