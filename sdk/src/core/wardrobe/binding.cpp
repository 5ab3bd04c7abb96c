#include "core/wardrobe/binding.hpp"

#include "core/geometry/mesh_math.hpp"

#include <algorithm>
#include <numeric>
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

    Ties bind(const AreApart& are_apart) {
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
        reclaim_strays(are_apart);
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
    /// By vertex: the size of the patch round it whose anchors run on without a leap.
    [[nodiscard]] std::vector<std::size_t> patch_sizes(const AreApart& are_apart) const {
        std::vector<std::size_t> sizes(anchors_.size());
        for (std::uint32_t start = 0; start < sizes.size(); ++start) {
            if (sizes[start] != 0) {
                continue;
            }
            std::vector<std::uint32_t> patch{start};
            sizes[start] = 1;
            for (std::size_t next = 0; next < patch.size(); ++next) {
                for (const std::uint32_t other : neighbours_[patch[next]]) {
                    if (sizes[other] == 0 &&
                        !are_apart(anchors_[patch[next]].corners.x, anchors_[other].corners.x)) {
                        sizes[other] = 1;
                        patch.push_back(other);
                    }
                }
            }
            for (const std::uint32_t vertex : patch) {
                sizes[vertex] = patch.size();
            }
        }
        return sizes;
    }

    /// A hand that hangs beside a skirt is nearer to some of it than the hip is. Such a patch goes with the larger
    /// one round it, from its rim inwards.
    void reclaim_strays(const AreApart& are_apart) {
        std::vector<std::size_t> sizes = patch_sizes(are_apart);
        std::vector<std::uint32_t> waiting(sizes.size());
        std::iota(waiting.begin(), waiting.end(), 0);
        for (std::size_t next = 0; next < waiting.size(); ++next) {
            const std::uint32_t from = waiting[next];
            for (const std::uint32_t stray : neighbours_[from]) {
                if (2 * sizes[stray] > sizes[from]) {
                    continue;
                }
                const glm::vec3& point = garment_.positions[stray];
                SurfacePoint anchor = anchors_[from];
                anchor.distance = glm::distance(point, anchor.position);
                const SurfacePoint nearer =
                    body_.index.nearest(point, anchor.distance, [&](const SurfacePoint& found) {
                        return are_apart(anchor.corners.x, found.corners.x) ? std::numeric_limits<float>::max()
                                                                            : found.distance;
                    });
                anchors_[stray] = nearer.triangle == no_index ? anchor : nearer;
                sizes[stray] = sizes[from];
                waiting.push_back(stray);
            }
        }
    }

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

Ties bind_to_surface(const Shell& garment, const IndexedShell& body, const AreApart& are_apart) {
    return Binder(garment, body).bind(are_apart);
}

}  // namespace likeness::detail
