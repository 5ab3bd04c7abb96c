#include "io/finish/disjoint_sets.hpp"
#include "io/finish/lighten/steps.hpp"

#include <meshoptimizer.h>

#include <map>

namespace likeness::detail::finishing {
namespace {

constexpr float ruinous_error = 0.03F;  // Of the character's size.

/// Coarse, so that vertices which differ only by rounding are alike.
template <glm::length_t Length>
glm::vec<Length, int> rounded(const glm::vec<Length, float>& value, float steps) {
    return glm::round(glm::clamp(value * steps, -1e9F, 1e9F));
}

/// The same for vertices that joints and live targets move alike, as a pair of lips do not.
std::vector<std::uint32_t> motion_digests(const Welded& surface, const FinishedShape& shape) {
    const Draft& draft = surface.draft;
    const auto mix = [](std::uint32_t digest, int value) {
        digest = (digest ^ static_cast<std::uint32_t>(value)) * 0x9E3779B1U;
        return digest ^ (digest >> 15U);
    };
    std::vector<std::uint32_t> digests(draft.size());
    for (std::size_t vertex = 0; vertex < draft.joints.size(); ++vertex) {
        const glm::ivec4 weights = rounded(draft.weights[vertex], 16);
        for (int i = 0; i < 4; ++i) {
            digests[vertex] += weights[i] == 0 ? 0 : mix(mix(1, draft.joints[vertex][i]), weights[i]);
        }
    }
    for (const MorphTarget& target : shape.targets) {
        for (std::size_t i = 0; i < target.vertices.size(); ++i) {
            if (const glm::ivec3 move = rounded(target.positions[i], 4000 / surface.size); move != glm::ivec3(0)) {
                std::uint32_t& digest = digests[target.vertices[i]];
                digest = mix(mix(mix(digest, move.x), move.y), move.z);
            }
        }
    }
    return digests;
}

/// Lists the vertices that each first one stands for.
Indices next_alike(const Indices& first) {
    Indices next(first.size(), no_index);
    for (std::uint32_t vertex = 0; vertex < first.size(); ++vertex) {
        if (first[vertex] != vertex) {
            next[vertex] = std::exchange(next[first[vertex]], vertex);
        }
    }
    return next;
}

}  // namespace

Simplifier::Simplifier(const Welded& surface, const FinishedShape& shape) : surface_(surface), shape_(shape) {
    const Draft& draft = surface.draft;
    const std::vector<std::uint32_t> digests = motion_digests(surface, shape);
    std::vector<glm::uvec3> motions;
    for (std::size_t vertex = 0; vertex < draft.size(); ++vertex) {
        motions.emplace_back(surface.place[vertex], draft.materials[vertex], digests[vertex]);
    }
    same_motion_ = first_alike(motions);
    struct Paint {
        std::uint32_t motion = 0;
        glm::ivec2 uv{0};
        glm::ivec2 second_uv{0};
        glm::ivec4 color{0};
    };
    std::vector<Paint> paints(draft.size());
    for (std::size_t vertex = 0; vertex < draft.size(); ++vertex) {
        constexpr float uv_steps = 16'384;
        const bool textured = surface.reads_uvs[draft.materials[vertex]];
        paints[vertex] = {
            same_motion_[vertex],
            draft.uvs.empty() || !textured ? glm::ivec2(0) : rounded(draft.uvs[vertex], uv_steps),
            draft.second_uvs.empty() || !textured ? glm::ivec2(0) : rounded(draft.second_uvs[vertex], uv_steps),
            draft.colors.empty() ? glm::ivec4(0) : rounded(draft.colors[vertex], 32)};
    }
    same_paint_ = first_alike(paints);
    find_charts();
}

void Simplifier::find_charts() {
    const Draft& draft = surface_.draft;
    DisjointSets sets(draft.size());
    for (std::size_t corner = 0; corner < draft.triangles.size(); ++corner) {
        sets.join(draft.triangles[corner], same_paint_[draft.triangles[corner - corner % 3]]);
        sets.join(draft.triangles[corner], same_paint_[draft.triangles[corner]]);
    }
    chart_of_ = sets.all();
    chart_areas_.resize(draft.size());
    for (std::size_t vertex = 0; vertex < draft.size(); ++vertex) {
        chart_areas_[chart_of_[vertex]] += surface_.areas[vertex];
    }
}

Indices Simplifier::stand_ins(float least_chart) const {
    const auto area_at = [&](std::uint32_t vertex) { return chart_areas_[chart_of_[vertex]]; };
    Indices in_largest = same_motion_;
    for (std::uint32_t vertex = 0; vertex < in_largest.size(); ++vertex) {
        std::uint32_t& largest = in_largest[same_motion_[vertex]];
        largest = area_at(vertex) > area_at(largest) ? vertex : largest;
    }
    Indices same(in_largest.size());
    for (std::uint32_t vertex = 0; vertex < same.size(); ++vertex) {
        const bool kept = std::sqrt(area_at(vertex)) >= least_chart;
        same[vertex] = same_paint_[kept ? vertex : in_largest[same_motion_[vertex]]];
    }
    return same;
}

Simplified Simplifier::run(const Indices& triangles, std::span<const glm::vec3> by_place, std::size_t count,
                           float least_chart) const {
    // meshoptimizer takes every vertex at a point for a seam, even one that no triangle uses.
    const Indices same = stand_ins(least_chart);
    Indices packed_at(same.size(), no_index);
    Indices vertices;
    std::vector<glm::vec3> positions;
    Indices packed;
    for (auto corner = triangles.begin(); corner != triangles.end(); corner += 3) {
        const Indices& place = surface_.place;
        if (place[corner[0]] == place[corner[1]] || place[corner[1]] == place[corner[2]] ||
            place[corner[2]] == place[corner[0]]) {
            continue;
        }
        for (const std::uint32_t vertex : {same[corner[0]], same[corner[1]], same[corner[2]]}) {
            if (packed_at[vertex] == no_index) {
                packed_at[vertex] = static_cast<std::uint32_t>(vertices.size());
                vertices.push_back(vertex);
                positions.push_back(by_place[place[vertex]]);
            }
            packed.push_back(packed_at[vertex]);
        }
    }
    Simplified result{Indices(packed.size()), least_chart > 0};
    if (packed.empty()) {
        return result;
    }
    const float scale = meshopt_simplifyScale(&positions[0].x, positions.size(), sizeof(glm::vec3));
    result.triangles.resize(meshopt_simplify(
        result.triangles.data(), packed.data(), packed.size(), &positions[0].x, positions.size(), sizeof(glm::vec3),
        std::min(3 * count, packed.size()), ruinous_error * surface_.size / scale, 0, &result.error));
    result.error *= scale;
    for (std::uint32_t& corner : result.triangles) {
        corner = vertices[corner];
    }
    return result;
}

Indices Simplifier::choose_corners(const Simplified& simplified,
                                   std::vector<std::pair<std::size_t, std::uint32_t>>& new_uvs) const {
    const Draft& draft = surface_.draft;
    const std::vector<glm::vec3>& positions = surface_.positions;
    const bool crossed = simplified.crosses;
    const Indices& first_of = crossed ? same_motion_ : same_paint_;
    const Indices next = next_alike(first_of);
    const Indices chart_of = crossed ? chart_of_ : Indices(draft.size(), 0);
    std::map<std::uint32_t, Indices> members;
    for (std::uint32_t vertex = 0; vertex < draft.size() && crossed; ++vertex) {
        members[chart_of[vertex]].push_back(vertex);
    }

    Indices result = simplified.triangles;
    for (std::size_t first = 0; first < result.size(); first += 3) {
        const std::span<std::uint32_t> corners = std::span(result).subspan(first, 3);
        for (std::uint32_t& corner : corners) {
            corner = first_of[corner];
        }
        const glm::vec3 facing = glm::cross(positions[corners[1]] - positions[corners[0]],
                                            positions[corners[2]] - positions[corners[0]]);
        // Of those in a chart, the one whose normal is nearest the triangle's, which keeps hard edges.
        const auto best_in = [&](std::uint32_t chart, std::uint32_t vertex) {
            std::uint32_t best = no_index;
            for (; vertex != no_index; vertex = next[vertex]) {
                if (chart_of[vertex] == chart &&
                    (best == no_index || glm::dot(shape_.normals[vertex] - shape_.normals[best], facing) > 0)) {
                    best = vertex;
                }
            }
            return best;
        };
        std::pair<std::ptrdiff_t, std::size_t> best_score(0, 0);
        std::uint32_t chart = 0;
        for (std::size_t i = 0; i < 3 && crossed; ++i) {
            for (std::uint32_t vertex = corners[i]; vertex != no_index; vertex = next[vertex]) {
                const auto has = [&](std::uint32_t corner) {
                    return best_in(chart_of[vertex], corner) != no_index;
                };
                const std::pair score(std::ranges::count_if(corners, has), members[chart_of[vertex]].size());
                chart = score > best_score ? chart_of[vertex] : chart;
                best_score = std::max(best_score, score);
            }
        }
        for (std::size_t i = 0; i < 3; ++i) {
            if (const std::uint32_t best = best_in(chart, corners[i]); best != no_index) {
                corners[i] = best;
                continue;
            }
            constexpr std::size_t most_tried = 2048;
            const Indices& all = members[chart];
            std::uint32_t nearest = all[0];
            for (std::size_t k = 0; k < all.size(); k += all.size() / most_tried + 1) {
                if (glm::distance(positions[all[k]], positions[corners[i]]) <
                    glm::distance(positions[nearest], positions[corners[i]])) {
                    nearest = all[k];
                }
            }
            new_uvs.emplace_back(first + i, nearest);
        }
    }
    return result;
}

}  // namespace likeness::detail::finishing
