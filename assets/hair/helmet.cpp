#include "hair/hats.hpp"

namespace likeness::character {
namespace {

constexpr HatBlock helmet_block{.tilt = 8, .rise = 0.9};
constexpr Vec brass{1, 0.72, 0.3};
constexpr double face_opening = 56;  // In degrees either side.

/// On the plate that guards the cheeks and the nape. x runs round from the left cheek, and y up from its edge.
Vec on_guard(Vec2 at, double lift) {
    const double from_cheek = std::min(at.x, 1 - at.x);
    // It is short behind the ears, and flares, so that hair hangs out from under it.
    const double depth =
        curve({{0, 8.2}, {0.036, 9.3}, {0.11, 8.8}, {0.17, 7.4}, {0.25, 3.2}, {0.34, 3.2}, {0.5, 4.2}}, from_cheek);
    const double low = 1 - at.y;
    const double flare = mix(-0.3, 1.6, ramp(0, 0.16, from_cheek)) * std::pow(low, 1.5);
    const double opening = face_opening + 7 * std::sin(low * pi) - 2 * low;
    return helmet_block.at(mix(opening, 360 - opening, at.x), {9.35 + flare + lift, 0.3 - depth * low});
}

void add_guard(Clay& clay) {
    constexpr SheetGrid grid{.rows = 5, .columns = 28};
    add_sheet(clay, Paint::metal, grid, [](Vec2 at) { return Vertex{on_guard(at, 0), Vec(0.9)}; });
    add_sheet(clay, Paint::leather, {.rows = 2, .columns = grid.columns}, [](Vec2 at) {
        return Vertex{on_guard({1 - at.x, at.y}, -0.4)};
    });
    // A rolled edge: down one cheek, round the bottom, and up the other.
    constexpr std::size_t steps = 2 * grid.rows + grid.columns;
    clay.sweep(Paint::metal, steps, 5, [&](double t) {
        const double step = t * steps;
        const double round = saturate((step - grid.rows) / grid.columns);
        const double up = saturate(1 - std::min(step, steps - step) / grid.rows);
        const Vec centre = on_guard({round, up}, -0.05);
        return Section{
            .centre = centre, .up = centre * Vec(1, 0, 1), .half_width = 0.38, .half_height = 0.38, .tint = brass};
    });
}

void add_rivets(Clay& clay) {
    constexpr std::size_t rivets = 10;
    for (std::size_t rivet = 0; rivet < rivets; ++rivet) {
        const double azimuth = 360 * share(2 * rivet + 1, 2 * rivets);
        clay.sweep(Paint::metal, 2, 6, [&](double t) {
            const double girth = 0.38 * std::sqrt(1.001 - t * t);
            return Section{.centre = helmet_block.at(azimuth, {9.5 + 0.36 * t, 0.95}),
                           .half_width = girth,
                           .half_height = girth};
        });
    }
}

}  // namespace

Clay build_helmet() {
    const std::vector<Vec2> dome{{9.25, 1.5}, {8.9, 3.8}, {7.7, 6.3}, {5.6, 8.4}, {2.9, 9.75}, {0.01, 10.3}};
    Clay clay;
    add_turning(clay, Paint::metal, helmet_block,
                {.outline = {{9.1, -0.15}, {9.55, 0}, {9.6, 0.35}, {9.55, 1.6}, {9, 2}}});
    for (Vertex& vertex : clay.vertices) {
        vertex.tint = brass;
    }
    add_turning(clay, Paint::leather, helmet_block, {.outline = {{7.1, 0.2}, {9.2, -0.1}}});
    add_sheet(clay, Paint::metal, {.rows = 8, .columns = 26, .closed = true},
              [&](Vec2 at) { return Vertex{helmet_block.at(360 * at.x, spline(dome, at.y))}; });
    // A comb from brow to nape.
    clay.sweep(Paint::metal, 18, 6, [&](double t) {
        const double height = 1 - std::abs(2 * t - 1);
        const Vec centre = helmet_block.at(t < 0.5 ? 0 : 180, spline(dome, height));
        return Section{.centre = centre,
                       .up = centre - skull_centre,
                       .half_width = 0.7,
                       .half_height = 0.35 + 0.4 * height,
                       .tint = brass};
    });
    add_guard(clay);
    add_rivets(clay);
    return clay;
}

}  // namespace likeness::character
