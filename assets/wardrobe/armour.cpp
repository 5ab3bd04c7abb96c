#include "wardrobe/tailoring.hpp"
#include "wardrobe/wardrobe.hpp"

// A knight's plate, over mail, with a shield in the player's colours.
namespace likeness::character {
namespace {

constexpr double cuirass_waist = 104;
constexpr Vec dark_steel{0.33};

double mail_field(Vec point) {
    point = on_left(point);
    return join_at_shoulder(point, intersect(trunk_field(point, -0.6), 100 - point.y, 1),
                            sleeve_field(point, {.length = 0.5, .elbow_radius = 3.8, .end_radius = 3.3}) + 0.3);
}

/// A full chest, with a keel down its middle.
double cuirass_shell(Vec point) {
    point = on_left(point);
    const double keel = 2.2 * bell(point.y, 121, 12) * square(saturate(1 - point.x / 15)) * ramp(0, 6, point.z);
    return join_at_shoulder(point, trunk_field(point, 0.2) - keel, 20) - 0.4;
}

double cuirass_armhole(Vec point) {
    return capsule(on_left(point) * Vec(1, 1, 0), {19, 124, 0}, {19, 150, 0}, 7.5, 7.5);
}

double cuirass_field(Vec point) {
    return intersect(intersect(cuirass_shell(point), cuirass_waist - 1 - point.y, 0.6), -cuirass_armhole(point),
                     0.6);
}

/// With a rolled edge at each armhole, where the mail comes out.
Clay build_cuirass() {
    Clay rim;
    add_strap(rim, Paint::metal, cuirass_shell,
              {.path = {{11.5, 135, 5},
                        {11.5, 128, 8},
                        {12, 121, 7},
                        {14.5, 118, 0},
                        {12, 121, -7},
                        {11.5, 128, -8},
                        {11.5, 135, -6}},
               .edge = cuirass_armhole,
               .half_width = 0.9,
               .half_thickness = 0.8,
               .lift = 0.1,
               .steps = 14,
               .tint = gilt});
    Clay clay = mesh_field(Paint::metal, cuirass_field, {{-18, 100, -15}, {18, 146, 17}, 0.45}, 520);
    clay.append(rim.both_sides());
    pin_to_trunk(clay);
    return clay;
}

double fauld_form(Vec point) {
    return long_trunk_field(point, 0);
}

/// A plate whose lower edge stands out over the next.
std::vector<Vec2> lame_profile(double low, double high, double flare) {
    return {{low + 0.2, -0.4},
            {low, flare - 0.1},
            {low + 0.5, flare},
            {mix(low, high, 0.55), 0.6 * flare},
            {high, 0.1}};
}

/// A dome with a gilt rim.
void add_cop(Clay& clay, Vec centre, Vec axis, Vec radii) {
    constexpr std::size_t sides = 16;
    // Outwards and along the axis.
    constexpr auto profile = std::to_array<Vec2>({{0.5, 0},
                                                  {1.03, -0.08},
                                                  {1.06, 0.02},
                                                  {1, 0.1},
                                                  {0.98, 0.14},
                                                  {0.9, 0.44},
                                                  {0.7, 0.73},
                                                  {0.38, 0.93},
                                                  {0, 1}});
    axis = glm::normalize(axis);
    const Vec side = glm::normalize(glm::cross(axis, std::abs(axis.z) > 0.7 ? Vec(0, -1, 0) : Vec(0, 0, 1)));
    const Vec front = glm::cross(side, axis);
    for (const Vec2 step : profile) {
        for (std::size_t i = 0; i < sides; ++i) {
            const Vec out = direction_at(360 * share(i, sides), 0) * radii * step.x;
            clay.add({.position = centre + side * out.x + front * out.z + axis * (step.y * radii.y),
                      .tint = step.x >= 1   ? gilt
                              : step.y == 0 ? dark_steel
                                            : Vec(1)});
        }
    }
    clay.stitch(Paint::metal, profile.size(), sides);
}

Clay build_arm_plates() {
    const Field arm = [](Vec point) {
        return glm::distance(point, arm_axis(point.y)) - curve({{110, 4}, {124, 4.7}}, point.y);
    };
    Clay clay;
    add_cop(clay, shoulder + Vec(3, -1, 0), {0.6, 1, 0}, {7.8, 6.8, 7.9});
    add_cop(clay, shoulder + Vec(3.6, -5.6, 0), {0.3, 1, 0}, {6.5, 8, 6.5});
    add_cop(clay, elbow + Vec(1.9, 0, -1.3), {1, 0, -0.7}, {4.2, 3.4, 4.2});
    add_hoops(clay, Paint::metal, arm, {.profile = lame_profile(113, 126, 0.5), .axis = arm_axis, .sides = 12});

    return clay;
}

double hose_field(Vec point) {
    point = on_left(point);
    const double radius =
        curve({{12, 3.6}, {34, 5.1}, {46, 5}, {60, 6.1}, {72, 6.7}, {80, 7.5}, {95, 6.8}}, point.y);
    const double leg = glm::length((point - leg_centre(point.y)) / Vec(1, 1, 1.05)) - radius;
    const double seat = join(intersect(intersect(leg, point.y - 90, 4), 30 - point.y, 1),
                             ellipsoid(point, {0, 89, -0.5}, {13.6, 12, 9.6}), 3);
    return intersect(seat - 1.5 * bump(point, {6, 83, -9}, {7, 6, 6}), point.y - bottom_waist, 1);
}

/// Wide enough at the shin for a boot to fit inside.
double leg_plate_form(Vec point) {
    const Vec offset = point - leg_centre(point.y);
    const double ridge = 0.7 * saturate(1 - std::abs(offset.x) / 3) * ramp(0, 2, offset.z);
    return glm::length(offset / Vec(1, 1, 1.06)) - ridge -
           curve({{11, 4.5}, {17, 4.5}, {25, 5.3}, {34, 5.7}, {46, 5.3}, {60, 6.7}, {76, 7.9}}, point.y);
}

}  // namespace

Clay build_armour() {
    Clay clay;
    for (const double low : {76.5, 83.0, 89.5, 96.0}) {
        std::vector<Vec2> profile = lame_profile(low, low + 8, 1);
        if (low < crotch_height) {
            profile.insert(profile.begin(), {low + 12, -0.5});  // Its inside shows in a stride.
        }
        add_hoops(clay, Paint::metal, fauld_form, {.profile = std::move(profile), .sides = 24, .dip = 2});
    }
    drape_skirts(clay);
    Clay mail = mesh_field(Paint::metal, mail_field, {{-31, 94, -14}, {31, 146, 14}, 0.6}, 480);
    add_sleeve_linings(mail, Paint::metal);
    clay.append(tinted(mail, dark_steel));
    clay.append(build_cuirass());
    add_bracers(clay, Paint::metal);
    clay.append(build_arm_plates().both_sides());
    add_buckled_belt(clay, fauld_form, cuirass_waist, 1.1);
    clay.band(Paint::metal, {.centre = neck_base + Vec(0, 0.6, 0),
                             .axis = glm::normalize(Vec(0, 1, 0.3)),
                             .radii = {5.45, 5.8},
                             .half_height = 1.7,
                             .thickness = 0.9});
    add_panel(clay, Paint::top, cuirass_shell,
              {.inner = {{-5.6, 131}, {-5.6, 124.5}, {-4, 118.5}, {-0.1, 114}},
               .outer = {{5.6, 131}, {5.6, 124.5}, {4, 118.5}, {0.1, 114}},
               .lift = 0.55,
               .rows = 5,
               .columns = 4});
    add_strap(clay, Paint::metal, cuirass_shell,
              {.path = {{0, 130.5, 12}, {0, 115.5, 13}}, .half_width = 0.8, .lift = 0.5, .steps = 6, .tint = gilt});
    add_strap(clay, Paint::metal, cuirass_shell,
              {.path = {{-5.3, 125.5, 12}, {0, 125.5, 13}, {5.3, 125.5, 12}},
               .half_width = 0.8,
               .lift = 0.5,
               .steps = 6,
               .tint = gilt});
    return clay;
}

Clay build_greaves() {
    Clay clay =
        tinted(mesh_field(Paint::trousers, hose_field, {{-19, 27, -14}, {19, 100, 14}, 0.6}, 620), Vec(0.7));
    Clay leg;
    const auto add_plate = [&](std::vector<Vec2> profile) {
        add_hoops(leg, Paint::metal, leg_plate_form,
                  {.profile = std::move(profile), .axis = leg_centre, .sides = 16});
    };
    add_plate({{11, -1.5},
               {11, 0.6},
               {12.5, 0.5},
               {14, 0},
               {19, 0},
               {25, 0},
               {31, 0},
               {37, 0},
               {42.5, 0.3},
               {43, 0.2},
               {43, -1}});
    add_plate(lame_profile(52, 61, 0.6));
    add_plate(lame_profile(59, 68, 0.6));
    add_plate({{66.2, -0.4}, {66, 0.4}, {66.5, 0.5}, {70, 0.2}, {73.6, 0.2}, {74, 0.1}, {74, -0.8}});
    // They rise to the hip on the outside, and lie flat between the thighs.
    for (Vertex& vertex : leg.vertices) {
        Vec& point = vertex.position;
        const double rise = 0.55 * point.x * ramp(52, 74, point.y);
        point = {-join(-point.x, -0.9, 1), point.y + rise, point.z * (1 + 0.03 * rise * ramp(60, 74, point.y))};
    }
    add_cop(leg, leg_centre(knee_height + 0.5) + Vec(0, 0, 3.8), {0, 0, 1}, {4.9, 4, 5.6});
    clay.append(leg.both_sides());
    return clay;
}

}  // namespace likeness::character
