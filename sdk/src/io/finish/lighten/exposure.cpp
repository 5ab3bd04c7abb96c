#include "io/finish/lighten/sightlines.hpp"
#include "io/finish/lighten/steps.hpp"

#include <iterator>
#include <numbers>
#include <numeric>

namespace likeness::detail::finishing {
namespace {

// Lengths are shares of the character's size.
constexpr float own_surface = 2e-5F;
constexpr float sample_spacing = 0.012F;
constexpr float widest_overlap = 0.025F;
constexpr float noticed_motion = 5e-4F;
constexpr float small_island = 0.06F;
constexpr float deepest = 0.1F;

/// Evenly over the sphere.
std::vector<glm::vec3> directions(int count) {
    constexpr float golden_angle = 2.3999632F;
    std::vector<glm::vec3> all;
    for (int i = 0; i < count; ++i) {
        const float y = 1 - (2 * static_cast<float>(i) + 1) / static_cast<float>(count);
        const float angle = golden_angle * static_cast<float>(i);
        all.emplace_back(std::sqrt(1 - y * y) * std::sin(angle), y, std::sqrt(1 - y * y) * std::cos(angle));
    }
    return all;
}

class Viewer {
public:
    Viewer(const Plan& plan, const Welded& surface, const std::vector<bool>& see_through)
        : plan_(plan), surface_(surface), draft_(surface.draft), see_through_(see_through) {
        for (std::size_t triangle = 0; triangle < draft_.triangles.size() / 3; ++triangle) {
            const glm::uvec3 corners = draft_.corners(triangle);
            screens_.push_back({corners, is_two_sided(corners.x)});
        }
        for (std::uint32_t vertex = 0; vertex < draft_.size(); ++vertex) {
            samples_.push_back({glm::uvec3(vertex)});
        }
        sample_large_triangles();
        seen_.resize(samples_.size());
    }

    /// Each sample is looked at once, nearly head on. That settles most, and finds what lies over the others.
    std::vector<Overlap> look_head_on() {
        const std::vector<glm::vec3> views = directions(20);
        std::vector<Indices> by_view(views.size());
        for (std::uint32_t sample = 0; sample < samples_.size(); ++sample) {
            const glm::vec3 normal = samples_[sample].blend(surface_.normals);
            const auto best =
                std::ranges::max_element(views, {}, [&](const glm::vec3& view) { return glm::dot(view, normal); });
            by_view[best - views.begin()].push_back(sample);
        }
        std::vector<Overlap> nearest(samples_.size(), {.gap = widest_overlap * surface_.size});
        Sightlines lines(surface_.positions, screens_, own_surface * surface_.size);
        for (std::size_t view = 0; view < views.size(); ++view) {
            look(lines, surface_.positions, views[view], by_view[view], &nearest);
        }
        std::erase_if(nearest, [&](const Overlap& overlap) {
            const std::uint32_t inner = overlap.inner.corners.x;
            const std::uint32_t outer = overlap.outer.corners.x;
            return surface_.island[inner] == surface_.island[outer] &&
                   draft_.materials[inner] == draft_.materials[outer];
        });
        return nearest;
    }

    void look_all_round() {
        Sightlines lines(surface_.positions, screens_, own_surface * surface_.size);
        for (const glm::vec3& view : directions(36)) {
            look(lines, surface_.positions, view, unseen_facing(view, nullptr), nullptr);
        }
    }

    /// From the front, with a live target at 1, as into an open mouth.
    void look_at_face(const MorphTarget& target) {
        std::vector<glm::vec3> positions = surface_.positions;
        Bounds zone;
        for (std::size_t i = 0; i < target.vertices.size(); ++i) {
            zone.include(positions[target.vertices[i]] += target.positions[i]);
        }
        const glm::vec3 reach(small_island * surface_.size);
        const Bounds round{zone.min - 2.0F * reach, zone.max + 2.0F * reach};
        zone.min.z -= reach.z;
        std::vector<Screen> screens;
        std::ranges::copy_if(screens_, std::back_inserter(screens),
                             [&](const Screen& screen) { return holds(round, positions[screen.corners.x]); });
        Sightlines lines(positions, screens, own_surface * surface_.size);
        for (const glm::vec2 slant :
             {glm::vec2(0, 0), {-0.6F, 0.4F}, {0.6F, 0.4F}, {-0.5F, -0.6F}, {0.5F, -0.6F}}) {
            const glm::vec3 view = glm::normalize(glm::vec3(slant, 1));
            look(lines, positions, view, unseen_facing(view, &zone), nullptr);
        }
    }

    /// By place: 0 where it is seen, and otherwise very far.
    [[nodiscard]] std::vector<float> depths() const {
        std::vector<float> depths(draft_.size(), std::numeric_limits<float>::max());
        for (std::size_t sample = 0; sample < samples_.size(); ++sample) {
            for (int i = 0; i < 3 && seen_[sample]; ++i) {
                depths[surface_.place[samples_[sample].corners[i]]] = 0;
            }
        }
        return depths;
    }

private:
    [[nodiscard]] static bool holds(const Bounds& box, const glm::vec3& point) {
        return glm::clamp(point, box.min, box.max) == point;
    }

    [[nodiscard]] bool is_two_sided(std::uint32_t vertex) const {
        return material_at(plan_.model, draft_.materials[vertex]).double_sided;
    }

    /// A large triangle may show in the middle though its corners are all hidden.
    void sample_large_triangles() {
        const float total = std::accumulate(surface_.areas.begin(), surface_.areas.end(), 0.0F);
        constexpr float most_samples = 50'000;
        const float spacing = std::max(sample_spacing * surface_.size, std::sqrt(total / most_samples));
        for (const Screen& screen : screens_) {
            const glm::vec3& corner = surface_.positions[screen.corners.x];
            const glm::vec3 first = surface_.positions[screen.corners.y] - corner;
            const glm::vec3 second = surface_.positions[screen.corners.z] - corner;
            const float count = std::max(glm::length(glm::cross(first, second)) / spacing,
                                         std::max(glm::length(first), glm::length(second)) / 2) /
                                spacing;
            glm::vec2 shares(1.0F / 3);
            for (int i = 0; i < static_cast<int>(count); ++i) {
                const glm::vec2 inside = shares.x + shares.y > 1 ? 1.0F - shares : shares;
                samples_.push_back({screen.corners, {1 - inside.x - inside.y, inside.x, inside.y}});
                shares = glm::fract(shares + glm::vec2(0.7548777F, 0.5698403F));  // Roberts's even sequence.
            }
        }
    }

    [[nodiscard]] Indices unseen_facing(const glm::vec3& view, const Bounds* zone) const {
        Indices found;
        for (std::uint32_t sample = 0; sample < samples_.size(); ++sample) {
            if (seen_[sample]) {
                continue;
            }
            const Spot& spot = samples_[sample];
            const glm::vec3 normal = spot.blend(surface_.normals);
            if ((glm::dot(normal, view) > 0.1F || normal == glm::vec3(0) || is_two_sided(spot.corners.x)) &&
                (zone == nullptr || holds(*zone, spot.blend(surface_.positions)))) {
                found.push_back(sample);
            }
        }
        return found;
    }

    /// What follows other joints will move away, as an arm does from the chest.
    [[nodiscard]] bool move_together(std::uint32_t one, std::uint32_t other) const {
        float shared = draft_.joints.empty() ? 1 : 0;
        for (int i = 0; i < 4 && !draft_.joints.empty(); ++i) {
            for (int k = 0; k < 4; ++k) {
                if (draft_.joints[one][i] == draft_.joints[other][k]) {
                    shared += std::min(draft_.weights[one][i], draft_.weights[other][k]);
                }
            }
        }
        return shared > 0.35F;
    }

    void look(Sightlines& lines, std::span<const glm::vec3> positions, const glm::vec3& view, const Indices& which,
              std::vector<Overlap>* nearest) {
        std::vector<glm::vec3> points(which.size());
        std::ranges::transform(which, points.begin(),
                               [&](std::uint32_t sample) { return samples_[sample].blend(positions); });
        std::vector<bool> hidden(which.size());
        lines.cast(view, points, [&](std::uint32_t point, const Spot& over, float distance) {
            const Spot& spot = samples_[which[point]];
            Overlap* overlap = nearest == nullptr ? nullptr : &(*nearest)[which[point]];
            if (move_together(spot.nearest_corner(), over.nearest_corner())) {
                hidden[point] = hidden[point] || !see_through_[draft_.materials[over.corners.x]];
                if (overlap != nullptr && distance < overlap->gap) {
                    *overlap = {spot, over, distance};
                }
            }
            if (!hidden[point]) {
                return std::numeric_limits<float>::max();
            }
            return overlap == nullptr ? 0 : overlap->gap;
        });
        for (std::size_t point = 0; point < which.size(); ++point) {
            seen_[which[point]] = !hidden[point];
        }
    }

    const Plan& plan_;
    const Welded& surface_;
    const Draft& draft_;
    const std::vector<bool>& see_through_;
    std::vector<Screen> screens_;
    std::vector<Spot> samples_;
    std::vector<bool> seen_;
};

/// The few that move the most, which are those that open things.
std::vector<const MorphTarget*> widest_targets(const Welded& surface, const FinishedShape& shape) {
    std::vector<std::pair<float, const MorphTarget*>> ranked;
    for (const MorphTarget& target : shape.targets) {
        float motion = 0;
        for (std::size_t i = 0; i < target.vertices.size(); ++i) {
            motion += surface.areas[target.vertices[i]] * glm::length(target.positions[i]);
        }
        if (motion > 0) {
            ranked.emplace_back(-motion, &target);
        }
    }
    std::ranges::sort(ranked);
    std::vector<const MorphTarget*> widest;
    for (std::size_t i = 0; i < std::min<std::size_t>(ranked.size(), 3); ++i) {
        widest.push_back(ranked[i].second);
    }
    return widest;
}

/// Lids, teeth, tongues and eyeballs come into view in more ways than can be tried.
void expose_what_the_face_moves(const Plan& plan, const Welded& surface, std::vector<float>& depths) {
    const Draft& draft = surface.draft;
    std::vector<Bounds> islands(draft.size());
    std::vector<bool> island_shows(draft.size());
    Bounds face;
    for (std::uint32_t vertex = 0; vertex < draft.size(); ++vertex) {
        bool turns = false;
        for (int i = 0; i < 4 && !draft.joints.empty(); ++i) {
            const std::optional<HumanBone> part = plan.joints[draft.joints[vertex][i]].part;
            turns =
                turns || (draft.weights[vertex][i] > 0.5F &&
                          (part == HumanBone::jaw || part == HumanBone::left_eye || part == HumanBone::right_eye));
        }
        if (turns || surface.live_reach[vertex] > noticed_motion * surface.size) {
            depths[surface.place[vertex]] = 0;
            face.include(surface.positions[vertex]);
        }
        islands[surface.island[vertex]].include(surface.positions[vertex]);
        if (depths[surface.place[vertex]] == 0) {
            island_shows[surface.island[vertex]] = true;
        }
    }
    for (std::uint32_t vertex = 0; vertex < draft.size() && !face.empty(); ++vertex) {
        const Bounds& island = islands[surface.island[vertex]];
        const glm::vec3 middle = (island.min + island.max) / 2.0F;
        if (island_shows[surface.island[vertex]] && glm::clamp(middle, face.min, face.max) == middle &&
            glm::distance(island.min, island.max) < small_island * surface.size) {
            // Not 0, so that it is kept, but coarsely.
            depths[vertex] = std::min(depths[vertex], own_surface * surface.size);
        }
    }
}

}  // namespace

Exposure find_exposure(const Plan& plan, const Welded& surface, const FinishedShape& shape,
                       const std::vector<bool>& see_through) {
    Viewer viewer(plan, surface, see_through);
    Exposure exposure{.overlaps = viewer.look_head_on()};
    const std::vector<float> head_on = viewer.depths();
    exposure.island_areas.resize(head_on.size(), glm::vec2(0));
    for (std::size_t vertex = 0; vertex < head_on.size(); ++vertex) {
        const bool shows = head_on[surface.place[vertex]] == 0 || surface.live_reach[vertex] > 0;
        exposure.island_areas[surface.island[vertex]] += surface.areas[vertex] * glm::vec2(shows ? 1 : 0, 1);
    }
    viewer.look_all_round();
    for (const MorphTarget* target : widest_targets(surface, shape)) {
        viewer.look_at_face(*target);
    }
    exposure.depths = viewer.depths();
    expose_what_the_face_moves(plan, surface, exposure.depths);
    surface.spread(exposure.depths, deepest * surface.size);
    return exposure;
}

}  // namespace likeness::detail::finishing
