#include "core/geometry/mesh_math.hpp"
#include "core/pose/placement.hpp"
#include "io/bake/plan.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <map>

namespace likeness::detail {
namespace {

constexpr float same_place = 1e-5F;      // Of the model's size.
constexpr float smooth_cosine = 0.996F;  // 5 degrees, which allows for normals stored in 8 bits.

/// A vertex on an open edge of its mesh. Its vectors are in the scene's space.
struct RimVertex {
    std::uint32_t node = 0;
    std::uint32_t vertex = 0;
    glm::vec3 base{0};
    glm::vec3 authored_normal{0};
    glm::vec3 inward{0};  // Towards its triangles, in the base shape.
    glm::vec3 shaped{0};
    glm::vec3 corner_sum{0};  // Of the shaped triangles around it.
    glm::mat3 normal_to_mesh{1};
};

void add_rim(const BakePlan& plan, const BindPose& pose, std::uint32_t node, std::vector<RimVertex>& rim) {
    const Mesh& mesh = plan.model.meshes()[plan.model.nodes()[node].mesh].source();
    const Placement placement(plan.model, pose, node);
    const std::vector<glm::vec3> base = placement.positions({});
    const std::vector<glm::vec3> shaped = placement.positions(plan.nodes[node].folded);
    const std::vector<std::uint32_t> triangles = triangles_of(mesh);
    const std::vector<glm::vec3> sums = corner_sums(shaped, triangles);
    const std::vector<bool> open = on_open_edges(triangles, base.size());
    std::vector<glm::vec3> inward(base.size(), glm::vec3(0));
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        const auto face = std::span(triangles).subspan(i - i % 3, 3);
        inward[triangles[i]] += base[face[0]] + base[face[1]] + base[face[2]] - 3.0F * base[triangles[i]];
    }
    for (std::uint32_t vertex = 0; vertex < open.size(); ++vertex) {
        if (!open[vertex]) {
            continue;
        }
        const glm::mat3 to_scene(placement.matrix(vertex));
        const glm::vec3 authored =
            unit_or(glm::transpose(glm::inverse(to_scene)) * mesh.normals[vertex], {}, 1e-12F);
        // A mirroring transform turns the triangles inside out.
        const float facing = glm::determinant(to_scene) < 0 ? -1 : 1;
        rim.push_back({node, vertex, base[vertex], authored, unit_or(inward[vertex], {}, 1e-12F), shaped[vertex],
                       sums[vertex] * facing, glm::transpose(to_scene)});
    }
}

/// For each rim vertex, the first that it was smoothly joined to and is still at one place with.
std::vector<std::size_t> weld_rims(std::span<const RimVertex> rim, float tolerance) {
    constexpr std::size_t most_in_a_cell = 64;  // Keeps a collapsed mesh from taking quadratic time.
    using Cell = std::array<float, 3>;
    const auto cell_of = [&](glm::vec3 point) {
        point = glm::floor(point / (2 * tolerance));
        return Cell{point.x, point.y, point.z};
    };
    std::map<Cell, std::vector<std::size_t>> leaders;
    std::vector<std::size_t> welds;
    for (const RimVertex& own : rim) {
        const auto is_joined = [&](std::size_t other) {
            // A copy that lies on a mesh does not continue it.
            const bool overlaid = glm::dot(rim[other].inward, own.inward) > smooth_cosine;
            return !overlaid && glm::distance(rim[other].base, own.base) <= tolerance &&
                   glm::distance(rim[other].shaped, own.shaped) <= 10 * tolerance &&
                   glm::dot(rim[other].authored_normal, own.authored_normal) > smooth_cosine;
        };
        std::size_t leader = welds.size();
        for (unsigned corner = 0; corner < 8; ++corner) {
            const glm::vec3 side = glm::vec3(corner & 1U, corner >> 1U & 1U, corner >> 2U) * 2.0F - 1.0F;
            const auto cell = leaders.find(cell_of(own.base + side * tolerance));
            if (cell == leaders.end()) {
                continue;
            }
            if (const auto found = std::ranges::find_if(cell->second, is_joined); found != cell->second.end()) {
                leader = std::min(leader, *found);
            }
        }
        if (auto& cell = leaders[cell_of(own.base)]; leader == welds.size() && cell.size() < most_in_a_cell) {
            cell.push_back(leader);
        }
        welds.push_back(leader);
    }
    return welds;
}

}  // namespace

std::vector<glm::vec3> recomputed_normals(const MorphMesh& mesh, std::span<const float> weights) {
    struct Vertex {
        glm::vec3 position;
        glm::vec3 normal;
    };
    std::vector<Vertex> vertices(mesh.source().normals.size());
    if (!vertices.empty()) {
        require(blend(mesh, weights, std::as_writable_bytes(std::span(vertices)),
                      {.stride = sizeof(Vertex), .normal = offsetof(Vertex, normal)}, NormalMode::recomputed));
    }
    std::vector<glm::vec3> normals(vertices.size());
    std::ranges::transform(vertices, normals.begin(), &Vertex::normal);
    return normals;
}

void recompute_normals(BakePlan& plan) {
    const BindPose pose = rest_pose(plan.model);
    std::vector<RimVertex> rim;
    for (std::uint32_t index = 0; index < plan.nodes.size(); ++index) {
        const Node& node = plan.model.nodes()[index];
        NodePlan& planned = plan.nodes[index];
        if (node.mesh == no_index || planned.hidden) {
            continue;
        }
        planned.normals = recomputed_normals(plan.model.meshes()[node.mesh], planned.folded);
        if (node.in_scene && !planned.normals.empty()) {
            add_rim(plan, pose, index, rim);
        }
    }
    Bounds bounds;
    for (const RimVertex& vertex : rim) {
        bounds.include(vertex.base);
    }
    const float tolerance = same_place * std::max(glm::length(bounds.min), glm::length(bounds.max));
    if (rim.empty() || !std::isnormal(tolerance)) {
        return;
    }
    const std::vector<std::size_t> welds = weld_rims(rim, tolerance);
    std::vector<glm::vec3> sums(rim.size(), glm::vec3(0));
    std::vector<bool> joins_meshes(rim.size());
    for (std::size_t i = 0; i < rim.size(); ++i) {
        sums[welds[i]] += rim[i].corner_sum;
        joins_meshes[welds[i]] = joins_meshes[welds[i]] || rim[i].node != rim[welds[i]].node;
    }
    for (std::size_t i = 0; i < rim.size(); ++i) {
        if (joins_meshes[welds[i]]) {
            glm::vec3& normal = plan.nodes[rim[i].node].normals[rim[i].vertex];
            normal = unit_or(rim[i].normal_to_mesh * unit_or(sums[welds[i]], {}), normal, 1e-12F);
        }
    }
}

}  // namespace likeness::detail
