#pragma once

#include "hair/sheet.hpp"
#include "landmarks.hpp"

// A hat stands off the skull far enough for hair to run in under it, and turns in at its edge to meet a bare head.
namespace likeness::character {

/// Places points about a skull, in a frame that is tipped back.
struct HatBlock {
    double tilt = 0;  // In degrees.
    double rise = 0;  // Above the skull's centre.

    /// `outline` is the half width of a ring and its height. Rings are longer than they are wide, as skulls are.
    [[nodiscard]] Vec at(double azimuth, Vec2 outline) const;
};

/// An outline turned all the way round. It runs upwards on its outer face.
struct Turning {
    std::vector<Vec2> outline;
    std::size_t sides = 36;
    double shade = 1;
    double rib_depth = 0;  // Of every other side.
};

void add_turning(Clay& clay, Paint paint, const HatBlock& block, const Turning& turning);

[[nodiscard]] Clay build_beanie();
[[nodiscard]] Clay build_baseball_cap();
[[nodiscard]] Clay build_sun_hat();
[[nodiscard]] Clay build_helmet();

}  // namespace likeness::character
