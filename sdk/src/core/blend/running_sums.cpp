#include "core/blend/running_sums.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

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
      sums_(deltas.sheet_count()),
      sheets_(deltas.sheet_count()),
      chunks_(deltas.chunk_count),
      position_units_(units_per_scale(deltas.position_bias)),
      direction_units_(units_per_scale(deltas.direction_bias)) {
    // An update lists each sheet and chunk at most once, so it never allocates.
    stale_sheets_.reserve(sheets_.size());
    unwritten_chunks_.reserve(chunks_.size());
}

/// Rounds up, so that the load stays a bound. The same weight always gives the same units, to add or to take out.
void RunningSums::add_load(Sheet& sheet, const Run& run, float weight, int sign) const {
    const auto units = [&](float scale, float per_scale) {
        return static_cast<std::int64_t>(std::min(std::abs(weight) * scale * per_scale, float{capacity})) +
               (weight == 0 ? 0 : 1);
    };
    sheet.position_load += sign * units(run.position_scale, position_units_);
    sheet.direction_load += sign * units(run.direction_scale, direction_units_);
    assert(sheet.position_load >= 0 && sheet.direction_load >= 0);
}

void RunningSums::sum_afresh(std::size_t sheet, const WeightUpdate& change) {
    Upcoming nothing;
    sum_sheet(*deltas_, sheet, change.active, change.new_weights, nothing, sums_[sheet]);
    sheets_[sheet].stale = false;
}

void RunningSums::write(std::size_t chunk, std::uint32_t blocks, const ChannelOutput& output,
                        Bounds* bounds) const {
    const BlockDeltas& deltas = *deltas_;
    write_chunk(deltas, chunk, blocks, sums_[chunk],
                deltas.is_paired(chunk) ? &sums_[deltas.shared_sheet(chunk)] : nullptr, output, bounds);
}

void RunningSums::restart(const WeightUpdate& change, const ChannelOutput& output) {
    for (std::size_t sheet = 0; sheet < sheets_.size(); ++sheet) {
        sheets_[sheet] = {};
        deltas_->for_each_run(sheet, change.active, [&](std::size_t target, const Run& run) {
            add_load(sheets_[sheet], run, change.new_weights[target], 1);
        });
        sum_afresh(sheet, change);
    }
    for (std::size_t chunk = 0; chunk < chunks_.size(); ++chunk) {
        chunks_[chunk] = {};
        write(chunk, all_blocks, output, nullptr);
    }
}

/// Swaps the run's term if the sums are on their grid both before and after. Otherwise the sheet waits to be summed
/// afresh, once, when every change is in.
void RunningSums::drag(RunPlace place, float old_weight, float new_weight, bool many) {
    const Run& run = deltas_->runs[place.run];
    Sheet& sheet = sheets_[place.sheet];
    const auto fits = [&] { return sheet.position_load < capacity && sheet.direction_load < capacity; };
    // A drag reads and writes the sums for each run, so for many runs it is quicker to start again.
    const bool was_exact = !sheet.stale && fits() && !many;
    add_load(sheet, run, old_weight, -1);
    add_load(sheet, run, new_weight, 1);
    if (was_exact && fits()) {
        drag_run(*deltas_, run, old_weight, new_weight, sums_[place.sheet]);
    } else if (!sheet.stale) {
        sheet.stale = true;
        stale_sheets_.push_back(place.sheet);
    }
    deltas_->for_each_chunk(place.sheet, [&](std::size_t chunk) {
        if (chunks_[chunk].unwritten == 0) {
            unwritten_chunks_.push_back(static_cast<std::uint32_t>(chunk));
        }
        chunks_[chunk].unwritten |= deltas_->moved_blocks(run);
    });
}

bool RunningSums::costs_less_afresh(const WeightUpdate& change) const {
    constexpr std::size_t drag_cost = 2;  // For each block, against a sum afresh.
    std::size_t dragged = 0;
    for (const std::uint32_t target : change.changed) {
        dragged += deltas_->block_counts[target];
    }
    std::size_t active = 0;
    for (std::size_t target = 0; target < deltas_->block_counts.size(); ++target) {
        active += change.new_weights[target] != 0 ? deltas_->block_counts[target] : 0;
    }
    return dragged * drag_cost > active;
}

void RunningSums::update(const WeightUpdate& change, const ChannelOutput& output,
                         std::span<std::uint32_t> written) {
    assert(written.size() == chunks_.size());
    assert(stale_sheets_.empty() && unwritten_chunks_.empty());
    const bool many = change.changed.size() > 4 && costs_less_afresh(change);
    for (const std::uint32_t target : change.changed) {
        for (const RunPlace place : deltas_->places.of(target)) {
            drag(place, change.old_weights[target], change.new_weights[target], many);
        }
        for (const Patch patch : deltas_->patches.of(target)) {
            written[patch.chunk] |= patch.blocks;
        }
    }
    // A block that no changed target moves gets the same terms in the same order, so it needs no writing.
    for (const std::uint32_t sheet : stale_sheets_) {
        sum_afresh(sheet, change);
    }
    for (const std::uint32_t chunk : unwritten_chunks_) {
        write(chunk, std::exchange(chunks_[chunk].unwritten, 0), output, nullptr);
        chunks_[chunk].bounds_stale = true;
    }
    stale_sheets_.clear();
    unwritten_chunks_.clear();
}

/// Each chunk keeps its bounds until a drag moves it. They are found by a write with no output.
Bounds RunningSums::bounds() {
    Bounds all;
    for (std::size_t index = 0; index < chunks_.size(); ++index) {
        Chunk& chunk = chunks_[index];
        if (chunk.bounds_stale) {
            chunk.bounds_stale = false;
            chunk.bounds = {};
            write(index, all_blocks, {.normalize = false}, &chunk.bounds);
        }
        all.include(chunk.bounds);
    }
    return all;
}

}  // namespace likeness::detail
