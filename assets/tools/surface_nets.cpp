#include "tools/clay.hpp"

#include <meshoptimizer.h>

namespace likeness::character {
namespace {

class SurfaceNet {
public:
    SurfaceNet(const Field& field, const Grid& grid)
        : field_(field),
          grid_(grid),
          size_(glm::ivec3((grid.high - grid.low) / grid.cell) + 2),
          samples_(index({0, 0, size_.z})),
          cell_vertices_(samples_.size()) {
        sample();
        for_each_cell([&](glm::ivec3 cell) { place_vertex(cell); });
        for_each_cell([&](glm::ivec3 cell) { add_faces(cell); });
    }

    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> triangles;

private:
    [[nodiscard]] std::size_t index(glm::ivec3 at) const {
        return static_cast<std::size_t>((std::int64_t{at.z} * size_.y + at.y) * size_.x + at.x);
    }
    [[nodiscard]] Vec place(Vec at) const { return grid_.low + at * grid_.cell; }
    [[nodiscard]] bool inside(glm::ivec3 at) const { return samples_[index(at)] < 0; }

    static glm::ivec3 unit(int axis) {
        glm::ivec3 step(0);
        step[axis % 3] = 1;
        return step;
    }

    template <class Visit>
    void for_each_cell(Visit visit) const {
        for (int z = 0; z + 1 < size_.z; ++z) {
            for (int y = 0; y + 1 < size_.y; ++y) {
                for (int x = 0; x + 1 < size_.x; ++x) {
                    visit(glm::ivec3(x, y, z));
                }
            }
        }
    }

    /// Far from the surface, one sample serves several cells.
    void sample() {
        for (int z = 0; z < size_.z; ++z) {
            for (int y = 0; y < size_.y; ++y) {
                for (int x = 0; x < size_.x;) {
                    const double distance = field_(place(Vec(x, y, z)));
                    const int end = std::min(
                        size_.x, x + std::max(1, static_cast<int>(std::abs(distance) * 0.4 / grid_.cell) - 1));
                    for (; x < end; ++x) {
                        samples_[index({x, y, z})] = static_cast<float>(distance);
                    }
                }
            }
        }
    }

    void place_vertex(glm::ivec3 cell) {
        int corners_inside = 0;
        for (int corner = 0; corner < 8; ++corner) {
            corners_inside += inside(cell + glm::ivec3(corner & 1, corner >> 1 & 1, corner >> 2)) ? 1 : 0;
        }
        if (corners_inside % 8 == 0) {
            return;
        }
        Vec sum(0);
        double crossings = 0;
        for (int edge = 0; edge < 12; ++edge) {
            const int axis = edge / 4;
            const glm::ivec3 from = cell + unit(axis + 1) * (edge % 2) + unit(axis + 2) * (edge / 2 % 2);
            if (const glm::ivec3 to = from + unit(axis); inside(from) != inside(to)) {
                const double start = samples_[index(from)];
                sum += glm::mix(Vec(from), Vec(to), start / (start - samples_[index(to)]));
                ++crossings;
            }
        }
        if (crossings > 0) {
            const Vec mean = place(sum / crossings);
            cell_vertices_[index(cell)] = static_cast<std::uint32_t>(positions.size());
            positions.emplace_back(mean - normal_of(field_, mean) *
                                              std::clamp(field_(mean), -0.4 * grid_.cell, 0.4 * grid_.cell));
        }
    }

    void add_faces(glm::ivec3 cell) {
        for (int axis = 0; axis < 3 && std::min({cell.x, cell.y, cell.z}) > 0; ++axis) {
            if (inside(cell) != inside(cell + unit(axis))) {
                const glm::ivec3 first = unit(axis + (inside(cell) ? 1 : 2));
                const glm::ivec3 second = unit(axis + (inside(cell) ? 2 : 1));
                const auto at = [&](glm::ivec3 corner) { return cell_vertices_[index(corner)]; };
                triangles.insert(triangles.end(), {at(cell - first - second), at(cell - second), at(cell),
                                                   at(cell - first - second), at(cell), at(cell - first)});
            }
        }
    }

    const Field& field_;
    Grid grid_;
    glm::ivec3 size_;
    std::vector<float> samples_;
    std::vector<std::uint32_t> cell_vertices_;
};

}  // namespace

std::vector<std::uint32_t> thinned(const Clay& clay, Paint paint, double error) {
    std::vector<glm::vec3> positions(clay.vertices.size());
    std::ranges::transform(clay.vertices, positions.begin(), &Vertex::position);
    std::vector<std::uint32_t> kept = clay.triangles.at(paint);
    const float scale = meshopt_simplifyScale(&positions[0].x, positions.size(), sizeof(glm::vec3));
    kept.resize(meshopt_simplify(kept.data(), kept.data(), kept.size(), &positions[0].x, positions.size(),
                                 sizeof(glm::vec3), 0, static_cast<float>(error) / scale, 0, nullptr));
    return kept;
}

Clay mesh_field(Paint paint, const Field& field, const Grid& grid, std::size_t vertex_count, const Field& bending) {
    const SurfaceNet net(field, grid);
    // The simplifier sees a corkscrew there, which it cannot straighten.
    std::vector<glm::vec3> seen = net.positions;
    for (std::size_t i = 0; i < seen.size() && bending; ++i) {
        // In a double, since systems round a float's sine differently, and would then keep different vertices.
        const double turn = seen[i].y;
        seen[i] += Vec(std::cos(turn), 0, std::sin(turn)) * (0.13 * bending(seen[i]));
    }
    std::vector<std::uint32_t> kept(net.triangles.size());
    kept.resize(meshopt_simplify(kept.data(), net.triangles.data(), net.triangles.size(), &seen[0].x,
                                 net.positions.size(), sizeof(glm::vec3), vertex_count * 6, 0.02F, 0, nullptr));
    Clay clay;
    std::map<std::uint32_t, std::uint32_t> renumbered;
    for (const std::uint32_t vertex : kept) {
        const auto [entry, fresh] = renumbered.try_emplace(vertex, clay.vertices.size());
        if (fresh) {
            clay.add({.position = net.positions[vertex],
                      .normal = normal_of(field, net.positions[vertex], grid.cell / 2)});
        }
        clay.triangles[paint].push_back(entry->second);
    }
    return clay;
}

}  // namespace likeness::character
