#include "core/wardrobe/covered_skin.hpp"

#include "core/geometry/mesh_math.hpp"
#include "core/pose/transform.hpp"

#include <algorithm>

namespace likeness::detail {
namespace {

// Shares of the body's size.
constexpr float loosest_cloth = 0.06F;
constexpr float furthest_through = 0.035F;
constexpr float furthest_hair = 0.08F;
constexpr float least_depth = 0.002F;  // Gives a margin at the hem of tight cloth, which slides.
constexpr float longest_look = 0.3F;

enum class State : std::uint8_t { bare, under, enclosed, through };

/// Over a hemisphere about +Z, flattest first, since those are the likeliest to find a way out.
std::vector<glm::vec3> look_directions() {
    std::vector<glm::vec3> directions;
    for (const auto& [rise, count] : {std::pair{0.3F, 8}, std::pair{0.8F, 5}}) {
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
    SkinCover(const Shell& inner, const IndexedShell& outer, const InnerLayer& layer)
        : inner_(inner), outer_(outer), layer_(layer), states_(inner.positions.size()), areas_(states_.size()) {}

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
                states_[vertex] = state_at(inner_.positions[vertex], inner_.normals[vertex]);
                areas[static_cast<std::size_t>(states_[vertex])] += areas_[vertex];
            }
        }
        const float below =
            areas[static_cast<std::size_t>(State::under)] + areas[static_cast<std::size_t>(State::enclosed)];
        settle_patches(layer_.kind != Wearing::cloth ||
                       below > 1.5F * areas[static_cast<std::size_t>(State::through)]);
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
            return outer_.index.is_hit(point, turn * direction, longest_look * layer_.body_size);
        });
    }

    [[nodiscard]] State state_at(const glm::vec3& point, const glm::vec3& normal) const {
        const float size = layer_.body_size;
        const float through = size * (layer_.kind == Wearing::hair ? furthest_hair : furthest_through);
        const float reach = std::max(through, size * loosest_cloth);
        if (glm::distance(point, glm::clamp(point, outer_.bounds.min, outer_.bounds.max)) > reach) {
            return State::bare;
        }
        const bool is_under = outer_.index.is_hit(point, normal, size * loosest_cloth);
        if (is_under && is_enclosed(point - normal * (size * least_depth), normal)) {
            return State::enclosed;
        }
        // Strands of hair face every way.
        const SurfacePoint nearest = layer_.kind == Wearing::hair ? outer_.index.nearest(point, reach)
                                                                  : outer_.nearest_facing(point, normal, reach);
        if (nearest.triangle == no_index) {
            return State::bare;
        }
        const glm::vec3 facing = unit_or(nearest.blend(outer_.normals), normal);
        const float height = glm::dot(point - nearest.position, facing);
        // Beyond a hem, the nearest cloth is to one side.
        const bool is_across = std::abs(height) + 0.1F * size * least_depth > 0.7F * nearest.distance;
        if (!is_across || (layer_.kind != Wearing::hair && glm::dot(facing, normal) < 0)) {
            return is_under ? State::under : State::bare;
        }
        if (height < -0.1F * size * least_depth) {
            return layer_.kind == Wearing::hair && is_enclosed(point, facing) ? State::enclosed : State::under;
        }
        return height < through ? State::through : State::bare;
    }

    /// Each patch that comes through goes whole, or stays whole. Hair and beards sink into the head at their edges,
    /// and so does the outer of two garments, so there a patch goes only if covered skin lies all round it.
    void settle_patches(bool is_inner) {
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
                const bool goes =
                    layer_.kind == Wearing::hair ||
                    (is_inner && (is_surrounded || (layer_.kind == Wearing::skin && !layer_.on_head[vertex])));
                states_[vertex] = goes ? State::through : State::under;
            }
        }
        // Between what comes through and what is enclosed lies skin that only the rays through a nearby hem reach.
        for (std::uint32_t vertex = 0; vertex < states_.size(); ++vertex) {
            const auto is_bare = [&](std::uint32_t other) { return states_[other] == State::bare; };
            const auto goes = [&](std::uint32_t other) { return states_[other] == State::through; };
            if (states_[vertex] == State::under && std::ranges::any_of(neighbours[vertex], goes) &&
                std::ranges::none_of(neighbours[vertex], is_bare)) {
                states_[vertex] = State::enclosed;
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
            const glm::vec3 normal = unit_or(middle.blend(inner_.normals), inner_.normals[face[0]]);
            const bool is_large = glm::distance(point, inner_.positions[face[0]]) > 0.005F * layer_.body_size;
            if (is_large && !outer_.index.is_hit(point, normal, loosest_cloth * layer_.body_size) &&
                state_at(point, normal) == State::bare) {
                states_[face[0]] = State::under;
            }
        }
    }

    const Shell& inner_;
    const IndexedShell& outer_;
    const InnerLayer& layer_;
    std::vector<glm::vec3> directions_ = look_directions();
    std::vector<State> states_;  // By vertex that stands for its place, like the next.
    std::vector<float> areas_;
};

}  // namespace

std::vector<bool> find_covered(const Shell& inner, const IndexedShell& outer, const InnerLayer& layer) {
    const glm::vec3 gap = glm::max(inner.bounds.min - outer.bounds.max, outer.bounds.min - inner.bounds.max);
    if (inner.triangles.empty() || outer.triangles.empty() ||
        std::max({gap.x, gap.y, gap.z}) > furthest_hair * layer.body_size) {
        return {};
    }
    return SkinCover(inner, outer, layer).find();
}

}  // namespace likeness::detail
