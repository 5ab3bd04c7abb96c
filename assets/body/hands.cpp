#include "body/body.hpp"

namespace likeness::character {
namespace {

constexpr double hand_scale = 1.04;

const glm::dmat3& hand_axes() {
    static const glm::dmat3 axes = [] {
        const Vec along = glm::normalize(wrist - elbow);
        const Vec thumbward = glm::normalize(Vec(-0.35, 0, 1) - along * glm::dot(Vec(-0.35, 0, 1), along));
        return glm::dmat3(glm::cross(thumbward, along), along, thumbward);
    }();
    return axes;
}

std::array<Finger, 5> lay_out_fingers() {
    constexpr std::array lengths{7.6, 8.2, 7.6, 6.2};
    std::array<Finger, 5> all{Finger{{{-0.5, 2.4, 1.5}, {-1.3, 5, 3.9}, {-1.75, 7, 4.85}, {-2, 8.7, 5.25}}}};
    for (std::size_t index = 0; index < lengths.size(); ++index) {
        const double spread = 1.5 - static_cast<double>(index);
        Finger& finger = all[index + 1];
        finger[0] = {0, 7.4 - 0.2 * square(spread), 1.72 * spread};
        finger[1] = finger[0] + Vec(0.12 * spread - 0.5, 0.46 * lengths[index], 0.4 * spread);
        finger[2] = finger[1] + Vec(0.12 * spread - 0.8, 0.27 * lengths[index], 0.16 * spread);
        finger[3] = finger[2] + Vec(0.12 * spread - 0.95, 0.19 * lengths[index], 0.08 * spread);
    }
    for (Finger& finger : all) {
        for (Vec& point : finger) {
            point = wrist + hand_axes() * point * hand_scale;
        }
    }
    return all;
}

double finger_field(Vec point, const Finger& finger, const std::array<double, 4>& radii) {
    double distance = capsule(point, finger[0], finger[1], radii[0], radii[1]);
    for (std::size_t i = 1; i < 3; ++i) {
        distance = std::min(distance, capsule(point, finger[i], finger[i + 1], radii[i], radii[i + 1]));
    }
    return distance;
}

constexpr std::array thumb_radii{1.65, 1.2, 1.05, 0.92};
constexpr std::array finger_radii{1.0, 0.9, 0.83, 0.76};

}  // namespace

Vec in_hand(Vec point) {
    return (point - wrist) * hand_axes() / hand_scale;
}

const std::array<Finger, 5>& fingers() {
    static const std::array<Finger, 5> all = lay_out_fingers();
    return all;
}

double hand_field(Vec point) {
    const Vec local = in_hand(point);
    if (const double gap = glm::distance(local, Vec(0, 6, 0)) - 12; gap > 2) {
        return gap;
    }
    const double taper = saturate((local.y + 1) / 5);
    const double palm = ellipsoid(local, {0, std::clamp(local.y, -6.0, 5.6), 0},
                                  {mix(1.9, 1.55, taper), 3.4, mix(2.1, 3.55, ramp(0, 1, taper))});
    double four = 9;
    for (const Finger& finger : std::span(fingers()).subspan(1)) {
        four = join(four, finger_field(point, finger, finger_radii), mix(1.3, 0.1, ramp(8.5, 11.5, local.y)));
    }
    return join(join(palm, four, 0.9), finger_field(point, fingers()[0], thumb_radii), 1.2);
}

Clay build_nails() {
    Clay nails;
    for (const Finger& finger : fingers()) {
        const bool thumb = &finger == fingers().data();
        const Vec along = glm::normalize(finger[3] - finger[2]);
        const Vec back = hand_axes() * (thumb ? Vec(0.6, 0, 0.8) : Vec(1, 0, 0));
        const Vec up = glm::normalize(back - along * glm::dot(back, along));
        const double radius = (thumb ? thumb_radii : finger_radii)[3];
        nails.sweep(Paint::nails, 5, 8, [&](double t) {
            const double girth = std::pow(std::sin(t * pi), 0.4) + 1e-3;
            return Section{finger[3] + along * mix(-0.75, 0.4, t) + up * (radius - 0.03 - 0.1 * t * t), up,
                           0.62 * radius * girth, 0.2 * girth, Vec(1, 0.88, 0.93)};
        });
    }
    return nails;
}

}  // namespace likeness::character
