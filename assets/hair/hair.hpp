#pragma once

#include "head/head.hpp"

namespace likeness::character {

/// Hair is laid out by azimuth and elevation from here.
inline constexpr Vec scalp_centre{0, 2, -0.3};

/// The skull, a little enlarged, without the face.
[[nodiscard]] double cranium_field(Vec point);

struct Hairline {
    double forehead = 33;  // Elevations, in degrees.
    double sideburn = -8;

    [[nodiscard]] double elevation(double azimuth) const;
};

/// One lock: a grooved, tapering ribbon lying on a field.
struct Lock {
    std::vector<Vec> path;  // Azimuth, elevation, and lift off the field.
    double half_width = 2;
    double half_thickness = 0.8;
    double root = 0.45;  // Its width there, as a share.
    double tip = 0.45;   // The share of its length that tapers.
};

/// A thin cap within the hairline, so that no scalp shows between locks.
void add_cap(Clay& clay, const Hairline& hairline, double thickness, Paint paint = Paint::hair);
void add_lock(Clay& clay, const Field& base, const Lock& lock);
/// A lock through free points, such as one of a tail, with its face turned away from `core`.
void add_strand(Clay& clay, const std::vector<Vec>& points, const std::vector<Vec>& core, const Lock& lock);

[[nodiscard]] Clay build_bob();
[[nodiscard]] Clay build_long_hair();
[[nodiscard]] Clay build_crop();
[[nodiscard]] Clay build_bun();
[[nodiscard]] Clay build_ponytail();
[[nodiscard]] Clay build_curls();

}  // namespace likeness::character
