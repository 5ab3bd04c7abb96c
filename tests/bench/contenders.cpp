#include "contenders.hpp"

#include "core/support/refusal.hpp"

#include <glm/common.hpp>

#include <cmath>

namespace likeness::bench {

Contender likeness_contender(const MorphMesh& mesh) {
    const auto from_scratch = [mesh, jobs = std::vector<BlendJob>()](
                                  std::span<const Weights> characters,
                                  std::span<std::vector<Vertex>> buffers) mutable {
        jobs.resize(characters.size());
        for (std::size_t i = 0; i < jobs.size(); ++i) {
            jobs[i] = {characters[i], std::as_writable_bytes(std::span(buffers[i]))};
        }
        detail::require(blend_crowd(mesh, jobs, vertex_layout));
    };
    const auto start_drag = [mesh] {
        return one_by_one(
            [blender = Blender(mesh, vertex_layout)](const Weights& weights, std::span<Vertex> out) mutable {
                detail::require(blender.update(weights, std::as_writable_bytes(out)));
            });
    };
    return {
        .name = "likeness", .from_scratch = from_scratch, .start_drag = start_drag, .most_characters = crowd_size};
}

std::vector<glm::vec3> dense_deltas(const Mesh& mesh, const MorphTarget& target) {
    std::vector<glm::vec3> deltas(2 * mesh.positions.size(), glm::vec3(0));
    for (std::size_t i = 0; i < target.vertices.size(); ++i) {
        deltas[std::size_t{2} * target.vertices[i]] = target.positions.empty() ? glm::vec3(0) : target.positions[i];
        deltas[std::size_t{2} * target.vertices[i] + 1] = target.normals.empty() ? glm::vec3(0) : target.normals[i];
    }
    return deltas;
}

std::vector<QuantizedTarget> quantized_targets(const Mesh& mesh) {
    std::vector<QuantizedTarget> targets;
    for (const MorphTarget& source : mesh.targets) {
        auto& [scales, entries] = targets.emplace_back();
        const std::vector<glm::vec3> dense = dense_deltas(mesh, source);
        for (std::size_t i = 0; i < dense.size(); ++i) {
            const glm::vec3 size = glm::abs(dense[i]) / 32767.0F;
            scales[i % 2] = std::max({scales[i % 2], size.x, size.y, size.z});
        }
        for (const std::uint32_t vertex : source.vertices) {
            auto& deltas = entries.emplace_back(QuantizedTarget::Entry{.vertex = vertex}).deltas;
            for (std::size_t i = 0; i < deltas.size(); ++i) {
                const float delta = dense[std::size_t{2} * vertex + i / 3][static_cast<int>(i % 3)];
                deltas[i] = static_cast<std::int16_t>(std::lround(delta / scales[i / 3]));
            }
        }
    }
    return targets;
}

}  // namespace likeness::bench
