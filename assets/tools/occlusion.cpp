#include "tools/clay.hpp"

namespace likeness::character {
namespace {

constexpr std::size_t direction_count = 56;
constexpr int map_side = 384;

/// How near the occluders come to a viewer far off in one direction.
class DepthMap {
public:
    DepthMap(Vec direction, Vec centre, double radius)
        : centre_(centre), texel_(2 * radius / map_side), depths_(std::size_t{map_side} * map_side, -1e9) {
        const Vec across = glm::normalize(glm::cross(direction, {0, 1, 0}));
        to_map_ = glm::transpose(glm::dmat3(across, glm::cross(direction, across), direction)) / texel_;
    }

    void draw(const Clay& clay) {
        std::vector<Vec> points;
        points.reserve(clay.vertices.size());
        for (const Vertex& vertex : clay.vertices) {
            points.push_back(project(vertex.position));
        }
        for (const auto& [paint, list] : clay.triangles) {
            for (std::size_t first = 0; first < list.size(); first += 3) {
                draw_triangle(points[list[first]], points[list[first + 1]], points[list[first + 2]]);
            }
        }
    }

    [[nodiscard]] bool sees(Vec position, Vec normal) const {
        const Vec point = project(position + normal * (1.2 * texel_));
        const glm::ivec2 cell = glm::clamp(glm::ivec2(glm::round(Vec2(point))), 0, map_side - 1);
        return point.z + 1 >= depths_[index(cell.x, cell.y)];
    }

private:
    static std::size_t index(int x, int y) {
        return static_cast<std::size_t>(y) * map_side + static_cast<std::size_t>(x);
    }
    [[nodiscard]] Vec project(Vec position) const {
        return to_map_ * (position - centre_) + Vec(map_side / 2.0, map_side / 2.0, 0);
    }

    void draw_triangle(Vec a, Vec b, Vec c) {
        const auto area = [](Vec2 first, Vec2 second) { return first.x * second.y - first.y * second.x; };
        const double whole = area(b - a, c - a);
        const glm::ivec2 low = glm::max(glm::ivec2(glm::ceil(Vec2(glm::min(a, glm::min(b, c))))), 0);
        const glm::ivec2 high = glm::min(glm::ivec2(glm::floor(Vec2(glm::max(a, glm::max(b, c))))), map_side - 1);
        for (int y = low.y; y <= high.y && whole > 1e-9; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const Vec2 offset = Vec2(x, y) - Vec2(a);
                const double u = area(offset, c - a) / whole;
                const double v = area(b - a, offset) / whole;
                if (u >= 0 && v >= 0 && u + v <= 1) {
                    depths_[index(x, y)] = std::max(depths_[index(x, y)], a.z + (b.z - a.z) * u + (c.z - a.z) * v);
                }
            }
        }
    }

    Vec centre_;
    double texel_;
    glm::dmat3 to_map_{1};
    std::vector<double> depths_;
};

}  // namespace

std::vector<double> openness(std::span<const Vec> positions, std::span<const Vec> normals,
                             std::span<const Clay* const> occluders) {
    Vec low = positions.front();
    Vec high = low;
    for (const Vec& position : positions) {
        low = glm::min(low, position);
        high = glm::max(high, position);
    }
    std::vector<double> seen(positions.size());
    std::vector<double> sky(positions.size(), 1e-9);
    for (std::size_t i = 0; i < direction_count; ++i) {
        constexpr double golden_angle = 137.508;
        const Vec direction = direction_at(golden_angle * static_cast<double>(i),
                                           std::asin(1 - share(2 * i + 1, direction_count)) / degree);
        DepthMap map(direction, (low + high) / 2.0, glm::distance(low, high) / 2);
        for (const Clay* occluder : occluders) {
            map.draw(*occluder);
        }
        for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
            const double facing = std::max(0.0, glm::dot(normals[vertex], direction));
            sky[vertex] += facing;
            seen[vertex] += facing > 0 && map.sees(positions[vertex], normals[vertex]) ? facing : 0;
        }
    }
    std::transform(seen.begin(), seen.end(), sky.begin(), seen.begin(), std::divides<>());
    return seen;
}

}  // namespace likeness::character
