#include <likeness/core/limits.hpp>

#include "core/blend/morph_mesh_data.hpp"
#include "core/support/access.hpp"
#include "core/support/errors.hpp"

#include <cassert>
#include <new>

namespace likeness {
using namespace detail;

namespace {

/// Keeps only one chunk's sums at a time, so that they stay in the nearest cache. The shared sums are made for the
/// first chunk of a pair, and kept for the second.
void blend_channel(const BlockDeltas& deltas, const std::uint64_t* active, const float* weights,
                   const ChannelOutput& output, Upcoming& upcoming, Bounds* bounds) {
    SheetSums shared;
    SheetSums own;
    for (std::size_t chunk = 0; chunk < deltas.chunk_count; ++chunk) {
        const bool paired = deltas.is_paired(chunk);
        if (paired && chunk % 2 == 0) {
            sum_sheet(deltas, deltas.shared_sheet(chunk), active, weights, upcoming, shared);
        }
        sum_sheet(deltas, chunk, active, weights, upcoming, own);
        write_chunk(deltas, chunk, all_blocks, own, paired ? &shared : nullptr, output, bounds);
    }
}

void blend_job(const MorphMeshData& mesh, BlendJob& job, Upcoming upcoming, const VertexLayout& layout,
               NormalMode normals) {
    // On the stack and as large as any mesh needs, so that a blend does not allocate.
    std::array<std::uint64_t, limits::targets / 64> active;
    assert(mesh.shape.set_words <= active.size());
    const float* weights = job.weights.data();
    std::byte* vertices = job.vertices.data();
    compare_weights(weights, mesh.zero_weights.data(), mesh.zero_weights.size(), active.data());
    job.bounds = {};
    blend_channel(mesh.shape, active.data(), weights, shape_output(mesh.source, vertices, layout, normals),
                  upcoming, &job.bounds);
    if (layout.tangent != no_index && mesh.tangents) {
        blend_channel(*mesh.tangents, active.data(), weights, tangent_output(vertices, layout, normals), upcoming,
                      nullptr);
    }
    write_plain_attributes(mesh, job.weights, vertices, layout);
    // Last, since it reads the positions back from the buffer.
    if (recomputes_normals(mesh.source, layout, normals)) {
        mesh.surface().write_normals(mesh.source, {0, static_cast<std::uint32_t>(mesh.shape.vertex_count)},
                                     vertices, layout);
    }
}

}  // namespace

Result<void> blend_crowd(const MorphMesh& mesh, std::span<BlendJob> jobs, const VertexLayout& layout,
                         NormalMode normals) try {
    // All that can fail comes first, so that a failure leaves every buffer as it was.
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
    if (recomputes_normals(data.source, layout, normals)) {
        static_cast<void>(data.surface());
    }
    for (std::size_t i = 0; i < jobs.size(); ++i) {
        const bool last = i + 1 == jobs.size();
        blend_job(data, jobs[i], last ? Upcoming() : jobs[i + 1].vertices, layout, normals);
    }
    return {};
} catch (const std::bad_alloc&) {
    return out_of_memory();
}

Result<Bounds> blend(const MorphMesh& mesh, std::span<const float> weights, std::span<std::byte> vertices,
                     const VertexLayout& layout, NormalMode normals) {
    BlendJob job{weights, vertices, {}};
    return blend_crowd(mesh, {&job, 1}, layout, normals).map([&] { return job.bounds; });
}

}  // namespace likeness
