#pragma once

#include "core/blend/kernel.hpp"

namespace likeness::detail {

/// What changed between two updates of a Blender.
struct WeightUpdate {
    const float* old_weights = nullptr;
    const float* new_weights = nullptr;
    const std::uint64_t* active = nullptr;  // A set of targets.
    std::span<const std::uint32_t> changed;
};

/// One channel's sums, kept from update to update.
class RunningSums {
public:
    /// `deltas` must outlive this.
    explicit RunningSums(const BlockDeltas& deltas);

    /// Sums and writes everything.
    void restart(const WeightUpdate& change, const ChannelOutput& output);
    /// Redoes what the changed targets move, and sets those blocks in `written`: a mask per chunk, in the mesh's
    /// own order of vertices.
    void update(const WeightUpdate& change, const ChannelOutput& output, std::span<std::uint32_t> written);
    [[nodiscard]] Bounds bounds();

private:
    struct Sheet {
        // Upper bounds on the sums, in whole units so that taking a term out is exact.
        std::int64_t position_load = 0;
        std::int64_t direction_load = 0;
        bool stale = false;  // A drag would not be exact, so it must be summed afresh.
    };
    struct Chunk {
        Bounds bounds;
        bool bounds_stale = true;
        std::uint32_t unwritten = 0;  // Blocks.
    };

    void add_load(Sheet& sheet, const Run& run, float weight, int sign) const;
    void drag(RunPlace place, float old_weight, float new_weight, bool many);
    [[nodiscard]] bool costs_less_afresh(const WeightUpdate& change) const;
    void sum_afresh(std::size_t sheet, const WeightUpdate& change);
    void write(std::size_t chunk, std::uint32_t blocks, const ChannelOutput& output, Bounds* bounds) const;

    const BlockDeltas* deltas_;
    std::vector<SheetSums> sums_;
    std::vector<Sheet> sheets_;
    std::vector<Chunk> chunks_;
    std::vector<std::uint32_t> stale_sheets_;
    std::vector<std::uint32_t> unwritten_chunks_;
    float position_units_;
    float direction_units_;
};

}  // namespace likeness::detail
