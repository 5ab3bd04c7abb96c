#include "body/body.hpp"
#include "head/zones.hpp"

// Each warp gives the motion of a point on the left side, for one unit of its trait.
namespace likeness::character {
namespace {

enum class Reach : std::uint8_t {
    whole,    // Everything, read at each vertex itself.
    feature,  // Everything, read at its anchor.
    surface,  // Not eyeballs, teeth, hair or glasses.
    ear,
};

struct Warp {
    Trait trait;
    Reach reach;
    Vec (*motion)(Vec point);
};

double lower_face(Vec p) {
    return ramp(-6.3, -10, p.y) * ramp(-1, 4.5, p.z);
}

double above_neck(Vec p) {
    return 1 - neck_share(p);
}

Vec widen_jaw(Vec p) {
    return x_axis * (std::tanh(p.x / 3.2) * bell(p.y, -8.6, 4.2) * ramp(-3, 5.5, p.z) *
                     (1 - 0.6 * bump(p, {0, -5.7, 9}, {3.2, 1.8, 3})));
}

Vec fatten(Vec p) {
    const Vec fullness = x_axis * (0.075 * p.x * bell(p.y, -5, 5) * ramp(-5, 0, p.z));
    const Vec cheek = Vec(0.15 * off_centre(p), -0.1, 0.35) * bump(p, {4.6, -4.2, 6.5}, {2.6, 2.6, 4});
    return fullness + cheek + Vec(0, -0.9, 0.4) * bump(p, {0, -10, 3.8}, {4, 2, 2.6});
}

Vec sag(Vec p) {
    const Vec jowl = Vec(0.35 * off_centre(p, 3), -0.6, 0.15) * bump(p, {4, -7.6, 5.8}, {1.7, 1.7, 2.8});
    const Vec hollow = Vec(-0.3 * off_centre(p), -0.15, -0.22) * bump(p, {5.3, -3.8, 6.2}, {1.7, 1.5, 2.5});
    const Vec throat = Vec(0, -0.55, 0.45) * bump(p, {0, -10.4, 3.4}, {2, 1.8, 2.2});
    return jowl + hollow + throat;
}

/// Folds are a groove with a swelling beside it.
Vec wrinkle(Vec p) {
    const double beside_nose = 0.2 * crease(p, {1.5, -2.4, 8.8}, {4.4, -6.6, 7}, 0.6) -
                               0.3 * crease(p, {0.9, -2.5, 9}, {3.9, -7, 7.4}, 0.32);
    const double below_mouth = -0.16 * crease(p, {2.4, -5.4, 8}, {3, -9.2, 7}, 0.3);
    const double round_eye = glm::length((Vec2(p) - Vec2(3.45, 0)) / Vec2(1.25, 1));
    const double eye_bag =
        (0.12 * bell(round_eye, 1.55, 0.28) - 0.11 * bell(round_eye, 2.08, 0.25)) * ramp(-0.7, -1.5, p.y);
    const double brow_line = p.y + 0.02 * square(p.x) + 0.12 * bell(p.x, 0, 1.2);
    const double forehead = -0.085 * (bell(brow_line, 4.35, 0.26) + bell(brow_line, 5.3, 0.26)) * ramp(5, 2.5, p.x);
    const double frown_line = -0.09 * crease(p, {0.5, 1.2, 8.6}, {0.65, 3.8, 8.6}, 0.2);
    return z_axis * ((beside_nose + below_mouth + eye_bag + forehead + frown_line) * ramp(4, 6, p.z));
}

constexpr auto warps = std::to_array<Warp>({
    {Trait::head_size, Reach::whole, [](Vec p) { return (p - Vec(0, -8, 0)) * above_neck(p); }},
    {Trait::head_width, Reach::whole,
     [](Vec p) { return x_axis * (p.x * mix(0.5, 1, ramp(2, 7, p.x)) * above_neck(p)); }},
    {Trait::face_length, Reach::whole,
     [](Vec p) { return y_axis * (ramp(-10.5, 2, p.y) * above_neck(p) - 0.35 * lower_face(p)); }},
    {Trait::crown, Reach::whole, [](Vec p) { return y_axis * ramp(1.5, 11, p.y); }},
    {Trait::forehead, Reach::whole, [](Vec p) { return z_axis * (ramp(1.5, 8, p.y) * ramp(-2, 6, p.z)); }},
    {Trait::temples, Reach::whole, [](Vec p) { return x_axis * (off_centre(p, 8) * bell(p.y, 4.5, 4)); }},
    {Trait::profile, Reach::feature,
     [](Vec p) {
         return z_axis * ((bell(p.y, -3.4, 3.6) - 0.6 * lower_face(p)) * bell(p.x, 0, 4) * ramp(1, 6, p.z));
     }},
    {Trait::brow_ridge, Reach::feature,
     [](Vec p) { return z_axis * (bell(p.y, 2.7, 1.4) * ramp(6.8, 3, p.x) * ramp(3, 6, p.z)); }},
    {Trait::eye_size, Reach::feature, [](Vec p) { return (p - eye_front) * near_eye(p); }},
    {Trait::eye_length, Reach::feature,
     [](Vec p) { return Vec(1, 0, -0.3) * ((p.x - eye_front.x) * near_eye(p)); }},
    {Trait::eye_spacing, Reach::feature,
     [](Vec p) { return Vec(1, 0, -0.3) * (near_eye(p) * off_centre(p, 2.2)); }},
    {Trait::eye_tilt, Reach::feature, [](Vec p) { return Vec(-p.y, p.x - eye_front.x, 0) * near_eye(p); }},
    {Trait::eye_height, Reach::feature,
     [](Vec p) { return y_axis * (ramp(-3.6, -1, p.y) * ramp(7, 3.2, p.y) * ramp(0, 4.5, p.z)); }},
    {Trait::eye_depth, Reach::feature, [](Vec p) { return z_axis * near_eye(p); }},
    {Trait::nose_size, Reach::feature, [](Vec p) { return (p - Vec(0, -2.9, 8.2)) * near_nose(p); }},
    {Trait::nose_width, Reach::feature,
     [](Vec p) {
         return x_axis * (p.x * bump(p, {0, -3.3, 9.3}, {2.2, 1.5, 2.2}));
     }},
    {Trait::nose_length, Reach::feature,
     [](Vec p) {
         return Vec(0, -0.42, 0.65) * (bump(p, {0, -2.5, 10.1}, {1.9, 2.4, 2}) * ramp(-5.2, -3.8, p.y));
     }},
    {Trait::nose_bridge, Reach::feature,
     [](Vec p) {
         return z_axis * bump(p, {0, -0.3, 9}, {0.9, 1.9, 1.7});
     }},
    {Trait::nose_tip, Reach::surface,
     [](Vec p) {
         return y_axis * bump(p, {0, -3.1, 10.6}, {1.2, 1.3, 1.2});
     }},
    {Trait::nose_curve, Reach::feature,
     [](Vec p) {
         return Vec(0, 0.35, 1) * bump(p, {0, -1.5, 9.6}, {0.85, 1, 1.4});
     }},
    {Trait::nose_point, Reach::surface,
     [](Vec p) {
         return Vec(-p.x, -0.7 * (p.y + 3), 0.55) * bump(p, {0, -3, 10.5}, {1.1, 1.1, 1.1});
     }},
    {Trait::nose_height, Reach::feature, [](Vec p) { return y_axis * near_nose(p); }},
    {Trait::cheeks, Reach::feature,
     [](Vec p) {
         return Vec(0.8 * off_centre(p, 4), 0, 0.6) * bump(p, {5, -4.8, 6.2}, {2.3, 2, 3});
     }},
    {Trait::cheekbones, Reach::feature,
     [](Vec p) {
         return Vec(off_centre(p, 4), 0.15, 0.45) * bump(p, {6.2, -2.4, 5.6}, {2.2, 1.6, 3});
     }},
    {Trait::face_fat, Reach::feature, fatten},
    {Trait::mouth_width, Reach::feature, stretch_mouth},
    {Trait::mouth_height, Reach::feature, [](Vec p) { return y_axis * near_mouth(p); }},
    {Trait::mouth_depth, Reach::feature, [](Vec p) { return z_axis * near_mouth(p); }},
    {Trait::mouth_corners, Reach::surface, lift_corners},
    {Trait::jaw_width, Reach::feature, widen_jaw},
    {Trait::jaw_angle, Reach::feature,
     [](Vec p) {
         return Vec(0.45, -1, 0) * (off_centre(p, 4.5) * bump(p, {5, -7.6, 3.4}, {2.6, 2.4, 3}));
     }},
    {Trait::chin_length, Reach::feature, [](Vec p) { return Vec(0, -1, 0.2) * lower_face(p); }},
    {Trait::chin_width, Reach::feature,
     [](Vec p) { return Vec(p.x, -0.16 * square(p.x), 0.1 * square(p.x)) * bump(p, {0, -9.4, 7.2}, {3, 1.8, 3}); }},
    {Trait::chin_depth, Reach::feature, [](Vec p) { return z_axis * bump(p, {0, -9.2, 7.6}, {2.8, 1.9, 3.4}); }},
    {Trait::ear_size, Reach::ear, [](Vec p) { return p - ear_root; }},
    {Trait::ear_angle, Reach::ear, [](Vec p) { return Vec(ear_root.z - p.z, 0, p.x - ear_root.x); }},
    {Trait::ear_tip, Reach::ear,
     [](Vec p) { return Vec(0.35, 1, -0.55) * bump(p, {8.4, 1, -0.9}, {1.5, 1, 0.9}); }},
    {Trait::sag, Reach::surface, sag},
    {Trait::lines, Reach::surface, wrinkle},
    {Trait::eye_bags, Reach::surface, [](Vec p) { return Vec(0, -0.2, 1) * (bump(p, {3.5, -1.85, 7.6}, {1.5, 0.5, 2}) - 0.7 * bump(p, {3.2, -2.7, 7.9}, {1.6, 0.4, 2})); }},
    {Trait::nose_wings, Reach::surface, [](Vec p) { return Vec(off_centre(p, 1), 0.25, 0.1) * bump(p, {1.3, -3.2, 9.1}, {0.7, 0.7, 0.9}); }},
    {Trait::chin_cleft, Reach::surface, [](Vec p) { return -z_axis * bump(p, {0, -9.1, 8}, {0.35, 1, 2}); }},
    {Trait::double_chin, Reach::feature, [](Vec p) { return Vec(0.08 * p.x, -0.8, 0.75) * bump(p, {0, -10.6, 3.6}, {3.6, 1.7, 2.3}); }},
    {Trait::neck, Reach::surface,
     [](Vec p) { return Vec(p.x, 0, p.z + 1.8) * (ramp(-5.5, -11.5, p.y) * ramp(7, 1.5, p.z)); }},
    {Trait::neck_length, Reach::whole, [](Vec p) { return y_axis * above_neck(p); }},
});

}  // namespace

Vec place_on_head(const Vertex& vertex, Layer layer, const Traits& traits) {
    Vec result = vertex.position + express(vertex, layer, traits);
    for (const auto& [trait, reach, motion] : warps) {
        if (traits[trait] == 0 || (reach == Reach::ear && layer != Layer::ear) ||
            (reach == Reach::surface && layer != Layer::skin)) {
            continue;
        }
        const Vec point = reach == Reach::whole ? vertex.position : vertex.anchor.value_or(vertex.position);
        const Vec moved = trait == Trait::neck_length && layer != Layer::skin ? y_axis : motion(on_left(point));
        result += (point.x < 0 ? mirrored(moved) : moved) * traits[trait];
    }
    const double on_neck = layer == Layer::skin ? ramp(0.2, 1, neck_share(vertex.position)) : 0;
    return carry_head(result * head_unit + head_origin, on_neck, traits);
}

}  // namespace likeness::character
