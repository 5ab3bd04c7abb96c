#include <likeness/core/limits.hpp>

#include "core/access.hpp"
#include "core/blend/morph_mesh_data.hpp"
#include "core/errors.hpp"

namespace likeness {
using namespace detail;

namespace {

/// Characters that take turns on each chunk while its deltas are in the cache.
constexpr std::size_t most_characters_together = 32;
constexpr std::size_t scratch_words = limits::targets / 64;

void blend_together(const MorphMeshData& mesh, std::span<BlendJob> jobs, const VertexLayout& layout,
                    NormalMode normals) {
    const BlockDeltas& shape = mesh.shape;
    std::array<std::uint64_t, scratch_words> active;
    std::array<ChannelOutput, most_characters_together> outputs;
    for (std::size_t i = 0; i < jobs.size(); ++i) {
        compare_weights(jobs[i].weights.data(), mesh.zero_weights.data(), mesh.zero_weights.size(),
                        &active[i * shape.set_words]);
        outputs[i] = shape_output(mesh.source, jobs[i].vertices.data(), layout, normals);
        jobs[i].bounds = {};
    }
    for (std::size_t chunk = 0; chunk < shape.chunk_count; ++chunk) {
        for (std::size_t i = 0; i < jobs.size(); ++i) {
            const std::uint64_t* targets = &active[i * shape.set_words];
            blend_chunk(shape, chunk, targets, jobs[i].weights.data(), outputs[i], jobs[i].bounds);
            if (layout.tangent != no_index && mesh.tangents) {
                Bounds unused;
                blend_chunk(*mesh.tangents, chunk, targets, jobs[i].weights.data(),
                            tangent_output(jobs[i].vertices.data(), layout, normals), unused);
            }
        }
    }
    for (const BlendJob& job : jobs) {
        write_plain_attributes(mesh, job.weights, job.vertices.data(), layout);
        if (recomputes_normals(mesh.source, layout, normals)) {
            mesh.surface().write_normals(mesh.source, {0, static_cast<std::uint32_t>(shape.vertex_count)},
                                         job.vertices.data(), layout);
        }
    }
}

}  // namespace

Result<void> blend_crowd(const MorphMesh& mesh, std::span<BlendJob> jobs, const VertexLayout& layout,
                         NormalMode normals) {
    const MorphMeshData& data = Access::data(mesh);
    LIKENESS_TRY(check_layout(data.source, layout, normals));
    for (std::size_t i = 0; i < jobs.size(); ++i) {
        auto checked = check_weights(data, jobs[i].weights).and_then([&] {
            return check_buffer(data.source, layout, jobs[i].vertices.size());
        });
        if (!checked) {
            return jobs.size() == 1 ? checked : within(cat("job ", i), checked);
        }
    }
    const std::size_t together =
        std::min(most_characters_together, scratch_words / std::max<std::size_t>(1, data.shape.set_words));
    for (std::size_t first = 0; first < jobs.size(); first += together) {
        blend_together(data, jobs.subspan(first, std::min(together, jobs.size() - first)), layout, normals);
    }
    return {};
}

Result<Bounds> blend(const MorphMesh& mesh, std::span<const float> weights, std::span<std::byte> vertices,
                     const VertexLayout& layout, NormalMode normals) {
    BlendJob job{weights, vertices, {}};
    return blend_crowd(mesh, {&job, 1}, layout, normals).map([&] { return job.bounds; });
}

}  // namespace likeness
