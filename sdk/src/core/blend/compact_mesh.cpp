#include "core/blend/morph_mesh_data.hpp"
#include "core/geometry/mesh_math.hpp"
#include "core/support/access.hpp"

namespace likeness::detail {
namespace {

/// One target's deltas in one channel, by vertex.
struct DenseDeltas {
    DenseDeltas(const BlockDeltas& deltas, std::size_t target)
        : positions(deltas.vertex_count, glm::vec3(0)), directions(positions) {
        for (const RunPlace place : deltas.places.of(target)) {
            deltas.for_each_chunk(place.sheet, [&](std::size_t chunk) {
                // A shared sheet is negated, and mirrored for the second chunk.
                const glm::vec3 signs =
                    place.sheet == chunk ? glm::vec3(1) : glm::vec3(chunk % 2 == 0 ? -1 : 1, -1, -1);
                read(deltas, deltas.runs[place.run], chunk, signs);
            });
        }
    }

    void read(const BlockDeltas& deltas, const Run& run, std::size_t chunk, const glm::vec3& signs) {
        const WordBlock* words = deltas.blocks.data() + run.first_block;
        const std::ptrdiff_t to_directions = run.split ? std::popcount(run.stored) : 0;
        for_each_block(run.stored, [&](std::size_t block) {
            const std::uint32_t* vertices = deltas.order.in_block(chunk, block);
            for (std::size_t i = 0; i < half_block; ++i) {
                const auto axis = static_cast<int>(i / block_vertices);
                const auto low =
                    static_cast<std::int32_t>(static_cast<std::uint32_t>(words[to_directions].words[i]) << 16U);
                positions[vertices[i % block_vertices]][axis] =
                    static_cast<float>(words->words[i]) * run.position_scale * signs[axis];
                directions[vertices[i % block_vertices]][axis] =
                    static_cast<float>(low) * run.direction_scale * signs[axis];
            }
            ++words;
        });
        const Carry& carry = deltas.carries[run.carry];
        for_each_block(carry.blocks, [&](std::size_t block) {
            for (const std::uint32_t vertex : std::span(deltas.order.in_block(chunk, block), block_vertices)) {
                positions[vertex] =
                    glm::vec3(carry.move[0], carry.move[1], carry.move[2]) * run.position_scale * signs;
            }
        });
    }

    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> directions;
};

}  // namespace

bool paints(const MorphTarget& target) {
    return !target.uvs.empty() || !target.colors.empty();
}

void make_compact(MorphMeshData& mesh) {
    mesh.compact = true;
    for (MorphTarget& target : mesh.source.targets) {
        if (!paints(target)) {
            target = MorphTarget{std::move(target.name)};
        }
    }
}

MorphTarget restore_target(const MorphMeshData& mesh, std::size_t target) {
    MorphTarget restored = mesh.source.targets[target];
    if (paints(restored) || (mesh.shape.places.of(target).empty() && !mesh.tangents)) {
        return restored;
    }
    const DenseDeltas shape(mesh.shape, target);
    const std::vector<glm::vec3> tangents =
        mesh.tangents ? DenseDeltas(*mesh.tangents, target).directions : std::vector<glm::vec3>();
    for (std::uint32_t vertex = 0; vertex < shape.positions.size(); ++vertex) {
        if (shape.positions[vertex] == glm::vec3(0) && shape.directions[vertex] == glm::vec3(0) &&
            (tangents.empty() || tangents[vertex] == glm::vec3(0))) {
            continue;
        }
        restored.vertices.push_back(vertex);
        restored.positions.push_back(shape.positions[vertex]);
        if (!mesh.source.normals.empty()) {
            restored.normals.push_back(shape.directions[vertex]);
        }
        if (!tangents.empty()) {
            restored.tangents.push_back(tangents[vertex]);
        }
    }
    return restored;
}

void visit_target(const MorphMesh& mesh, std::size_t target, const std::function<void(const MorphTarget&)>& visit) {
    if (Access::is_compact(mesh)) {
        visit(restore_target(Access::data(mesh), target));
    } else {
        visit(mesh.source().targets[target]);
    }
}

std::vector<glm::vec3> morphed_positions(const MorphMesh& mesh, std::span<const float> weights) {
    if (Access::is_compact(mesh)) {
        std::vector<float> all(weights.begin(), weights.end());
        all.resize(mesh.geometry().targets.size());
        std::vector<glm::vec3> positions(mesh.geometry().positions.size());
        if (blend(mesh, all, std::as_writable_bytes(std::span(positions)), {})) {
            return positions;
        }
    }
    return morphed_positions(mesh.source(), weights);
}

}  // namespace likeness::detail
