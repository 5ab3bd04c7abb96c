#include "wardrobe/wardrobe.hpp"

namespace likeness::character {
namespace {

constexpr Vec2 lens_centre{3.45, -0.05};
constexpr Vec rim_anchor{3.4, 0, 7.9};  // Each rim moves whole with this point.

struct Frame {
    Vec2 radii;
    double squareness;  // The power of the rim's superellipse.
    double wire;
};

/// The front curves back towards the temples.
Vec on_front(Vec2 place) {
    return {place, 9.75 - 0.032 * square(place.x)};
}

Clay build_glasses(const Frame& frame) {
    Clay half;
    half.sweep(Paint::frames, 28, 5, [&](double t) {
        const Vec2 round(-std::cos(2 * pi * t), std::sin(2 * pi * t));
        const double swell =
            std::pow(std::pow(std::abs(round.x), frame.squareness) + std::pow(std::abs(round.y), frame.squareness),
                     -1 / frame.squareness);
        return Section{on_front(lens_centre + round * swell * frame.radii),
                       {0, 0, 1},
                       frame.wire * (1 + 0.25 * round.y),
                       frame.wire};
    });
    for (Vertex& vertex : half.vertices) {
        vertex.anchor = rim_anchor;
    }
    // Each of these hangs from the rim at one end, and from the head at the other.
    const auto add_bar = [&](const std::vector<Vec>& path) {
        const std::size_t first = half.vertices.size();
        constexpr std::size_t steps = 9;
        constexpr std::size_t sides = 5;
        half.sweep(Paint::frames, steps, sides, [&](double t) {
            return Section{spline(path, t), {0, 1, 0}, frame.wire * 0.8, frame.wire};
        });
        for (std::size_t i = first; i < half.vertices.size(); ++i) {
            half.vertices[i].anchor = (i - first) / sides < steps / 3 ? std::optional(rim_anchor) : std::nullopt;
        }
    };
    const Vec inner = on_front(lens_centre + Vec2(-frame.radii.x + 0.04, 0.45));
    const Vec outer = on_front(lens_centre + Vec2(frame.radii.x - 0.04, 0.55));
    add_bar({inner, on_front({inner.x / 2, 0.68}), on_front({-0.02, 0.75})});
    add_bar({outer, {7, 0.6, 7.5}, {7.75, 0.75, 4.2}, {7.98, 0.9, 0.6}, {7.7, 0.1, -1.2}});
    return half.both_sides();
}

}  // namespace

Clay build_round_glasses() {
    return build_glasses({{2.4, 2.2}, 2, 0.11});
}

Clay build_square_glasses() {
    return build_glasses({{2.55, 1.85}, 3.6, 0.18});
}

}  // namespace likeness::character
