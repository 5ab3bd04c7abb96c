#pragma once

#include "head/head.hpp"

namespace likeness::character {

/// Hair is laid out by azimuth and elevation from here.
inline constexpr Vec scalp_centre{0, 2, -0.3};

/// The skull, a little enlarged, without the face.
[[nodiscard]] double cranium_field(Vec point);
/// The point at an azimuth, an elevation, and a lift off the cranium.
[[nodiscard]] Vec above_scalp(Vec place);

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

/// A place along a lock, and the way that it faces there.
struct Station {
    Vec centre;
    Vec up;
};

/// A lock along any curve from 0 to 1, in place of its own path.
void add_ribbon(Clay& clay, const Lock& lock, std::size_t steps, const std::function<Station(double)>& station_at);
/// A thin cap within the hairline, so that no scalp shows between locks.
void add_cap(Clay& clay, const Hairline& hairline, double thickness, Paint paint = Paint::hair);
/// In place of a cap, for part of the scalp: a sheet of azimuths, elevations and lifts off the skin.
void add_patch(Clay& clay, std::size_t rows, std::size_t columns, const std::function<Vec(Vec2)>& place_at);
void add_lock(Clay& clay, const Field& base, const Lock& lock);
/// A lock through free points, such as one of a tail, with its face turned away from `core`.
void add_strand(Clay& clay, const std::vector<Vec>& points, const std::vector<Vec>& core, const Lock& lock);

/// Draws full hair in a little where a hat's rim lies. Hair that is wider than the rim would be cut open there.
void tuck_under_hats(Clay& clay);
/// Thins locks further than every piece is thinned, and keeps their shading.
void lighten(Clay& clay, double error);

/// What the short cuts share: a cap, temples combed back, and flat locks down to the nape.
[[nodiscard]] Clay short_back_and_sides();

[[nodiscard]] Clay build_bob();
[[nodiscard]] Clay build_long_hair();
[[nodiscard]] Clay build_crop();
[[nodiscard]] Clay build_bun();
[[nodiscard]] Clay build_ponytail();
[[nodiscard]] Clay build_curls();
[[nodiscard]] Clay build_fade();
[[nodiscard]] Clay build_quiff();
[[nodiscard]] Clay build_pixie();
[[nodiscard]] Clay build_receding();
[[nodiscard]] Clay build_afro();
[[nodiscard]] Clay build_waves();
[[nodiscard]] Clay build_locs();
[[nodiscard]] Clay build_braids();
[[nodiscard]] Clay build_pigtails();

}  // namespace likeness::character
