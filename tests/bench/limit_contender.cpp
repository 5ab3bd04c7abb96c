#include "contenders.hpp"
#include "core/blend/morph_mesh_data.hpp"
#include "core/support/access.hpp"

#include <benchmark/benchmark.h>
#include <hwy/cache_control.h>

#include <cstring>
#include <numeric>

// Moves the bytes that Likeness does, and computes nothing. The amounts come from the blender's own layout, and
// are rounded down. They lie end to end here, which is the best case for the memory.
namespace likeness::bench {
using namespace detail;

namespace {

struct alignas(64) Line {
    std::array<std::uint64_t, 8> words{1};
};

/// What the blender touches for one target.
struct Footprint {
    std::size_t first_line = 0;
    std::size_t delta_lines = 0;          // Its words, runs and carries.
    std::size_t sum_lines = 0;            // The running sums of its blocks, which only a drag keeps in memory.
    std::vector<std::uint32_t> vertices;  // Those of its blocks, which a drag rewrites. Ascending.
};

Footprint footprint_of(const BlockDeltas& deltas, std::size_t target) {
    Footprint footprint;
    std::size_t delta_bytes = 0;
    for (const RunPlace& place : deltas.places.of(target)) {
        const detail::Run& run = deltas.runs[place.run];
        const auto stored = static_cast<std::size_t>(std::popcount(run.stored));
        delta_bytes += sizeof(run) + (run.split ? 2 : 1) * stored * sizeof(WordBlock);
        delta_bytes += run.carry != 0 ? sizeof(Carry) : 0;
        for_each_block(deltas.moved_blocks(run), [&](std::size_t block) {
            footprint.sum_lines += sizeof(FloatBlock) / sizeof(Line);
            deltas.for_each_chunk(place.sheet, [&](std::size_t chunk) {
                std::copy_n(deltas.order.in_block(chunk, block), block_vertices,
                            std::back_inserter(footprint.vertices));
            });
        });
    }
    footprint.delta_lines = delta_bytes / sizeof(Line);
    std::ranges::sort(footprint.vertices);
    footprint.vertices.erase(std::unique(footprint.vertices.begin(), footprint.vertices.end()),
                             footprint.vertices.end());
    return footprint;
}

/// Reads every word. Meanwhile it fetches some of `upcoming` and drops that, as Likeness does for a crowd.
void stream(std::span<const Line> lines, Upcoming& upcoming) {
    constexpr std::size_t step = 4;
    std::array<std::uint64_t, 8> sum{};
    const auto read = [&](std::span<const Line> some) {
        for (const Line& line : some) {
            for (std::size_t i = 0; i < sum.size(); ++i) {
                sum[i] ^= line.words[i];
            }
        }
    };
    while (lines.size() >= step && upcoming.size() >= sizeof(Line)) {
        hwy::Prefetch(upcoming.data());
        upcoming = upcoming.subspan(sizeof(Line));
        read(lines.first<step>());
        lines = lines.subspan(step);
    }
    read(lines);
    benchmark::DoNotOptimize(std::accumulate(sum.begin(), sum.end(), std::uint64_t{0}));
}

class MemoryLimit {
public:
    explicit MemoryLimit(const MorphMesh& morph_mesh) {
        const Mesh& mesh = morph_mesh.source();
        for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            base_.push_back({mesh.positions[vertex], mesh.normals[vertex]});
        }
        std::size_t total = 0;
        std::size_t most_sums = 0;
        for (std::size_t target = 0; target < mesh.targets.size(); ++target) {
            Footprint& footprint = targets_.emplace_back(footprint_of(Access::data(morph_mesh).shape, target));
            footprint.first_line = total;
            total += footprint.delta_lines;
            most_sums = std::max(most_sums, footprint.sum_lines);
        }
        deltas_.resize(total);
        sums_.resize(most_sums);
        order_.resize(base_.size() * sizeof(std::uint32_t) / sizeof(Line));
    }

    void from_scratch(const Weights& weights, std::span<Vertex> out, Upcoming upcoming) const {
        for (std::size_t target = 0; target < weights.size(); ++target) {
            if (weights[target] != 0) {
                stream(deltas_of(target), upcoming);
            }
        }
        stream(order_, upcoming);
        const Attributes* base = base_.data();
        for (std::size_t vertex = 0; vertex < out.size(); ++vertex) {
            copy(base[vertex], out[vertex]);
        }
    }

    void drag(std::size_t target, std::span<Vertex> out) const {
        Upcoming nothing;
        stream(deltas_of(target), nothing);
        stream(std::span(sums_).first(targets_[target].sum_lines), nothing);
        const Attributes* base = base_.data();
        for (const std::uint32_t vertex : targets_[target].vertices) {
            copy(base[vertex], out[vertex]);
        }
    }

private:
    using Attributes = std::array<glm::vec3, 2>;

    static void copy(const Attributes& from, Vertex& to) {
        std::memcpy(static_cast<void*>(&to), from.data(), sizeof(from));
    }

    [[nodiscard]] std::span<const Line> deltas_of(std::size_t target) const {
        return std::span(deltas_).subspan(targets_[target].first_line, targets_[target].delta_lines);
    }

    std::vector<Attributes> base_;
    std::vector<Footprint> targets_;
    std::vector<Line> deltas_;
    std::vector<Line> sums_;
    std::vector<Line> order_;  // As large as the table that tells the blender where each vertex goes.
};

}  // namespace

Contender limit_contender(const MorphMesh& mesh) {
    const auto limit = std::make_shared<const MemoryLimit>(mesh);
    const auto from_scratch = [limit](std::span<const Weights> characters, std::span<std::vector<Vertex>> buffers) {
        for (std::size_t i = 0; i < characters.size(); ++i) {
            const bool last = i + 1 == characters.size();
            limit->from_scratch(characters[i], buffers[i],
                                last ? Upcoming() : std::as_bytes(std::span(buffers[i + 1])));
        }
    };
    const auto start_drag = [limit, count = mesh.source().targets.size()] {
        return one_by_one([limit, last = Weights(count)](const Weights& weights, std::span<Vertex> out) mutable {
            for_each_change(weights, last, [&](std::size_t target, float /*change*/) { limit->drag(target, out); });
        });
    };
    return {.name = "limit",
            .from_scratch = from_scratch,
            .start_drag = start_drag,
            .is_a_blend = false,
            .most_characters = crowd_size};
}

}  // namespace likeness::bench
