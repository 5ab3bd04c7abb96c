#include "unwrap.hpp"

#include "body/body.hpp"

namespace likeness::character {
namespace {

constexpr double body_top = 0.6;      // In the skin's image.
constexpr double shoulder_seam = -1;  // Its Z.
constexpr double armpit_height = 119;

using Projection = std::function<Vec2(Vec)>;

/// From -1 to 1 round an axis, and on past those where `nearby` is, so that a triangle does not span the seam.
double turn_of(Vec offset, Vec nearby) {
    const double middle = std::atan2(nearby.x, nearby.z);
    return (middle + std::clamp(std::remainder(std::atan2(offset.x, offset.z) - middle, 2 * pi), -0.6, 0.6)) / pi;
}

double row_at(double height) {
    return (147.5 - height) / cloth_span.y;
}

Projection round_head(Vec middle) {
    return [middle](Vec point) {
        const double turn = turn_of(point, middle);
        const double elevation = std::atan2(point.y, std::hypot(point.x, point.z)) / degree;
        return Vec2(0.5 + 0.455 * mix(turn, std::sin(turn * pi / 2), 0.65),
                    curve({{-90, 0.59}, {-55, 0.51}, {35, 0.12}, {90, 0.01}}, elevation));
    };
}

/// A tube round `axis`, in the columns about `centre`. Its seam is where `turned` points backwards.
Projection round_limb(Vec middle, Vec (*axis)(double), double centre, double half_width, Vec (*turned)(Vec)) {
    return [=](Vec point) {
        const Vec offset = on_left(point) - axis(point.y);
        // The top of a shoulder is flat, and would have no room otherwise.
        const double cap = std::max(0.0, 5.5 - glm::length(offset)) * ramp(130, 136, point.y);
        return Vec2(centre + half_width * turn_of(turned(offset), turned(on_left(middle) - axis(middle.y))) *
                                 (middle.x < 0 ? -1 : 1),
                    row_at(point.y + cap));
    };
}

Projection on_figure(Vec middle, Vec normal, bool drapes) {
    const bool left = middle.x >= 0;
    const auto inner_seam = [](Vec offset) { return Vec(-offset.z, 0, offset.x); };
    if (arm_share(middle) > 0.5 && middle.y < wrist.y - 1.5) {
        const bool back =
            (in_hand(on_left(middle) + (left ? normal : mirrored(normal))) - in_hand(on_left(middle))).x > 0;
        return [=](Vec point) {
            const Vec local = in_hand(on_left(point));
            return Vec2(left ? 0.425 : 0.555, back ? 0.45 : 0.6) +
                   Vec2(local.z, local.y) / cloth_span * Vec2(1.5, 1.1);
        };
    }
    if (arm_share(middle) > 0.5) {
        return round_limb(middle, arm_axis, left ? 0.43 : 0.56, 0.053, inner_seam);
    }
    if (middle.y < crotch_height + 2 && !drapes) {
        return round_limb(middle, leg_centre, left ? 0.72 : 0.905, 0.077, inner_seam);
    }
    return [middle](Vec point) {
        constexpr double half_width = 0.165;
        const double over_shoulder = std::max(0.0, 7 - std::abs(point.z + 1)) * ramp(128, 140, point.y) * 0.6;
        // Above the armpits the front and back lie flat, or a pattern would run together at the neck.
        const double across = point.x / (half_width * cloth_span.x);
        const double flat = middle.z > shoulder_seam ? across : (middle.x < 0 ? -1 : 1) - across;
        const double turn = turn_of(point * Vec(1, 1, 1.3), middle * Vec(1, 1, 1.3));
        return Vec2(0.185 + half_width * mix(turn, flat, ramp(armpit_height, 134, point.y)),
                    row_at(point.y + over_shoulder));
    };
}

/// Flat, with the side that faces `axis` apart from the other.
Projection on_ear(Vec middle, Vec normal) {
    const bool front = glm::dot(middle.x < 0 ? mirrored(normal) : normal, Vec(0.8, 0, 0.6)) > 0;
    return [=](Vec point) {
        const Vec offset = on_left(point) - ear_root;
        return Vec2((middle.x < 0 ? 0.82 : 0.64) + (front ? 0.015 : 0.1), 0.22) +
               Vec2(0.6 * offset.x - 0.8 * offset.z, -offset.y) * Vec2(0.01, 0.03);
    };
}

}  // namespace

void cut_seams(Clay& clay) {
    if (clay.triangles.contains(Paint::top)) {
        clay.cut(
            Paint::top, [](Vec point) { return std::abs(point.x) - arm_edge(point.y); },
            [](Vec point) { return point.y - armpit_height; });
        clay.cut(
            Paint::top, [](Vec point) { return point.z - shoulder_seam; },
            [](Vec point) { return std::min(point.y - 130, arm_edge(point.y) - std::abs(point.x)); });
    }
}

std::array<Vec2, 3> unwrap(const std::array<Vertex, 3>& corners, Layer layer, Paint paint) {
    const Vec middle = (corners[0].position + corners[1].position + corners[2].position) / 3.0;
    const Vec normal =
        glm::cross(corners[1].position - corners[0].position, corners[2].position - corners[0].position);
    const bool with_body = layer == Layer::figure || layer == Layer::ear;
    const Projection projection = layer == Layer::figure ? on_figure(middle, normal, corners[0].drape > 0)
                                  : layer == Layer::ear  ? on_ear(middle, normal)
                                                         : round_head(middle);
    std::array<Vec2, 3> uvs{};
    for (std::size_t i = 0; i < uvs.size(); ++i) {
        uvs[i] = glm::clamp(corners[i].uv ? *corners[i].uv : projection(corners[i].position), 0.0, 1.0);
        uvs[i].y = with_body && paint == Paint::skin ? mix(body_top, 1, uvs[i].y) : uvs[i].y;
    }
    return uvs;
}

}  // namespace likeness::character
