#include "io/finish/lighten/sightlines.hpp"

#include "core/pose/transform.hpp"

#include <numeric>

namespace likeness::detail::finishing {

Sightlines::Sightlines(std::span<const glm::vec3> positions, std::span<const Screen> screens, float touching)
    : positions_(positions), screens_(screens), touching_(touching), in_grid_(positions.size()) {}

void Sightlines::cast(const glm::vec3& to_eye, std::span<const glm::vec3> points, const Hit& hit) {
    if (points.empty()) {
        return;
    }
    const glm::mat3 axes = unit_axes({to_eye, {0, 1, 0}, glm::vec3(0)});
    sort_points(glm::transpose(glm::mat3(glm::cross(axes[1], to_eye), axes[1], to_eye)), points);
    for (const Screen& screen : screens_) {
        test_screen(screen, hit);
    }
}

void Sightlines::sort_points(const glm::mat3& to_view, std::span<const glm::vec3> points) {
    glm::vec2 low(std::numeric_limits<float>::max());
    glm::vec2 high = -low;
    for (const glm::vec3& point : points) {
        const glm::vec2 seen = to_view * point;
        low = glm::min(low, seen);
        high = glm::max(high, seen);
    }
    constexpr float cells_for_each_point = 8;
    const glm::vec2 sides = glm::max(high - low, std::max({high.x - low.x, high.y - low.y, touching_}) / 16);
    const float scale = std::sqrt(cells_for_each_point * static_cast<float>(points.size()) / sides.x / sides.y);
    cells_ = glm::ivec2(sides * scale) + 1;
    const auto to_grid = [&](const glm::vec3& point) {
        const glm::vec3 seen = to_view * point;
        return glm::vec3((glm::vec2(seen) - low) * scale, seen.z);
    };
    const auto cell_of = [&](const glm::vec3& place) {
        const glm::ivec2 cell = glm::clamp(glm::ivec2(place), glm::ivec2(0), cells_ - 1);
        return static_cast<std::size_t>(cell.y) * cells_.x + cell.x;
    };
    std::ranges::transform(positions_, in_grid_.begin(), to_grid);
    starts_.assign(static_cast<std::size_t>(cells_.x) * cells_.y + 2, 0);
    for (const glm::vec3& point : points) {
        ++starts_[cell_of(to_grid(point)) + 2];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    points_.resize(points.size());
    for (std::uint32_t index = 0; index < points.size(); ++index) {
        const glm::vec3 place = to_grid(points[index]);
        points_[starts_[cell_of(place) + 1]++] = {place, std::numeric_limits<float>::max(), index};
    }
}

void Sightlines::test_screen(const Screen& screen, const Hit& hit) {
    const glm::vec3 a = in_grid_[screen.corners.x];
    const glm::vec3 b = in_grid_[screen.corners.y];
    const glm::vec3 c = in_grid_[screen.corners.z];
    const float area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    if (!(area > 0 || (screen.two_sided && area < 0))) {
        return;
    }
    const glm::vec3 low = glm::min(a, glm::min(b, c));
    const glm::vec3 high = glm::max(a, glm::max(b, c));
    const glm::vec2 last(cells_ - 1);
    if (high.x < 0 || high.y < 0 || low.x > last.x + 1 || low.y > last.y + 1) {
        return;
    }
    const glm::ivec2 from = glm::clamp(glm::vec2(low), glm::vec2(0), last);
    const glm::ivec2 to = glm::min(glm::vec2(high), last);
    const float per_area = 1 / area;
    for (int row = from.y; row <= to.y; ++row) {
        const std::uint32_t* starts = &starts_[static_cast<std::size_t>(row) * cells_.x];
        for (std::uint32_t at = starts[from.x]; at < starts[to.x + 1]; ++at) {
            Point& point = points_[at];
            const glm::vec3 offset = point.place - a;
            const float towards_b = (offset.x * (c.y - a.y) - offset.y * (c.x - a.x)) * per_area;
            const float towards_c = (offset.y * (b.x - a.x) - offset.x * (b.y - a.y)) * per_area;
            const float towards_a = 1 - towards_b - towards_c;
            const float distance = towards_b * (b.z - a.z) + towards_c * (c.z - a.z) - offset.z;
            constexpr float overlap = 1e-4F;  // So that no line slips between two triangles.
            const float inside = std::min(towards_a, std::min(towards_b, towards_c)) + overlap;
            if (std::min(inside, std::min(distance - touching_, point.range - distance)) > 0) {
                point.range = hit(point.index, {screen.corners, {towards_a, towards_b, towards_c}}, distance);
            }
        }
    }
}

}  // namespace likeness::detail::finishing
