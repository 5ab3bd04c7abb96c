#include "core/wardrobe/covered_skin.hpp"

#include "core/geometry/mesh_math.hpp"
#include "core/pose/transform.hpp"

#include <algorithm>

namespace likeness::detail {
namespace {

// Shares of the body's size.
constexpr float furthest_cloth = 0.06F;
constexpr float furthest_through = 0.05F;
constexpr float touching = 0.005F;
constexpr float least_depth = 0.002F;  // Gives a margin at the hem of tight cloth, which slides.
constexpr float longest_look = 0.3F;
constexpr float tight_cloth = 0.007F;
constexpr float hem_margin = 0.03F;

enum class State : std::uint8_t { bare, under, enclosed, through };

/// Over a hemisphere about +Z, flattest first, since those are the likeliest to find a way out.
std::vector<glm::vec3> look_directions() {
    std::vector<glm::vec3> directions;
    for (const auto& [rise, count] : {std::pair{0.15F, 10}, std::pair{0.6F, 6}}) {
        for (int i = 0; i < count; ++i) {
            const float round = 6.2832F * (static_cast<float>(i) + rise) / static_cast<float>(count);
            directions.emplace_back(std::cos(round) * std::cos(rise), std::sin(round) * std::cos(rise),
                                    std::sin(rise));
        }
    }
    directions.emplace_back(0, 0, 1);
    return directions;
}

class SkinCover {
public:
    SkinCover(const InnerLayer& inner, const OuterLayer& outer, float body_size)
        : inner_(inner), outer_(outer), size_(body_size), states_(inner.positions.size()), areas_(states_.size()) {}

    std::vector<bool> find() {
        for (std::size_t i = 0; i < inner_.triangles.size(); i += 3) {
            const auto face = std::span(inner_.triangles).subspan(i, 3);
            const glm::vec3& corner = inner_.positions[face[0]];
            for (const std::uint32_t vertex : face) {
                areas_[vertex] +=
                    glm::length(glm::cross(inner_.positions[face[1]] - corner, inner_.positions[face[2]] - corner));
            }
        }
        std::array<float, 4> areas{};
        for (std::size_t vertex = 0; vertex < states_.size(); ++vertex) {
            if (areas_[vertex] > 0) {
                states_[vertex] =
                    state_at(inner_.positions[vertex], inner_.outwards[vertex], inner_.normals[vertex]);
                areas[static_cast<std::size_t>(states_[vertex])] += areas_[vertex];
            }
        }
        const float below =
            areas[static_cast<std::size_t>(State::under)] + areas[static_cast<std::size_t>(State::enclosed)];
        // Where two garments cross, the inner one loses what comes through. The outer must keep what lay beneath
        // that.
        if (inner_.kind == Wearing::cloth && below <= 1.5F * areas[static_cast<std::size_t>(State::through)]) {
            return {};
        }
        settle_patches();
        spare_gaps();
        std::vector<bool> covered(states_.size());
        for (std::size_t vertex = 0; vertex < covered.size(); ++vertex) {
            covered[vertex] = is_covered(inner_.places[vertex]);
        }
        return covered;
    }

private:
    [[nodiscard]] bool is_covered(std::uint32_t vertex) const { return states_[vertex] >= State::enclosed; }

    [[nodiscard]] bool is_enclosed(const glm::vec3& point, const glm::vec3& normal) const {
        const glm::quat turn = shortest_arc({0, 0, 1}, normal);
        return std::ranges::all_of(directions_, [&](const glm::vec3& direction) {
            return outer_.index.is_hit(point, turn * direction, longest_look * size_);
        });
    }

    /// The cloth is beneath it, and on this side of the limb.
    [[nodiscard]] bool comes_through(const glm::vec3& point, const glm::vec3& outward) const {
        if (inner_.kind == Wearing::hair) {
            return outer_.is_headgear && outer_.index.is_hit(point, -outward, furthest_through * size_);
        }
        const float skin_depth = 0.1F * least_depth * size_;
        const auto hit = outer_.index.first_hit(point + outward * skin_depth, -outward, furthest_through * size_);
        if (hit && glm::dot(hit->normal, outward) > 0.1F) {
            return inner_.kind == Wearing::cloth ||
                   !inner_.index.is_hit(point - outward * skin_depth, -outward, hit->distance - 2 * skin_depth);
        }
        // A ray may miss a glove's finger that lies a little to one side.
        const SurfacePoint nearest = outer_.index.nearest(point, touching * size_);
        if (nearest.triangle == no_index) {
            return false;
        }
        const glm::vec3 facing = unit_or(nearest.blend(outer_.normals), outward);
        return glm::dot(facing, outward) > 0 &&
               glm::dot(point - nearest.position, facing) > 0.8F * nearest.distance;
    }

    [[nodiscard]] State state_at(const glm::vec3& point, const glm::vec3& outward, const glm::vec3& normal) const {
        if (glm::distance(point, glm::clamp(point, outer_.bounds.min, outer_.bounds.max)) >
            furthest_cloth * size_) {
            return State::bare;
        }
        const bool is_under = outer_.index.is_hit(point, outward, furthest_cloth * size_);
        if (is_under && is_enclosed(point - outward * (least_depth * size_), outward) &&
            (normal == outward || is_enclosed(point, normal))) {
            return State::enclosed;
        }
        if ((!is_under || inner_.kind == Wearing::skin) && comes_through(point, outward)) {
            return State::through;
        }
        return is_under ? State::under : State::bare;
    }

    /// Each patch that comes through goes whole, or stays whole. Hair and beards sink into the head at their edges,
    /// and so does the outer of two garments, so there a patch goes only if covered skin lies all round it.
    void settle_patches() {
        const auto neighbours = inner_.neighbours();
        std::vector<bool> seen(states_.size());
        for (std::uint32_t start = 0; start < states_.size(); ++start) {
            if (states_[start] != State::through || seen[start]) {
                continue;
            }
            std::vector<std::uint32_t> patch{start};
            seen[start] = true;
            int rim = 0;
            int bare_rim = 0;
            for (std::size_t next = 0; next < patch.size(); ++next) {
                for (const std::uint32_t other : neighbours[patch[next]]) {
                    if (states_[other] != State::through) {
                        ++rim;
                        bare_rim += states_[other] == State::bare ? 1 : 0;
                    } else if (!seen[other]) {
                        seen[other] = true;
                        patch.push_back(other);
                    }
                }
            }
            const bool is_surrounded = 8 * bare_rim < rim;
            for (const std::uint32_t vertex : patch) {
                const bool goes = inner_.kind == Wearing::hair || is_surrounded ||
                                  (inner_.kind == Wearing::skin && !inner_.on_head[vertex]);
                states_[vertex] = goes ? State::through : State::bare;
            }
        }
        if (inner_.kind == Wearing::skin || (inner_.kind == Wearing::hair && outer_.is_headgear)) {
            give_up_tight_skin(neighbours);
        }
        // A face goes only with all its corners, so one that crosses the cloth needs those beneath it too.
        for (std::uint32_t vertex = 0; vertex < states_.size(); ++vertex) {
            const auto goes = [&](std::uint32_t other) { return states_[other] == State::through; };
            if (states_[vertex] == State::under && std::ranges::any_of(neighbours[vertex], goes)) {
                states_[vertex] = State::enclosed;
            }
        }
    }

    /// Skin that could be glimpsed up a sleeve, but lies close under the cloth, would come through in motion.
    /// So would hair under a hat, as the head changes shape.
    template <class Neighbours>
    void give_up_tight_skin(const Neighbours& neighbours) {
        std::vector<float> from_bare(states_.size(), hem_margin * size_);
        std::vector<std::uint32_t> reached;
        for (std::uint32_t vertex = 0; vertex < states_.size(); ++vertex) {
            if (states_[vertex] == State::bare && areas_[vertex] > 0) {
                from_bare[vertex] = 0;
                reached.push_back(vertex);
            }
        }
        for (std::size_t next = 0; next < reached.size(); ++next) {
            const std::uint32_t from = reached[next];
            for (const std::uint32_t to : neighbours[from]) {
                const float way = from_bare[from] + glm::distance(inner_.positions[from], inner_.positions[to]);
                if (way < 0.9F * from_bare[to]) {
                    from_bare[to] = way;
                    reached.push_back(to);
                }
            }
        }
        for (std::uint32_t vertex = 0; vertex < states_.size(); ++vertex) {
            if (states_[vertex] == State::under && (inner_.kind == Wearing::hair || !inner_.on_head[vertex]) &&
                from_bare[vertex] == hem_margin * size_ &&
                outer_.index.nearest(inner_.positions[vertex], tight_cloth * size_).triangle != no_index) {
                states_[vertex] = State::through;
            }
        }
    }

    /// A large face may have its corners under straps, and its middle in the open.
    void spare_gaps() {
        for (std::size_t i = 0; i < inner_.triangles.size(); i += 3) {
            const auto face = std::span(inner_.triangles).subspan(i, 3);
            if (!std::ranges::all_of(face, [&](std::uint32_t vertex) { return is_covered(vertex); })) {
                continue;
            }
            const SurfacePoint middle{0, {face[0], face[1], face[2]}, glm::vec3(1.0F / 3)};
            const glm::vec3 point = middle.blend(inner_.positions);
            const glm::vec3 normal = unit_or(middle.blend(inner_.outwards), inner_.outwards[face[0]]);
            const bool is_large = glm::distance(point, inner_.positions[face[0]]) > 0.005F * size_;
            if (is_large && !outer_.index.is_hit(point, normal, furthest_cloth * size_) &&
                state_at(point, normal, normal) == State::bare) {
                states_[face[0]] = State::under;
            }
        }
    }

    const InnerLayer& inner_;
    const OuterLayer& outer_;
    float size_;
    std::vector<glm::vec3> directions_ = look_directions();
    std::vector<State> states_;  // By vertex that stands for its place, like the next.
    std::vector<float> areas_;
};

}  // namespace

std::vector<bool> find_covered(const InnerLayer& inner, const OuterLayer& outer, float body_size) {
    const glm::vec3 gap = glm::max(inner.bounds.min - outer.bounds.max, outer.bounds.min - inner.bounds.max);
    if (inner.triangles.empty() || outer.triangles.empty() ||
        std::max({gap.x, gap.y, gap.z}) > furthest_cloth * body_size) {
        return {};
    }
    return SkinCover(inner, outer, body_size).find();
}

}  // namespace likeness::detail
