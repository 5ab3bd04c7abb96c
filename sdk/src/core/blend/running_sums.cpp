#include "core/blend/running_sums.hpp"

#include <algorithm>
#include <cmath>

namespace likeness::detail {
namespace {

/// The load at which a sum could leave its bias's binade.
constexpr std::int64_t capacity = std::int64_t{1} << 20U;

float units_per_scale(float bias) {
    return 0x1p31F / (bias / 3) * static_cast<float>(capacity);
}

}  // namespace

RunningSums::RunningSums(const BlockDeltas& deltas)
    : deltas_(&deltas),
      sums_(deltas.chunk_count),
      chunks_(deltas.chunk_count),
      position_units_(units_per_scale(deltas.position_bias)),
      direction_units_(units_per_scale(deltas.direction_bias)) {
    pending_.reserve(deltas.chunk_count);
}

void RunningSums::add_load(Load& load, const Run& run, float weight, int sign) const {
    const auto units = [&](float scale, float per_scale) {
        return static_cast<std::int64_t>(std::min(std::abs(weight) * scale * per_scale, float{capacity})) +
               (weight == 0 ? 0 : 1);
    };
    load.position += sign * units(run.position_scale, position_units_);
    load.direction += sign * units(run.direction_scale, direction_units_);
}

void RunningSums::resum(std::size_t chunk, const WeightChange& change) {
    sum_chunk(*deltas_, chunk, change.active, change.new_weights, sums_[chunk]);
}

void RunningSums::restart(const WeightChange& change, const ChannelOutput& output) {
    for (std::size_t chunk = 0; chunk < chunks_.size(); ++chunk) {
        chunks_[chunk] = {};
        deltas_->for_each_run(chunk, change.active, [&](std::size_t target, const Run& run) {
            add_load(chunks_[chunk].load, run, change.new_weights[target], 1);
        });
        resum(chunk, change);
        write_chunk(*deltas_, chunk, all_blocks, sums_[chunk], output);
    }
}

void RunningSums::update(const WeightChange& change, const ChannelOutput& output,
                         std::span<std::uint32_t> written) {
    const BlockDeltas& deltas = *deltas_;
    pending_.clear();
    for (const std::uint32_t target : change.changed_list) {
        for (std::uint32_t i = deltas.first_chunk[target]; i < deltas.first_chunk[target + 1]; ++i) {
            if (Chunk& chunk = chunks_[deltas.chunks[i]]; !chunk.pending) {
                chunk.pending = true;
                pending_.push_back(deltas.chunks[i]);
            }
        }
    }
    const bool fused = kernel_is_fused();
    for (const std::uint32_t index : pending_) {
        Chunk& chunk = chunks_[index];
        const auto fits = [&] { return chunk.load.position < capacity && chunk.load.direction < capacity; };
        bool exact = fused && fits();
        std::uint32_t moved = 0;
        deltas.for_each_run(index, change.changed, [&](std::size_t target, const Run& run) {
            add_load(chunk.load, run, change.old_weights[target], -1);
            add_load(chunk.load, run, change.new_weights[target], 1);
            exact = exact && fits();
            moved |= run.moved;
        });
        if (exact) {
            drag_chunk(deltas, index, change.changed, change.old_weights, change.new_weights, sums_[index]);
        } else {
            // Inexact sums depend on their order, which a change can alter for any block of the chunk.
            resum(index, change);
            moved = deltas.blocks_in(index);
        }
        write_chunk(deltas, index, moved, sums_[index], output);
        written[index] |= moved;
        chunk.pending = false;
        chunk.bounds_stale = true;
    }
}

Bounds RunningSums::bounds() {
    Bounds all;
    for (std::size_t index = 0; index < chunks_.size(); ++index) {
        if (Chunk& chunk = chunks_[index]; chunk.bounds_stale) {
            chunk.bounds = chunk_bounds(*deltas_, index, sums_[index]);
            chunk.bounds_stale = false;
        }
        all.include(chunks_[index].bounds);
    }
    return all;
}

}  // namespace likeness::detail
