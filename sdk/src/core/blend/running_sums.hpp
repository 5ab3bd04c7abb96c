#pragma once

#include "core/blend/kernel.hpp"

namespace likeness::detail {

/// What changed between two updates of a Blender.
struct WeightChange {
    const float* old_weights = nullptr;
    const float* new_weights = nullptr;
    const std::uint64_t* changed = nullptr;  // Sets of targets.
    const std::uint64_t* active = nullptr;
    std::span<const std::uint32_t> changed_list;
};

/// One channel's sums, kept from update to update.
class RunningSums {
public:
    /// `deltas` must outlive this.
    explicit RunningSums(const BlockDeltas& deltas);

    /// Sums and writes everything.
    void restart(const WeightChange& change, const ChannelOutput& output);
    /// Redoes what the changed targets move, and sets those blocks in `written`, a mask per chunk.
    void update(const WeightChange& change, const ChannelOutput& output, std::span<std::uint32_t> written);
    [[nodiscard]] Bounds bounds();

private:
    /// An upper bound on a chunk's sums, in whole units so that taking a term out is exact.
    struct Load {
        std::int64_t position = 0;
        std::int64_t direction = 0;
    };
    struct Chunk {
        Load load;
        Bounds bounds;
        bool bounds_stale = true;
        bool pending = false;
    };

    void add_load(Load& load, const Run& run, float weight, int sign) const;
    void resum(std::size_t chunk, const WeightChange& change);

    const BlockDeltas* deltas_;
    std::vector<ChunkSums> sums_;
    std::vector<Chunk> chunks_;
    std::vector<std::uint32_t> pending_;
    float position_units_;
    float direction_units_;
};

}  // namespace likeness::detail
