#include "head/head.hpp"

#include <glm/gtc/quaternion.hpp>

namespace likeness::character {
namespace {

constexpr Vec2 iris_place{3.33, 0.08};
constexpr double iris_radius = 1.13;
constexpr std::size_t eye_sides = 28;

struct EyeRing {
    double radius;  // In iris radii.
    double top;     // Its shade there, and at the bottom, where light gathers.
    double bottom;
    Paint paint;  // Out to the next ring.
};

constexpr auto eye_rings = std::to_array<EyeRing>({
    {0.001, 0.6, 0.6, Paint::iris},
    {0.55, 0.3, 0.9, Paint::iris},
    {0.8, 0.26, 1, Paint::iris},
    {0.98, 0.08, 0.1, Paint::eyeball},
    {1.03, 0.72, 1, Paint::eyeball},
    {1.45, 0.7, 0.98, Paint::eyeball},
    {1.9, 0.7, 0.95, Paint::eyeball},
    {2.15, 0.7, 0.9, Paint::eyeball},
    {2.35, 0.7, 0.9, Paint::eyeball},
    {2.46, 0.7, 0.9, Paint::eyeball},
});

/// As a left eye; `side` says which way gaze turns it, and where its glint lies.
Clay build_eye(const Traits& traits, double side) {
    const glm::dquat gaze(Vec(-traits[Trait::gaze_up], traits[Trait::gaze_across] * side, 0) * degree);
    const Vec forward = glm::normalize(on_eyeball(iris_place) - eye_centre);
    const Vec across = glm::normalize(glm::cross({0, 1, 0}, forward));
    Clay clay;
    for (std::size_t ring = 0; ring < eye_rings.size(); ++ring) {
        const EyeRing& recipe = eye_rings[ring];
        const double radius =
            recipe.radius * iris_radius * (1 + traits[Trait::iris] * ramp(1.9, 1.03, recipe.radius));
        for (std::size_t i = 0; i < eye_sides; ++i) {
            // Clockwise, since the rings run outwards from the front.
            const double angle = -2 * pi * share(i, eye_sides);
            const Vec offset = (across * std::cos(angle) + glm::cross(forward, across) * std::sin(angle)) * radius +
                               forward * std::sqrt(square(eye_radius) - square(radius));
            const double low = 0.5 - 0.5 * std::sin(angle);
            clay.add({.position = eye_centre + gaze * offset,
                      .tint = Vec(
                          mix(recipe.top, recipe.bottom, recipe.paint == Paint::iris ? low * low : std::sqrt(low))),
                      .uv = 0.5 + Vec2(std::cos(angle), -std::sin(angle)) * (recipe.radius * iris_in_image)});
        }
        if (ring > 0) {
            clay.stitch(eye_rings[ring - 1].paint, 2, eye_sides);
        }
    }
    constexpr std::size_t glint_sides = 14;
    for (const double radius : {0.001, 0.2}) {
        for (std::size_t i = 0; i < glint_sides; ++i) {
            const double angle = -2 * pi * share(i, glint_sides);
            clay.add({on_eyeball(
                iris_place + Vec2(-0.38 * side, 0.34) + Vec2(std::cos(angle), std::sin(angle)) * radius, 0.04)});
        }
    }
    clay.stitch(Paint::glint, 2, glint_sides);
    return clay;
}

}  // namespace

Clay build_eyes(const Traits& traits) {
    Clay eyes = build_eye(traits, 1);
    eyes.append(build_eye(traits, -1).mirror_image());
    return eyes;
}

}  // namespace likeness::character
