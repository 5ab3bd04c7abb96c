#pragma once

#include "body/body.hpp"

// Shapes and trimmings that garments share. Limbs are the left ones.
namespace likeness::character {

inline constexpr Vec gilt{1, 0.66, 0.2};  // A tint that turns Paint::metal to brass.
/// A top reaches at least this low, and a bottom up to the next, so that any two overlap.
inline constexpr double top_hem = 90.5;
inline constexpr double bottom_waist = 96;

struct Sleeve {
    double length = 0.85;  // As a share of the forearm.
    double elbow_radius = 4.4;
    double end_radius = 3.8;
    double rounding = 0.8;
};

/// A raised piece of cloth between two edges, each from the top down. `outer` is the one at greater X.
struct Panel {
    std::vector<Vec2> inner;
    std::vector<Vec2> outer;
    double lift = 0.45;
    double side = 1;  // -1 on the back.
    std::size_t rows = 4;
    std::size_t columns = 2;
    Vec tint{1};
};

/// A strap, cord or binding. Its path need only be near the cloth.
struct Strap {
    std::vector<Vec> path;
    Field edge;  // If it binds a cut, the field of what was cut away.
    double half_width = 0.6;
    double half_thickness = 0.4;
    double lift = 0;
    std::size_t steps = 16;
    Vec tint{1};
};

/// A belt or a plate round the trunk or a limb.
struct Hoops {
    std::vector<Vec2> profile;  // Heights, from the bottom up, and how far each stands off the cloth.
    Vec (*axis)(double) = [](double height) { return Vec(0, height, 0); };
    std::size_t sides = 28;
    double dip = 0;  // How far it points downwards, in front and behind.
    Vec tint{1};
};

/// Joins a sleeve to a trunk, slopes the shoulders, and leaves room for the neck.
[[nodiscard]] double join_at_shoulder(Vec point, double trunk, double sleeve);
/// A skirt without end, from the waist down. With no ease it fits under every top.
[[nodiscard]] double flare_field(Vec point, double ease);
/// The trunk, flaring below the waist to clear every bottom.
[[nodiscard]] double long_trunk_field(Vec point, double ease);
/// From the elbow at 0 to the wrist at 1.
[[nodiscard]] Vec on_forearm(double along);
[[nodiscard]] Vec up_forearm();
[[nodiscard]] double sleeve_field(Vec point, const Sleeve& sleeve);
/// How far loose cloth stands off the trunk.
[[nodiscard]] double trunk_folds(Vec point);
[[nodiscard]] double path_distance(Vec point, std::span<const Vec> path);
/// The point of a field's surface that is seen at a place from the front, or with `side` at -1 from behind.
[[nodiscard]] Vec on_cloth(const Field& field, Vec2 place, double side = 1);
[[nodiscard]] Clay tinted(Clay clay, Vec tint);
/// Keeps what has no sleeves on the trunk, below the shoulders, when an arm is raised.
void pin_to_trunk(Clay& clay);
/// Lets all that is below the waist, but for the sleeves, hang between the legs.
void drape_skirts(Clay& clay);

/// The left half of a shirt collar: a fold of cloth that opens to a point in front.
[[nodiscard]] Clay build_collar(Paint paint);
// These two stop just short of the skin: where cloth dips beneath it, the skin beside is hidden too.
void add_neckband(Clay& clay, Paint paint);
void add_bracers(Clay& clay, Paint paint);

/// Sleeve and trunk are one solid at the armpit, so without these the skin there finds no cloth over it, is not
/// hidden, and shows when the arm is raised.
void add_sleeve_linings(Clay& clay, Paint paint, double top_radius = 4.15);
/// Lays a line of stitching on a field, as seen from the front, or with `side` at -1 from behind.
void add_seam(Clay& clay, Paint paint, const Field& field, const std::vector<Vec2>& line, double side);
void add_panel(Clay& clay, Paint paint, const Field& field, const Panel& panel);
void add_strap(Clay& clay, Paint paint, const Field& field, const Strap& strap);
/// It faces forwards.
void add_button(Clay& clay, Paint paint, Vec centre, double radius, Vec tint = Vec(1));
void add_hoops(Clay& clay, Paint paint, const Field& field, const Hoops& hoops);
[[nodiscard]] std::vector<Vec2> belt_profile(double height, double half_height, double thickness);
void add_buckled_belt(Clay& clay, const Field& trunk, double height, double thickness);

}  // namespace likeness::character
