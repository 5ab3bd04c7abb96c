#include "core/geometry/mesh_math.hpp"
#include "core/geometry/triangle_index.hpp"
#include "io/finish/lighten/steps.hpp"

namespace likeness::detail::finishing {
namespace {

/// Finds where a point of the full surface lies on the reduced one. It searches along the surface, so that it never
/// takes another layer for the right one.
class Locator {
public:
    Locator(const Welded& surface, const Indices& reduced)
        : surface_(surface),
          reduced_(reduced),
          fans_(reduced, surface.place),
          starts_(surface.place.size(), no_index) {
        std::vector<float> distances(starts_.size(), std::numeric_limits<float>::max());
        for (const std::uint32_t vertex : reduced) {
            distances[surface.place[vertex]] = 0;
            starts_[surface.place[vertex]] = surface.place[vertex];
        }
        surface.spread(distances, surface.size, &starts_);
        for (std::size_t corner = 0; corner < reduced.size(); corner += 3) {
            const glm::vec3& from = surface.positions[reduced[corner]];
            facings_.push_back(unit_or(glm::cross(surface.positions[reduced[corner + 1]] - from,
                                                  surface.positions[reduced[corner + 2]] - from),
                                       {}, 1e-18F));
        }
        tried_.resize(facings_.size());
    }

    [[nodiscard]] std::optional<Spot> find(const Spot& full) {
        const std::uint32_t vertex = full.nearest_corner();
        const std::uint32_t start = starts_[surface_.place[vertex]];
        if (start == no_index) {
            return std::nullopt;
        }
        const std::vector<glm::vec3>& at = surface_.positions;
        const glm::vec3 point = full.blend(at);
        std::optional<Spot> best;
        float least = std::numeric_limits<float>::max();
        ++search_;
        const auto try_round = [&](std::uint32_t place) {
            for (const std::uint32_t triangle : fans_.round(place)) {
                const std::uint32_t* corners = &reduced_[3 * std::size_t{triangle}];
                if (std::exchange(tried_[triangle], search_) == search_ ||
                    surface_.draft.materials[corners[0]] != surface_.draft.materials[vertex] ||
                    glm::dot(facings_[triangle], surface_.normals[vertex]) < -0.2F) {
                    continue;
                }
                const Spot spot{
                    {corners[0], corners[1], corners[2]},
                    nearest_shares({at[corners[0]] - point, at[corners[1]] - point, at[corners[2]] - point})};
                if (const float distance = glm::distance(spot.blend(at), point); distance < least) {
                    least = distance;
                    best = spot;
                }
            }
        };
        try_round(start);
        // On an edge, a triangle beyond it may be nearer.
        const auto is_on_edge = [&] { return std::min({best->shares.x, best->shares.y, best->shares.z}) == 0; };
        for (float before = std::numeric_limits<float>::max();
             best && least > 0 && least < before && is_on_edge();) {
            before = least;
            const Spot from = *best;
            for (int i = 0; i < 3; ++i) {
                if (from.shares[i] > 0) {
                    try_round(surface_.place[from.corners[i]]);
                }
            }
        }
        return best;
    }

private:
    const Welded& surface_;
    const Indices& reduced_;
    Fans fans_;
    Indices starts_;  // By place: the nearest that is left.
    std::vector<glm::vec3> facings_;
    Indices tried_;
    std::uint32_t search_ = 0;
};

struct Match {
    std::uint32_t vertex = 0;
    Spot spot;
};

/// By vertex, the changes that best cancel each match's `miss` when they are blended over the reduced triangles:
/// least squares by Jacobi's method. Vertices of a group change alike, and those of no group not at all.
template <class Value, class Miss>
std::vector<Value> best_changes(const Welded& surface, std::span<const Match> matches, const Indices& groups,
                                Miss miss_of) {
    constexpr int rounds = 4;
    std::vector<Value> misses(matches.size());
    std::ranges::transform(matches, misses.begin(), miss_of);
    std::vector<Value> changes(groups.size(), Value(0));
    std::vector<float> masses(groups.size(), 1e-30F);
    for (int round = 0; round < rounds; ++round) {
        std::vector<Value> pulls(groups.size(), Value(0));
        for (std::size_t index = 0; index < matches.size(); ++index) {
            const auto& [vertex, spot] = matches[index];
            const Value left = misses[index] - spot.blend(changes);
            for (int i = 0; i < 3; ++i) {
                if (const std::uint32_t group = groups[spot.corners[i]]; group != no_index) {
                    const float weight = surface.areas[vertex] * spot.shares[i];
                    pulls[group] += weight * left;
                    masses[group] += round == 0 ? weight : 0;
                }
            }
        }
        for (std::size_t vertex = 0; vertex < groups.size(); ++vertex) {
            if (groups[vertex] != no_index) {
                changes[vertex] += pulls[groups[vertex]] / masses[groups[vertex]];
            }
        }
    }
    return changes;
}

/// What is left of a button may be a vertex from its side, which would light the large triangles round it wrongly.
void turn_stray_normals(const Welded& surface, const FinishedShape& shape, const Indices& reduced,
                        const Indices& groups, Draft& draft) {
    std::vector<glm::vec3> facings(groups.size(), glm::vec3(0));
    std::vector<float> areas(groups.size());
    std::vector<float> old_areas(groups.size());
    for (std::size_t corner = 0; corner < reduced.size(); ++corner) {
        const std::uint32_t* corners = &reduced[corner - corner % 3];
        const glm::vec3& from = surface.positions[corners[0]];
        const glm::vec3 facing =
            glm::cross(surface.positions[corners[1]] - from, surface.positions[corners[2]] - from) / 6.0F;
        facings[groups[reduced[corner]]] += facing;
        areas[groups[reduced[corner]]] += glm::length(facing);
    }
    for (std::size_t vertex = 0; vertex < groups.size(); ++vertex) {
        old_areas[groups[vertex]] += surface.areas[vertex];
    }
    for (std::size_t vertex = 0; vertex < groups.size(); ++vertex) {
        const std::uint32_t group = groups[vertex];
        if (areas[group] > 4 * old_areas[group] && glm::length(facings[group]) > 0.6F * areas[group]) {
            const glm::vec3 facing = glm::normalize(facings[group]);
            const glm::vec3 normal = unit_or(shape.normals[vertex] + draft.normal_fixes[vertex], facing);
            const float stray = glm::smoothstep(0.1F, 0.45F, 1 - glm::dot(normal, facing));
            draft.normal_fixes[vertex] = unit_or(glm::mix(normal, facing, stray), facing) - shape.normals[vertex];
        }
    }
}

/// The vertices that are left lie in creases and on ridges, so their own shading is not typical of their triangles.
void refit_shading(const Welded& surface, const FinishedShape& shape, std::span<const Match> matches,
                   const Indices& reduced, Draft& draft) {
    std::vector<glm::ivec4> keys;
    for (std::size_t vertex = 0; vertex < draft.size(); ++vertex) {
        keys.emplace_back(glm::round(shape.normals[vertex] * 50.0F), surface.place[vertex]);
    }
    const Indices groups = first_alike(keys);
    draft.normal_fixes = best_changes<glm::vec3>(surface, matches, groups, [&](const Match& match) {
        const glm::vec3& wanted = shape.normals[match.vertex];
        const glm::vec3 got = unit_or(match.spot.blend(shape.normals), wanted);
        return glm::dot(wanted, got) > 0 ? wanted - got : glm::vec3(0);
    });
    turn_stray_normals(surface, shape, reduced, groups, draft);
    if (draft.colors.empty()) {
        return;
    }
    const auto changes = best_changes<glm::vec4>(surface, matches, groups, [&](const Match& match) {
        return draft.colors[match.vertex] - match.spot.blend(draft.colors);
    });
    for (std::size_t vertex = 0; vertex < changes.size(); ++vertex) {
        draft.colors[vertex] = glm::clamp(draft.colors[vertex] + changes[vertex], 0.0F, 1.0F);
    }
}

/// A flat triangle cuts inside a curve, so its corners stand a little proud. What live targets move stays exact.
std::vector<float> lifts_for_outline(const Welded& surface, std::span<const Match> matches,
                                     const Emphasis& emphasis, float error) {
    Indices groups = surface.place;
    std::vector<bool> live(groups.size());
    for (std::size_t vertex = 0; vertex < groups.size(); ++vertex) {
        live[groups[vertex]] = live[groups[vertex]] || surface.live_reach[vertex] > 0;
    }
    std::ranges::replace_if(
        groups, [&](std::uint32_t place) { return live[place]; }, no_index);
    std::vector<float> lifts = best_changes<float>(surface, matches, groups, [&](const Match& match) {
        return glm::dot(surface.positions[match.vertex] - match.spot.blend(surface.positions),
                        surface.normals[match.vertex]);
    });
    for (std::uint32_t vertex = 0; vertex < lifts.size(); ++vertex) {
        const float most = 2 * error / emphasis.at(vertex);
        lifts[vertex] = std::clamp(lifts[vertex], -most, most);
    }
    return lifts;
}

/// An overlap on the reduced surface.
struct Clearance {
    const Overlap* full = nullptr;
    Spot inner;
    Spot outer;
    float needed = -std::numeric_limits<float>::max();  // How much further apart they must be.
};

/// Raises each need to what a pose asks: the gap that the full surfaces have there, or else a safe one.
void measure_needs(std::span<const glm::vec3> positions, std::span<const glm::vec3> normals,
                   const Emphasis& emphasis, float error, std::span<Clearance> clearances) {
    for (Clearance& clearance : clearances) {
        const Overlap& full = *clearance.full;
        const glm::vec3 outwards = unit_or(full.inner.blend(normals), {});
        const float was = glm::dot(full.outer.blend(positions) - full.inner.blend(positions), outwards);
        const float is = glm::dot(clearance.outer.blend(positions) - clearance.inner.blend(positions), outwards);
        const float safe = error / emphasis.at(full.inner.corners.x);
        clearance.needed = std::max(clearance.needed, std::min(was, safe) - is);
    }
}

std::vector<Clearance> find_clearances(const Plan& plan, const Shaped& shaped, const Welded& surface,
                                       const Exposure& exposure, const Emphasis& emphasis, Locator& locator,
                                       float error) {
    std::vector<Clearance> clearances;
    for (const Overlap& overlap : exposure.overlaps) {
        const std::optional<Spot> inner = locator.find(overlap.inner);
        // Skin that was cut away has nothing above it.
        const float astray = 4 * error / emphasis.at(overlap.inner.corners.x);
        if (inner &&
            glm::distance(inner->blend(surface.positions), overlap.inner.blend(surface.positions)) < astray) {
            if (const std::optional<Spot> outer = locator.find(overlap.outer)) {
                clearances.push_back({&overlap, *inner, *outer});
            }
        }
    }
    std::vector<glm::vec3> positions = surface.positions;
    std::vector<glm::vec3> normals = surface.normals;
    measure_needs(positions, normals, emphasis, error, clearances);
    for (const std::vector<glm::mat4>& joints : walking_moments(plan, shaped)) {
        for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
            glm::mat4 matrix(0);
            for (int i = 0; i < 4 && plan.draft.weights[vertex][i] > 0; ++i) {
                matrix += joints[plan.draft.joints[vertex][i]] * plan.draft.weights[vertex][i];
            }
            positions[vertex] = matrix * glm::vec4(surface.positions[vertex], 1);
            normals[vertex] = glm::mat3(matrix) * surface.normals[vertex];
        }
        measure_needs(positions, normals, emphasis, error, clearances);
    }
    return clearances;
}

/// Sinks inner layers and raises outer ones until they clear, moving first what cannot be seen.
void keep_layers_apart(const Welded& surface, const Exposure& exposure, const Emphasis& emphasis,
                       std::span<const Clearance> clearances, float error, std::vector<float>& lifts) {
    constexpr float exact_enough = 3e-4F;  // In metres, for a vertex of a live target.
    constexpr int rounds = 6;
    std::vector<float> ranges(lifts.size());
    std::vector<float> eases(lifts.size());
    for (std::uint32_t vertex = 0; vertex < lifts.size(); ++vertex) {
        const bool seen = exposure.depths[surface.place[vertex]] == 0;
        const bool live = surface.live_reach[vertex] > 0;
        ranges[vertex] = live && seen ? exact_enough : (seen ? 3.0F : 6.0F) * error / emphasis.at(vertex);
        eases[vertex] = !seen ? 1 : live ? 0.01F : 0.15F;
    }
    const auto by_place = [&](Spot spot) {
        spot.corners = {surface.place[spot.corners.x], surface.place[spot.corners.y],
                        surface.place[spot.corners.z]};
        return spot;
    };
    for (int round = 0; round < rounds; ++round) {
        for (const Clearance& clearance : clearances) {
            const std::array spots{by_place(clearance.inner), by_place(clearance.outer)};
            const float missing = clearance.needed + spots[0].blend(lifts) - spots[1].blend(lifts);
            if (missing <= 0) {
                continue;
            }
            float give = 0;
            for (const Spot& spot : spots) {
                give += Spot{spot.corners, spot.shares * spot.shares}.blend(eases);
            }
            for (std::size_t side = 0; side < spots.size(); ++side) {
                for (int i = 0; i < 3; ++i) {
                    const std::uint32_t place = spots[side].corners[i];
                    const float move = missing * spots[side].shares[i] * eases[place] / give;
                    lifts[place] =
                        std::clamp(lifts[place] + (side == 0 ? -move : move), -ranges[place], ranges[place]);
                }
            }
        }
    }
}

}  // namespace

void refit(Plan& plan, const Shaped& shaped, const Welded& surface, const Exposure& exposure,
           const Emphasis& emphasis, const Indices& reduced, float error) {
    Draft& draft = plan.draft;
    Locator locator(surface, reduced);
    std::vector<bool> left(draft.size());
    for (const std::uint32_t vertex : reduced) {
        left[vertex] = true;
    }
    std::vector<Match> matches;
    for (std::uint32_t vertex = 0; vertex < draft.size(); ++vertex) {
        const Spot own{glm::uvec3(vertex)};
        if (left[vertex]) {
            matches.push_back({vertex, own});
        } else if (exposure.depths[surface.place[vertex]] == 0) {
            if (const std::optional<Spot> spot = locator.find(own)) {
                matches.push_back({vertex, *spot});
            }
        }
    }
    refit_shading(surface, shaped.shape, matches, reduced, draft);
    std::vector<float> lifts = lifts_for_outline(surface, matches, emphasis, error);
    const auto clearances = find_clearances(plan, shaped, surface, exposure, emphasis, locator, error);
    keep_layers_apart(surface, exposure, emphasis, clearances, error, lifts);
    for (std::size_t vertex = 0; vertex < draft.size(); ++vertex) {
        draft.position_fixes.push_back(lifts[surface.place[vertex]] * surface.normals[vertex]);
    }
}

}  // namespace likeness::detail::finishing
