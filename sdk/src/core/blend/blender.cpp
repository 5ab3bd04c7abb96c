#include "core/blend/morph_mesh_data.hpp"
#include "core/blend/running_sums.hpp"
#include "core/support/access.hpp"
#include "core/support/errors.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <new>

namespace likeness {
using namespace detail;

struct detail::BlenderState {
    BlenderState(MorphMesh shared, const VertexLayout& vertex_layout, NormalMode normal_mode)
        : owner(std::move(shared)),
          mesh(Access::data(owner)),
          layout(vertex_layout),
          normals(normal_mode),
          layout_check(check_layout(mesh.source, layout, normals)),
          shape(mesh.shape),
          weights(mesh.zero_weights),
          changed(mesh.shape.set_words),
          active(mesh.shape.set_words),
          written(mesh.shape.chunk_count),
          moved(mesh.shape.chunk_count) {
        if (layout.tangent != no_index && mesh.tangents) {
            tangents.emplace(*mesh.tangents);
        }
        if (recomputes_normals(mesh.source, layout, normals)) {
            surface = &mesh.surface();
        }
        // Room for the worst update: every weight changes, and every other block is written.
        changed_list.reserve(weights.size());
        ranges.reserve(written.size() * chunk_blocks / 2);
    }

    /// Lists the changed targets, and returns false if one cannot be blended.
    bool find_changes(std::span<const float> next) {
        assert(next.size() == weights.size());
        changed_list.clear();
        if (!compare_weights(next.data(), weights.data(), weights.size(), changed.data())) {
            return true;
        }
        bool sound = true;
        for (std::size_t word = 0; word < changed.size(); ++word) {
            for (std::uint64_t left = changed[word]; left != 0; left &= left - 1) {
                changed_list.push_back(static_cast<std::uint32_t>(word * 64) +
                                       static_cast<std::uint32_t>(std::countr_zero(left)));
                sound = sound && std::abs(next[changed_list.back()]) <= mesh.largest_weight;
            }
        }
        return sound;
    }

    /// Takes the buffer from `weights` to `next`, which find_changes() has passed, and fills `ranges`.
    void write(std::span<const float> next, std::byte* vertices, bool whole) {
        update_active(next);
        const WeightUpdate change{weights.data(), next.data(), active.data(), changed_list};
        const auto run = [&](RunningSums& sums, const ChannelOutput& output) {
            if (whole) {
                sums.restart(change, output);
            } else {
                sums.update(change, output, written);
            }
        };
        if (whole) {
            for (std::size_t chunk = 0; chunk < written.size(); ++chunk) {
                written[chunk] = blocks_in(chunk, mesh.shape.vertex_count);
            }
        }
        run(shape, shape_output(mesh.source, vertices, layout, normals));
        // A moved position turns its neighbours' normals. Tangents and paint do not, so they are marked later.
        if (surface != nullptr) {
            moved = written;
            surface->spread(moved, written);
        }
        if (tangents) {
            run(*tangents, tangent_output(vertices, layout, normals));
        }
        if (whole || mark_painted()) {
            write_plain_attributes(mesh, next, vertices, layout);
        }
        collect_ranges();
        if (surface != nullptr) {
            for (const VertexRange range : ranges) {
                surface->write_normals(mesh.source, range, vertices, layout);
            }
        }
        // Only now, since the sums needed the old weights to take their terms out.
        for (const std::uint32_t target : changed_list) {
            weights[target] = next[target];
        }
    }

    void update_active(std::span<const float> next) {
        for (const std::uint32_t target : changed_list) {
            const std::uint64_t bit = std::uint64_t{1} << (target % 64);
            if (next[target] == 0) {
                active[target / 64] &= ~bit;
            } else {
                active[target / 64] |= bit;
            }
        }
    }

    /// Marks the vertices whose UV or colour changes, and says whether there are any.
    bool mark_painted() {
        if (layout.uv == no_index && layout.color == no_index) {
            return false;
        }
        bool any = false;
        for (const std::uint32_t target : mesh.painting_targets) {
            if (((changed[target / 64] >> (target % 64)) & 1U) == 0) {
                continue;
            }
            any = true;
            for (const std::uint32_t vertex : mesh.source.targets[target].vertices) {
                mark_vertex(written, vertex);
            }
        }
        return any;
    }

    /// Turns `written` into ranges, and clears it.
    void collect_ranges() {
        for (std::size_t chunk = 0; chunk < written.size(); ++chunk) {
            // The first and the last block of each stretch, which pair up in order.
            std::uint32_t starts = written[chunk] & ~(written[chunk] << 1U);
            std::uint32_t lasts = written[chunk] & ~(written[chunk] >> 1U);
            written[chunk] = 0;
            const auto vertex_at = [&](int block) {
                return static_cast<std::uint32_t>(
                    std::min(chunk * chunk_vertices + static_cast<std::size_t>(block) * block_vertices,
                             mesh.shape.vertex_count));
            };
            for (; starts != 0; starts &= starts - 1, lasts &= lasts - 1) {
                const std::uint32_t first = vertex_at(std::countr_zero(starts));
                const std::uint32_t count = vertex_at(std::countr_zero(lasts) + 1) - first;
                if (!ranges.empty() && ranges.back().first + ranges.back().count == first) {
                    ranges.back().count += count;
                } else {
                    assert(ranges.size() < ranges.capacity());
                    ranges.push_back({first, count});
                }
            }
        }
    }

    MorphMesh owner;
    const MorphMeshData& mesh;
    VertexLayout layout;
    NormalMode normals;
    Result<void> layout_check;
    RunningSums shape;
    std::optional<RunningSums> tangents;
    const Surface* surface = nullptr;

    std::span<std::byte> last_buffer;  // Empty when the next update must write every vertex.
    bool has_result = false;
    std::vector<float> weights;          // Those of the last result.
    std::vector<std::uint64_t> changed;  // A set of targets, like the next.
    std::vector<std::uint64_t> active;
    std::vector<std::uint32_t> changed_list;
    std::vector<std::uint32_t> written;  // A mask of blocks per chunk, like the next.
    std::vector<std::uint32_t> moved;
    std::vector<VertexRange> ranges;
};

Blender::Blender(MorphMesh mesh, const VertexLayout& layout, NormalMode normals) {
    try {
        state_ = std::make_unique<BlenderState>(std::move(mesh), layout, normals);
    } catch (const std::bad_alloc&) {
        // A constructor has no result, so update() reports this.
        state_ = nullptr;
    }
}

Blender::Blender(Blender&& other) noexcept = default;
Blender& Blender::operator=(Blender&& other) noexcept = default;
Blender::~Blender() = default;

Result<std::span<const VertexRange>> Blender::update(std::span<const float> weights,
                                                     std::span<std::byte> vertices) try {
    if (!state_) {
        return out_of_memory();
    }
    BlenderState& state = *state_;
    // The buffer and the weights that passed last time are not checked again.
    const bool whole = vertices.empty() || vertices.data() != state.last_buffer.data();
    if (whole || vertices.size() != state.last_buffer.size()) {
        LIKENESS_TRY(state.layout_check);
        LIKENESS_TRY(check_buffer(state.mesh.source, state.layout, vertices.size()));
    }
    if (weights.size() != state.weights.size() || !state.find_changes(weights)) {
        LIKENESS_TRY(check_weights(state.mesh, weights));
    }
    state.ranges.clear();
    if (whole || !state.changed_list.empty()) {
        state.write(weights, vertices.data(), whole);
    }
    state.last_buffer = vertices;
    state.has_result = true;
    return std::span<const VertexRange>(state.ranges);
} catch (const std::bad_alloc&) {
    return out_of_memory();
}

void Blender::invalidate() {
    if (state_) {
        state_->last_buffer = {};
    }
}

Bounds Blender::bounds() {
    return state_ && state_->has_result ? state_->shape.bounds() : Bounds{};
}

}  // namespace likeness
