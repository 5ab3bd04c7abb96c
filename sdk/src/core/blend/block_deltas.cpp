#include "core/blend/block_deltas.hpp"

#include "core/blend/run_encoder.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

namespace likeness::detail {
namespace {

constexpr float twin_tolerance = 1e-5F;  // Of the diagonal.

float diagonal_of(const Mesh& mesh) {
    Bounds bounds;
    for (const glm::vec3& position : mesh.positions) {
        bounds.include(position);
    }
    return bounds.empty() ? 0 : glm::distance(bounds.min, bounds.max);
}

/// In the order of the slots, so that writing a block reads one line of memory after another.
void copy_base(const Mesh& mesh, Channel channel, BlockDeltas& deltas) {
    deltas.base.resize(deltas.chunk_count * chunk_blocks);
    deltas.rest.reserve(deltas.order.vertices.size());
    deltas.rest_bounds.resize(deltas.base.size());
    for (std::size_t slot = 0; slot < deltas.order.vertices.size(); ++slot) {
        const std::size_t vertex = deltas.order.vertices[slot];
        glm::vec3 direction = mesh.normals.empty() ? glm::vec3(0, 0, 1) : mesh.normals[vertex];
        if (channel == Channel::tangents) {
            direction = mesh.tangents[vertex];
        }
        float* lane = &deltas.base[slot / block_vertices].values[slot % block_vertices];
        for (int axis = 0; axis < 3; ++axis, lane += block_vertices) {
            // Adding zero turns -0 into 0, as adding an empty sum would, so both ways of writing give the same
            // bits.
            lane[0] = mesh.positions[vertex][axis] + 0.0F;
            lane[half_block] = direction[axis] + 0.0F;
        }
        // The very steps of the kernel, so that the bits are the same.
        direction += 0.0F;
        const float squared = direction.x * direction.x + (direction.y * direction.y + direction.z * direction.z);
        const float scale = squared < shortest_direction * shortest_direction ? 1 : 1 / std::sqrt(squared);
        deltas.rest.push_back({mesh.positions[vertex] + 0.0F, direction * scale});
        deltas.rest_bounds[slot / block_vertices].include(deltas.rest.back()[0]);
    }
}

/// Sorts the runs, which come target by target, into their sheets.
void index_runs(std::span<const Run> runs, std::size_t target_count, BlockDeltas& deltas) {
    const auto for_each_place = [&](auto&& visit) {
        for (std::size_t target = 0; target < target_count; ++target) {
            for (const RunPlace& place : deltas.places.of(target)) {
                visit(place.run, place.sheet * deltas.set_words + target / 64, target % 64);
            }
        }
    };
    // A run's index is its rank in `present`, so the kernel finds it by counting bits, with no table.
    deltas.present.resize(deltas.sheet_count() * deltas.set_words);
    for_each_place(
        [&](auto /*run*/, std::size_t word, std::size_t bit) { deltas.present[word] |= std::uint64_t{1} << bit; });
    std::uint32_t total = 0;
    for (const std::uint64_t word : deltas.present) {
        deltas.first_run.push_back(total);
        total += static_cast<std::uint32_t>(std::popcount(word));
    }
    assert(total == runs.size());
    std::vector<std::uint32_t> next = deltas.first_run;
    deltas.runs.resize(runs.size());
    for_each_place([&](std::uint32_t run, std::size_t word, auto /*bit*/) {
        deltas.places.items[run].run = next[word];
        deltas.runs[next[word]++] = runs[run];
    });
}

/// Appends the masks that are not empty, and clears them for the next target.
void take_patches(std::span<std::uint32_t> masks, std::vector<Patch>& patches) {
    for (std::uint32_t chunk = 0; chunk < masks.size(); ++chunk) {
        if (masks[chunk] != 0) {
            patches.push_back({chunk, std::exchange(masks[chunk], 0)});
        }
    }
}

/// A drag rewrites whole blocks of slots. This finds where those lie in the mesh's order, once, for its ranges.
void find_patches(std::size_t target_count, BlockDeltas& deltas) {
    std::vector<std::uint32_t> masks(deltas.chunk_count);
    ByTarget<Patch> of_blocks;
    for (std::size_t first = 0; first < deltas.order.vertices.size(); first += block_vertices) {
        for (const std::uint32_t vertex : std::span(deltas.order.vertices).subspan(first, block_vertices)) {
            const Patch patch{static_cast<std::uint32_t>(vertex / chunk_vertices),
                              1U << (vertex / block_vertices % chunk_blocks)};
            if (of_blocks.items.size() == of_blocks.starts.back() || of_blocks.items.back().chunk != patch.chunk) {
                of_blocks.items.push_back(patch);
            }
            of_blocks.items.back().blocks |= patch.blocks;
        }
        of_blocks.end_target();
    }
    for (std::size_t target = 0; target < target_count; ++target) {
        std::uint32_t& count = deltas.block_counts.emplace_back();
        for (const RunPlace& place : deltas.places.of(target)) {
            count += static_cast<std::uint32_t>(std::popcount(deltas.runs[place.run].stored));
            deltas.for_each_chunk(place.sheet, [&](std::size_t chunk) {
                for_each_block(deltas.moved_blocks(deltas.runs[place.run]), [&](std::size_t block) {
                    for (const Patch patch : of_blocks.of(chunk * chunk_blocks + block)) {
                        masks[patch.chunk] |= patch.blocks;
                    }
                });
            });
        }
        if (!deltas.places.of(target).empty()) {
            take_patches(masks, deltas.patches.items);
        }
        deltas.patches.end_target();
    }
}

/// Room for sums about as large as the mesh, on a grid under 5e-7 of its diagonal, or up to twice that for targets
/// that reach further. One that flings a part out of sight must not coarsen the grid for all the others.
void choose_biases(float diagonal, BlockDeltas& deltas) {
    float reach = diagonal;
    for (const Run& run : deltas.runs) {
        reach = std::max(reach, run.position_scale * 0x1p31F);
    }
    if (diagonal > 0) {
        reach = std::min(reach, 2 * diagonal);
    }
    deltas.position_bias = 3 * std::exp2(std::ceil(std::log2(std::max(reach, 1e-20F))));
    deltas.empty_sums.values.fill(deltas.direction_bias);
    std::fill_n(deltas.empty_sums.values.begin(), half_block, deltas.position_bias);
}

}  // namespace

std::size_t BlockDeltas::bytes() const {
    const auto size = [](const auto&... lists) { return (std::span(lists).size_bytes() + ...); };
    return size(order.vertices, blocks, carries, runs, present, first_run, places.items, places.starts,
                patches.items, patches.starts);
}

VertexOrder order_for(const Mesh& mesh) {
    return order_vertices(mesh.positions, mesh.targets.empty() ? 0 : diagonal_of(mesh) * twin_tolerance);
}

BlockDeltas build_block_deltas(const Mesh& mesh, Channel channel, VertexOrder order,
                               std::span<const std::uint32_t> originals) {
    assert(order.vertices.size() == chunks_for(mesh.positions.size()) * chunk_vertices);
    const float diagonal = diagonal_of(mesh);
    BlockDeltas deltas;
    deltas.vertex_count = mesh.positions.size();
    deltas.chunk_count = chunks_for(deltas.vertex_count);
    deltas.set_words = (mesh.targets.size() + 63) / 64;
    deltas.order = std::move(order);
    copy_base(mesh, channel, deltas);

    // Room for well-filled blocks, which is seldom outgrown.
    std::size_t entries = 0;
    for (std::size_t target = 0; target < originals.size(); ++target) {
        entries += originals[target] == target ? mesh.targets[target].vertices.size() : 0;
    }
    deltas.blocks.reserve(entries / block_vertices);
    std::vector<Run> runs;
    RunEncoder encoder(deltas, diagonal);
    for (std::size_t index = 0; index < mesh.targets.size(); ++index) {
        const MorphTarget& target = mesh.targets[index];
        if (const std::uint32_t original = originals[index]; original != index) {
            for (std::uint32_t run = deltas.places.starts[original]; run < deltas.places.starts[original + 1];
                 ++run) {
                deltas.places.items.push_back(
                    {deltas.places.items[run].sheet, static_cast<std::uint32_t>(runs.size())});
                runs.push_back(runs[run]);
            }
        } else if (channel == Channel::tangents) {
            encoder.encode(target.vertices, {}, target.tangents, runs);
        } else {
            encoder.encode(target.vertices, target.positions, target.normals, runs);
        }
        deltas.places.end_target();
    }
    deltas.blocks.emplace_back();  // The spare, which the kernel may fetch.
    if (deltas.blocks.capacity() > deltas.blocks.size() * 3 / 2) {
        deltas.blocks.shrink_to_fit();
    }
    index_runs(runs, mesh.targets.size(), deltas);
    find_patches(mesh.targets.size(), deltas);
    choose_biases(diagonal, deltas);
    return deltas;
}

}  // namespace likeness::detail
