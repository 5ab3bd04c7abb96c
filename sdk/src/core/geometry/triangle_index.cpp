#include "core/geometry/triangle_index.hpp"

#include <glm/geometric.hpp>
#include <unsupported/Eigen/BVH>

#include <algorithm>
#include <numeric>

namespace likeness::detail {
namespace {

using Box = Eigen::AlignedBox3f;

Eigen::Vector3f to_eigen(const glm::vec3& point) {
    return {point.x, point.y, point.z};
}

/// Visits the triangles of each box that is nearer than `limit`, which `visit` may lower.
template <class Distance, class Visit>
void visit_nearest_first(const Eigen::KdBVH<float, 3, std::uint32_t>& tree, const float& limit,
                         Distance distance_to, Visit visit) {
    // The tree is split at medians, so it is less deep than an index has bits.
    std::array<std::pair<float, int>, 64> waiting;
    std::size_t count = 0;
    waiting[count++] = {0.0F, tree.getRootIndex()};
    while (count > 0) {
        const auto [distance, branch] = waiting[--count];
        if (distance >= limit) {
            continue;
        }
        const int* child = nullptr;
        const int* children_end = nullptr;
        const std::uint32_t* leaf = nullptr;
        const std::uint32_t* leaves_end = nullptr;
        tree.getChildren(branch, child, children_end, leaf, leaves_end);
        std::for_each(leaf, leaves_end, visit);
        const std::size_t before = count;
        for (; child != children_end; ++child) {
            waiting[count++] = {distance_to(tree.getVolume(*child)), *child};
        }
        if (count == before + 2 && waiting[before] < waiting[before + 1]) {
            std::swap(waiting[before], waiting[before + 1]);
        }
    }
}

}  // namespace

glm::vec3 nearest_shares(const std::array<glm::vec3, 3>& corners) {
    const glm::vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    const glm::vec3 areas(glm::dot(normal, glm::cross(corners[1], corners[2])),
                          glm::dot(normal, glm::cross(corners[2], corners[0])),
                          glm::dot(normal, glm::cross(corners[0], corners[1])));
    if (std::min({areas.x, areas.y, areas.z}) > 0) {
        return areas / (areas.x + areas.y + areas.z);
    }
    glm::vec3 best(1, 0, 0);
    float least = std::numeric_limits<float>::max();
    for (int from = 0; from < 3; ++from) {
        const glm::vec3& start = corners[static_cast<std::size_t>(from)];
        const glm::vec3 edge = corners[static_cast<std::size_t>(from + 1) % 3] - start;
        const float along = std::clamp(-glm::dot(start, edge) / (glm::dot(edge, edge) + 1e-30F), 0.0F, 1.0F);
        if (const float distance = glm::length(start + edge * along); distance < least) {
            least = distance;
            best = glm::vec3(0);
            best[from] = 1 - along;
            best[(from + 1) % 3] = along;
        }
    }
    return best;
}

struct TriangleIndex::Tree {
    Eigen::KdBVH<float, 3, std::uint32_t> boxes;
};

TriangleIndex::TriangleIndex(std::span<const glm::vec3> positions, std::span<const std::uint32_t> triangles)
    : positions_(positions), triangles_(triangles), tree_(std::make_unique<Tree>()) {
    std::vector<std::uint32_t> numbers(triangles.size() / 3);
    std::iota(numbers.begin(), numbers.end(), 0);
    std::vector<Box> boxes(numbers.size());
    for (std::size_t corner = 0; corner < 3 * numbers.size(); ++corner) {
        boxes[corner / 3].extend(to_eigen(positions[triangles[corner]]));
    }
    tree_->boxes.init(numbers.begin(), numbers.end(), boxes.begin(), boxes.end());
}

TriangleIndex::~TriangleIndex() = default;

SurfacePoint TriangleIndex::nearest(const glm::vec3& point, float limit,
                                    const std::function<float(const SurfacePoint&)>& cost) const {
    SurfacePoint best;
    const auto consider = [&](std::uint32_t triangle) {
        const std::uint32_t* indices = &triangles_[std::size_t{3} * triangle];
        SurfacePoint found{triangle, {indices[0], indices[1], indices[2]}};
        found.shares = nearest_shares(
            {positions_[indices[0]] - point, positions_[indices[1]] - point, positions_[indices[2]] - point});
        found.position = found.blend(positions_);
        found.distance = glm::distance(found.position, point);
        if (const float price = cost && found.distance < limit ? cost(found) : found.distance; price < limit) {
            limit = price;
            best = found;
        }
    };
    const Eigen::Vector3f place = to_eigen(point);
    visit_nearest_first(
        tree_->boxes, limit, [&](const Box& box) { return box.exteriorDistance(place); }, consider);
    return best;
}

bool TriangleIndex::is_hit(const glm::vec3& origin, const glm::vec3& direction, float limit) const {
    return cast(origin, direction, limit, true).has_value();
}

std::optional<RayHit> TriangleIndex::first_hit(const glm::vec3& origin, const glm::vec3& direction,
                                               float limit) const {
    return cast(origin, direction, limit, false);
}

std::optional<RayHit> TriangleIndex::cast(const glm::vec3& origin, const glm::vec3& direction, float limit,
                                          bool any) const {
    std::optional<RayHit> hit;
    const auto consider = [&](std::uint32_t triangle) {
        const std::uint32_t* indices = &triangles_[std::size_t{3} * triangle];
        const glm::vec3 first = positions_[indices[1]] - positions_[indices[0]];
        const glm::vec3 second = positions_[indices[2]] - positions_[indices[0]];
        const glm::vec3 from = origin - positions_[indices[0]];
        const glm::vec3 normal = glm::cross(first, second);
        const glm::vec3 across = glm::cross(from, direction);
        const glm::vec3 found =
            glm::vec3(glm::dot(across, second), -glm::dot(across, first), glm::dot(from, normal)) /
            -glm::dot(direction, normal);
        constexpr float overlap = 1e-4F;  // So that no ray slips between two triangles.
        if (found.x > -overlap && found.y > -overlap && found.x + found.y < 1 + overlap && found.z >= 0 &&
            found.z < limit) {
            hit = {found.z, glm::normalize(normal)};
            limit = any ? 0 : found.z;
        }
    };
    const Eigen::Array3f start = to_eigen(origin).array();
    const Eigen::Array3f pace = to_eigen(direction).array().unaryExpr(
        [](float step) { return std::abs(step) > 1e-12F ? 1 / step : 1e12F; });
    const auto entry = [&](const Box& box) {
        const Eigen::Array3f low = (box.min().array() - start) * pace;
        const Eigen::Array3f high = (box.max().array() - start) * pace;
        const float enters = std::max(low.min(high).maxCoeff(), 0.0F);
        return enters <= 1.0001F * low.max(high).minCoeff() ? enters : std::numeric_limits<float>::max();
    };
    visit_nearest_first(tree_->boxes, limit, entry, consider);
    return hit;
}

}  // namespace likeness::detail
