#include "core/blend/block_deltas.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace likeness::detail {
namespace {

constexpr float half_word = 65536;
constexpr float largest_step = 32765;  // Leaves room for rounding, and for the low half's share of the high.

/// The deltas of one target that a channel holds. Either list may be empty.
struct TargetView {
    std::span<const std::uint32_t> vertices;
    std::span<const glm::vec3> positions;
    std::span<const glm::vec3> directions;

    [[nodiscard]] glm::vec3 position(std::size_t i) const {
        return positions.empty() ? glm::vec3(0) : positions[i];
    }
    [[nodiscard]] glm::vec3 direction(std::size_t i) const {
        return directions.empty() ? glm::vec3(0) : directions[i];
    }
};

struct PlacedRun {
    Run run;
    std::uint32_t target = 0;
    std::uint32_t chunk = 0;
    std::uint32_t begin = 0;  // Entries of the target.
    std::uint32_t end = 0;
};

TargetView view_of(const MorphTarget& target, Channel channel) {
    if (channel == Channel::tangents) {
        return {target.vertices, {}, target.tangents};
    }
    return {target.vertices, target.positions, target.normals};
}

/// A scale too small to invert stands for deltas far below a float's precision.
float scale_for(const glm::vec3& reach) {
    const float scale = std::max({reach.x, reach.y, reach.z}) / (largest_step * half_word);
    return scale < 1e-35F ? 0 : scale;
}

float diagonal_of(const Mesh& mesh) {
    Bounds bounds;
    for (const glm::vec3& position : mesh.positions) {
        bounds.include(position);
    }
    return bounds.empty() ? 0 : glm::distance(bounds.min, bounds.max);
}

bool moves_as_one(const TargetView& view, const PlacedRun& placed) {
    if (placed.end - placed.begin != chunk_vertices || view.positions.empty()) {
        return false;
    }
    const auto moves = view.positions.subspan(placed.begin, chunk_vertices);
    return std::adjacent_find(moves.begin(), moves.end(), std::not_equal_to()) == moves.end();
}

std::uint32_t count_blocks(const Run& run) {
    const auto stored = static_cast<std::uint32_t>(std::popcount(run.stored()));
    return run.kind == RunKind::carried ? 1 : stored * (run.kind == RunKind::split ? 2 : 1);
}

void find_runs(const TargetView& view, std::uint32_t target, float diagonal, std::vector<PlacedRun>& runs) {
    for (std::uint32_t next = 0; next < view.vertices.size();) {
        PlacedRun placed{.target = target,
                         .chunk = static_cast<std::uint32_t>(view.vertices[next] / chunk_vertices),
                         .begin = next};
        glm::vec3 position_reach(0);
        glm::vec3 direction_reach(0);
        for (; next < view.vertices.size() && view.vertices[next] / chunk_vertices == placed.chunk; ++next) {
            const glm::vec3 position = glm::abs(view.position(next));
            const glm::vec3 direction = glm::abs(view.direction(next));
            position_reach = glm::max(position_reach, position);
            direction_reach = glm::max(direction_reach, direction);
            if (position + direction != glm::vec3(0)) {
                placed.run.moved |= 1U << (view.vertices[next] / block_vertices % chunk_blocks);
            }
        }
        placed.end = next;
        placed.run.position_scale = scale_for(position_reach);
        placed.run.direction_scale = scale_for(direction_reach);
        if (placed.run.direction_scale == 0 && moves_as_one(view, placed)) {
            placed.run.kind = RunKind::carried;
        } else if (placed.run.direction_scale != 0 && glm::length(position_reach) > diagonal / 5) {
            placed.run.kind = RunKind::split;
        }
        if (placed.run.moved != 0) {
            runs.push_back(placed);
        }
    }
}

std::int32_t nearest(float value) {
    return static_cast<std::int32_t>(value + std::copysign(0.5F, value));
}

void encode_run(const TargetView& view, const PlacedRun& placed, BlockDeltas& deltas) {
    const Run& run = placed.run;
    const auto inverse = [](float scale) { return scale == 0 ? 0 : 1 / (scale * half_word); };
    const float position_steps = inverse(run.position_scale);
    const float direction_steps = inverse(run.direction_scale);
    const std::uint32_t stored = run.stored();
    std::array<std::uint32_t, chunk_blocks> place{};
    for (std::uint32_t block = 0, next = run.first_block; block < chunk_blocks; ++block) {
        place[block] = next;
        next += run.kind == RunKind::carried ? 0 : (stored >> block) & 1U;
    }
    for (std::size_t i = placed.begin; i < placed.end; ++i) {
        const std::size_t vertex = view.vertices[i];
        const std::size_t block = vertex / block_vertices % chunk_blocks;
        if (((stored >> block) & 1U) == 0) {
            continue;
        }
        const auto store = [&](std::size_t index, int axis, std::int32_t word) {
            std::int32_t* row = &deltas.blocks[index].words[static_cast<std::size_t>(axis) * block_vertices];
            // Padding repeats the last vertex, so that it does not widen the bounds.
            const std::size_t lane = vertex % block_vertices;
            std::fill(row + lane, row + (vertex + 1 == deltas.vertex_count ? block_vertices : lane + 1), word);
        };
        const glm::vec3 position = view.position(i) * position_steps;
        const glm::vec3 direction = view.direction(i) * direction_steps;
        for (int axis = 0; axis < 3; ++axis) {
            const std::int32_t low = static_cast<std::uint16_t>(nearest(direction[axis]));
            if (run.kind == RunKind::split) {
                store(place[block] + std::popcount(stored), axis, low);
            }
            // The position reads the whole word, so a shared word's high half is rounded to allow for the low.
            store(place[block], axis,
                  run.kind == RunKind::split || run.direction_scale == 0
                      ? nearest(position[axis] * half_word)
                      : nearest(position[axis] - static_cast<float>(low) / half_word) * 65536 + low);
        }
    }
}

void copy_base(const Mesh& mesh, Channel channel, BlockDeltas& deltas) {
    deltas.base.resize(deltas.chunk_count * chunk_blocks);
    for (std::size_t slot = 0; slot < deltas.chunk_count * chunk_vertices; ++slot) {
        const std::size_t vertex = std::min(slot, deltas.vertex_count - 1);
        glm::vec3 direction = mesh.normals.empty() ? glm::vec3(0, 0, 1) : mesh.normals[vertex];
        if (channel == Channel::tangents) {
            direction = mesh.tangents[vertex];
        }
        float* lane = &deltas.base[slot / block_vertices].values[slot % block_vertices];
        for (int axis = 0; axis < 3; ++axis, lane += block_vertices) {
            lane[0] = mesh.positions[vertex][axis];
            lane[3 * block_vertices] = direction[axis];
        }
    }
}

void index_runs(std::span<const PlacedRun> runs, std::size_t target_count, BlockDeltas& deltas) {
    const auto word_of = [&](const PlacedRun& placed) {
        return placed.chunk * deltas.set_words + placed.target / 64;
    };
    deltas.present.resize(deltas.chunk_count * deltas.set_words);
    deltas.first_chunk.resize(target_count + 1);
    for (const PlacedRun& placed : runs) {
        deltas.present[word_of(placed)] |= std::uint64_t{1} << (placed.target % 64);
        deltas.chunks.push_back(placed.chunk);
        ++deltas.first_chunk[placed.target + 1];
    }
    std::partial_sum(deltas.first_chunk.begin(), deltas.first_chunk.end(), deltas.first_chunk.begin());
    std::uint32_t total = 0;
    for (const std::uint64_t word : deltas.present) {
        deltas.first_run.push_back(total);
        total += static_cast<std::uint32_t>(std::popcount(word));
    }
    std::vector<std::uint32_t> next = deltas.first_run;
    deltas.runs.resize(runs.size());
    for (const PlacedRun& placed : runs) {
        deltas.runs[next[word_of(placed)]++] = placed.run;
    }
}

/// Room for sums about as large as the mesh, on a grid under 5e-7 of its diagonal.
float position_bias_for(float diagonal, std::span<const Run> runs) {
    float reach = diagonal;
    for (const Run& run : runs) {
        reach = std::max(reach, run.position_scale * largest_step * half_word);
    }
    return 3 * std::exp2(std::ceil(std::log2(std::max(reach, 1e-20F))));
}

}  // namespace

std::size_t BlockDeltas::bytes() const {
    const auto size = [](const auto&... lists) { return (std::span(lists).size_bytes() + ...); };
    return size(blocks, runs, present, first_run, chunks, first_chunk);
}

BlockDeltas build_block_deltas(const Mesh& mesh, Channel channel) {
    BlockDeltas deltas;
    deltas.vertex_count = mesh.positions.size();
    deltas.chunk_count = (deltas.vertex_count + chunk_vertices - 1) / chunk_vertices;
    deltas.set_words = (mesh.targets.size() + 63) / 64;
    copy_base(mesh, channel, deltas);

    const float diagonal = diagonal_of(mesh);
    std::vector<PlacedRun> runs;
    for (std::uint32_t target = 0; target < mesh.targets.size(); ++target) {
        find_runs(view_of(mesh.targets[target], channel), target, diagonal, runs);
    }
    std::uint32_t block_count = 0;
    for (PlacedRun& placed : runs) {
        placed.run.first_block = block_count;
        block_count += count_blocks(placed.run);
    }
    deltas.blocks.resize(block_count);
    for (const PlacedRun& placed : runs) {
        encode_run(view_of(mesh.targets[placed.target], channel), placed, deltas);
    }
    index_runs(runs, mesh.targets.size(), deltas);
    deltas.position_bias = position_bias_for(diagonal, deltas.runs);
    return deltas;
}

}  // namespace likeness::detail
