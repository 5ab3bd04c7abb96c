#include "head/zones.hpp"

#include <glm/gtc/quaternion.hpp>

// Each motion is of a point on the left side, for one unit of its trait.
namespace likeness::character {
namespace {

struct Pull {
    Trait trait;
    Vec (*motion)(Vec point);
};

Vec smile(Vec p) {
    const Vec corner = Vec(0.62 * off_centre(p, 2.2), 0.68 * off_centre(p, 2.9), -0.28 * off_centre(p)) *
                       bump(p, {2.6, -5.4, 8}, {2.2, 1.8, 3});
    return corner + Vec(0.2 * off_centre(p), 0.28, 0.36) * bump(p, {4, -3.2, 7.6}, {1.9, 1.5, 3});
}

double near_corner(Vec p) {
    return off_centre(p, 2.2) * bump(p, {2.5, -5.5, 8}, {1.5, 1.4, 3});
}

double on_lips(Vec p) {
    return bump(p, {0, mouth_level, 9}, {2.6, 1.4, 3});
}

constexpr auto face_pulls = std::to_array<Pull>({
    {Trait::smile, smile},
    {Trait::frown,
     [](Vec p) {
         return -lift_corners(p) + Vec(0, 0.2, 0.15) * bump(p, {0, -7.2, 8.6}, {1.8, 1.2, 2});
     }},
    {Trait::pucker, [](Vec p) { return z_axis * (0.55 * on_lips(p)) - stretch_mouth(p) * 0.55; }},
    {Trait::stretch, stretch_mouth},
    {Trait::corner_down, [](Vec p) { return Vec(0.75, -0.5, -0.35) * near_corner(p); }},
    {Trait::dimple,
     [](Vec p) {
         return Vec(0.4, 0.08, -0.55) * near_corner(p) -
                Vec(0.1, 0, 0.3) * bump(p, {3.5, -5.3, 7.6}, {0.45, 0.7, 2});
     }},
    {Trait::chin_up,
     [](Vec p) {
         return Vec(0, 0.42, 0.4) * bump(p, {0, -7, 8.7}, {2.1, 1.6, 2.5});
     }},
    {Trait::lip_up,
     [](Vec p) {
         return Vec(0, 0.34, 0.3) * bump(p, {0, -5.2, 9}, {2.1, 0.95, 2.5});
     }},
    {Trait::puff,
     [](Vec p) {
         return Vec(0.95 * off_centre(p, 3), -0.05, 0.8) * bump(p, {4.2, -5.6, 6.8}, {2, 2, 2.8}) +
                z_axis * (0.22 * on_lips(p));
     }},
    {Trait::cheek_up,
     [](Vec p) {
         return Vec(0.12 * off_centre(p), 0.5, 0.3) *
                (bump(p, {4.1, -3, 7.6}, {1.9, 1.35, 3}) * ramp(-0.9, -2.2, p.y));
     }},
    {Trait::sneer,
     [](Vec p) {
         return Vec(0.12 * off_centre(p), 0.55, 0.1) * bump(p, {1.4, -3.5, 9}, {1.15, 1.4, 2}) -
                z_axis * (0.12 * crease(p, {0.4, -0.6, 9}, {1.9, -3, 8.6}, 0.25));
     }},
});

Vec turn_jaw(const Vertex& vertex, double degrees) {
    const Vec from_hinge = vertex.position - Vec(0, -2.5, 0);
    return glm::angleAxis(degrees * degree, x_axis) * from_hinge - from_hinge;
}

}  // namespace

Vec express(const Vertex& vertex, Layer layer, const Traits& traits) {
    Vec moved = Vec(traits[Trait::jaw_across], 0, traits[Trait::jaw_forward]) * vertex.jaw;
    if (traits[Trait::jaw_open] != 0 || traits[Trait::lips_sealed] != 0) {
        // Sealed lips meet part of the way down, as they stretch over an open jaw.
        constexpr double meeting = 0.38;
        moved += turn_jaw(vertex, traits[Trait::jaw_open]) * vertex.jaw +
                 turn_jaw(vertex, traits[Trait::lips_sealed]) * ((meeting - vertex.jaw) * vertex.lip);
    }
    const Vec point = vertex.anchor.value_or(vertex.position);
    if (layer == Layer::skin) {
        for (const auto& [trait, motion] : face_pulls) {
            if (traits[trait] != 0) {
                const Vec pull = motion(on_left(point)) * traits[trait];
                moved += point.x < 0 ? mirrored(pull) : pull;
            }
        }
        // The lips slide round the teeth.
        if (const double across = traits[Trait::mouth_across]; across != 0) {
            moved += Vec(across, 0.1 * across * point.x, -0.17 * across * point.x) * near_mouth(point);
        }
    }
    if (traits[Trait::nose_across] != 0 && layer == Layer::skin) {
        moved.x += traits[Trait::nose_across] * near_nose(point);
    }
    return moved;
}

}  // namespace likeness::character
