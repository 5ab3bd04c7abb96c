#include "core/pose/transform.hpp"
#include "io/finish/lighten/steps.hpp"

namespace likeness::detail::finishing {
namespace {

// What each lens adds to the scale at its centre.
constexpr float head_gain = 0.8F;
constexpr float face_gain = 1;
constexpr float eye_gain = 2;
constexpr float mouth_gain = 1;
// In multiples of the expected error.
constexpr float thinnest_radius = 1.2F;
constexpr float joint_step = 3;
constexpr float depth_of_black = 3;

}  // namespace

Emphasis::Emphasis(const Plan& plan, const Welded& surface, const FinishedShape& shape, const Exposure& exposure)
    : plan_(plan), surface_(surface), shape_(shape), exposure_(exposure), squinting_(shape.positions) {
    add_head_lenses();
    for (const MorphTarget& target : shape.targets) {
        if (target.name == "eyeBlinkLeft" || target.name == "eyeBlinkRight") {
            add_lens_for(target, eye_gain);
            // A lid that is folded away has no curve to keep.
            for (std::size_t i = 0; i < target.vertices.size(); ++i) {
                squinting_[target.vertices[i]] += 0.6F * target.positions[i];
            }
        }
    }
    for (const std::string_view name : {"viseme_U", "viseme_O", "mouthPucker", "viseme_aa", "jawOpen"}) {
        if (const auto found = std::ranges::find(shape.targets, name, &MorphTarget::name);
            found != shape.targets.end()) {
            add_lens_for(*found, mouth_gain);
            break;
        }
    }
    for (const glm::vec3& position : shape.positions) {
        float& scale = scales_.emplace_back(1.0F);
        for (const Lens& lens : lenses_) {
            const glm::vec3 away = (position - lens.center) / lens.radius;
            scale += lens.gain / (1 + glm::dot(away, away));
        }
    }
    find_thickness();
}

void Emphasis::add_head_lenses() {
    const Draft& draft = surface_.draft;
    glm::vec3 sum(0);
    float total = 0;
    std::vector<float> areas(draft.size());
    for (std::size_t vertex = 0; vertex < draft.joints.size(); ++vertex) {
        for (int i = 0; i < 4; ++i) {
            const bool on_head = is_of_head(plan_.joints[draft.joints[vertex][i]]);
            areas[vertex] += on_head ? draft.weights[vertex][i] * surface_.areas[vertex] : 0;
        }
        sum += areas[vertex] * shape_.positions[vertex];
        total += areas[vertex];
    }
    if (!(total > 0)) {
        return;
    }
    const glm::vec3 center = sum / total;
    float radius = 0;
    for (std::size_t vertex = 0; vertex < areas.size(); ++vertex) {
        radius += areas[vertex] / total * glm::distance(shape_.positions[vertex], center);
    }
    if (radius > 0) {
        lenses_.push_back({center, radius, head_gain});
        lenses_.push_back({center + radius * glm::vec3(0, -0.25F, 0.85F), radius / 2, face_gain});
    }
}

void Emphasis::add_lens_for(const MorphTarget& target, float gain) {
    const auto mean_of = [&](auto value_of) {
        decltype(value_of(glm::vec3())) sum(0);
        float total = 1e-30F;
        for (std::size_t i = 0; i < target.vertices.size(); ++i) {
            const float weight = glm::dot(target.positions[i], target.positions[i]);
            sum += weight * value_of(shape_.positions[target.vertices[i]]);
            total += weight;
        }
        return sum / total;
    };
    const glm::vec3 center = mean_of([](const glm::vec3& point) { return point; });
    if (const float spread = mean_of([&](const glm::vec3& point) { return glm::distance(point, center); });
        spread > 0) {
        lenses_.push_back({center, 1.5F * spread, gain});
    }
}

void Emphasis::find_thickness() {
    struct Sums {
        glm::vec3 facing{0};
        float area = 0;
        float volume = 0;
    };
    std::vector<Sums> islands(surface_.island.size());
    for (std::size_t triangle = 0; triangle < surface_.draft.triangles.size() / 3; ++triangle) {
        const glm::uvec3 corners = surface_.draft.corners(triangle);
        const std::vector<glm::vec3>& at = shape_.positions;
        const std::uint32_t island = surface_.island[corners.x];
        const glm::vec3 facing = glm::cross(at[corners.y] - at[corners.x], at[corners.z] - at[corners.x]) / 2.0F;
        islands[island].facing += facing;
        islands[island].area += glm::length(facing);
        islands[island].volume += glm::dot(facing, at[corners.x] - at[island]) / 3;
    }
    for (const Sums& sums : islands) {
        const bool closed = glm::length(sums.facing) < 0.1F * sums.area && sums.volume > 0;
        thickness_.push_back(closed ? 2 * sums.volume / sums.area : std::numeric_limits<float>::max());
    }
}

/// Each joint is set a little aside from its parent. That shears the skin between them, which then keeps the rings
/// that it needs to bend.
std::vector<glm::vec3> Emphasis::joint_steps(float error) const {
    std::vector<glm::vec3> steps;
    for (std::size_t index = 0; index < plan_.joints.size(); ++index) {
        const std::uint32_t parent = plan_.joints[index].parent;
        if (parent == no_index) {
            steps.emplace_back(0);
            continue;
        }
        const float length = glm::length(origin_of(shape_.bind_pose.local[index]));
        const float step = std::min(joint_step * error, length / 4) * (steps[parent].z > 0 ? -1.0F : 1.0F);
        steps.push_back(steps[parent] + step * glm::vec3(0.42F, 0.42F, 0.8F));
    }
    return steps;
}

/// Where hidden faces were cut away the edge is jagged, and would take many triangles to follow.
void Emphasis::smooth_unseen(const Indices& triangles, std::vector<glm::vec3>& positions) const {
    const Indices& place = surface_.place;
    const auto is_unseen = [&](std::uint32_t at) { return exposure_.depths[at] > 0; };
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
    for (std::size_t corner = 0; corner < triangles.size(); ++corner) {
        const std::uint32_t from = place[triangles[corner]];
        const std::uint32_t to = place[triangles[corner - corner % 3 + (corner + 1) % 3]];
        if (is_unseen(from) || is_unseen(to)) {
            edges.emplace_back(std::minmax(from, to));
        }
    }
    std::ranges::sort(edges);
    std::vector<std::pair<std::uint32_t, std::uint32_t>> open;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        if ((i == 0 || edges[i - 1] != edges[i]) && (i + 1 == edges.size() || edges[i + 1] != edges[i])) {
            open.push_back(edges[i]);
        }
    }
    std::vector<glm::vec4> sums(positions.size());
    constexpr int rounds = 8;
    for (int round = 0; round < rounds; ++round) {
        for (const auto& [from, to] : open) {
            sums[from] = glm::vec4(positions[from], 1);
            sums[to] = glm::vec4(positions[to], 1);
        }
        for (const auto& [from, to] : open) {
            sums[from] += glm::vec4(positions[to], 1);
            sums[to] += glm::vec4(positions[from], 1);
        }
        for (const auto& [from, to] : open) {
            for (const std::uint32_t end : {from, to}) {
                positions[end] = is_unseen(end) ? glm::vec3(sums[end]) / sums[end].w : positions[end];
            }
        }
    }
}

std::vector<glm::vec3> Emphasis::positions(const Indices& triangles, float error) const {
    const Draft& draft = surface_.draft;
    const std::vector<glm::vec3> steps = joint_steps(error);
    std::vector<glm::vec3> result = squinting_;
    for (std::size_t vertex = 0; vertex < result.size(); ++vertex) {
        glm::vec3& position = result[vertex];
        const float local_error = error / scales_[vertex];
        // Thin things are fattened, or they would vanish. Shading becomes relief, which is cut from the front,
        // as sinking it along the normals would turn thin things inside out.
        float lift = std::max(0.0F, thinnest_radius * local_error - thickness_[surface_.island[vertex]]);
        if (!draft.colors.empty()) {
            const glm::vec4& color = draft.colors[vertex];
            const float dark = local_error * (1 - std::sqrt((color.r + color.g + color.b) / 3) * color.a);
            lift += dark;
            // Contrast matters most under the strongest lenses, as in a pupil.
            position.z -= std::max(depth_of_black, 2 * scales_[vertex] - 1) * dark;
        }
        position += lift * surface_.normals[vertex];
        const glm::vec3 plain = position;
        for (const Lens& lens : lenses_) {
            const glm::vec3 away = plain - lens.center;
            position += away * (lens.gain / std::sqrt(1 + glm::dot(away, away) / (lens.radius * lens.radius)));
        }
        for (int i = 0; i < 4 && !steps.empty(); ++i) {
            position += draft.weights[vertex][i] * steps[draft.joints[vertex][i]];
        }
    }
    smooth_unseen(triangles, result);
    return result;
}

}  // namespace likeness::detail::finishing
