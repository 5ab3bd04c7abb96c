#pragma once

#include "core/support/name_map.hpp"
#include "core/support/text.hpp"

namespace likeness::detail {

/// SplitMix64. Each name has a stream of its own, so that locks and new sliders leave the others' draws alone.
class Dice {
public:
    /// `options` has a seed and an index.
    template <class Options>
    Dice(const Options& options, std::string_view name)
        : state_(hash_text(cat(options.seed, '/', options.index, '/', name))) {}

    /// From 0 up to 1, in 24 bits.
    float uniform() {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
        bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EB;
        return static_cast<float>((bits ^ (bits >> 31U)) >> 40U) * 0x1p-24F;
    }

    /// From -1 to 1, with a deviation of a third.
    float bell() {
        float sum = 0;
        for (int i = 0; i < 3; ++i) {
            sum += uniform();
        }
        return (sum - 1.5F) / 1.5F;
    }

    float between(float low, float high) { return std::min(low + (high - low) * uniform(), high); }

private:
    std::uint64_t state_;
};

}  // namespace likeness::detail
