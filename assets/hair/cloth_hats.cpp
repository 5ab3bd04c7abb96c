#include "hair/hats.hpp"

namespace likeness::character {
namespace {

void add_pompom(Clay& clay, Vec centre) {
    constexpr std::size_t tufts = 46;
    constexpr double radius = 1.55;
    std::vector<Vec> places;
    places.reserve(tufts);
    for (std::size_t i = 0; i < tufts; ++i) {
        places.push_back(centre + radius * direction_at(137.508 * static_cast<double>(i),
                                                        std::asin(1 - share(2 * i + 1, tufts)) / degree));
    }
    const auto field = [&](Vec point) {
        double distance = glm::distance(point, centre) - radius;
        for (const Vec& place : places) {
            distance = join(distance, glm::distance(point, place) - 0.55, 0.2);
        }
        return distance;
    };
    clay.append(mesh_field(Paint::trim, field, {centre - 3.0, centre + 3.0, 0.16}, 300));
}

void add_peak(Clay& clay, const HatBlock& block) {
    constexpr double spread = 62;  // In degrees either side.
    // Out along the underside, round the edge, and back along the top: shares of its length, and heights.
    const std::vector<Vec2> section{{0, -0.2},    {0.5, -0.2}, {0.94, -0.2}, {1, 0},
                                    {0.95, 0.22}, {0.5, 0.24}, {0, 0.3}};
    add_sheet(clay, Paint::accent, {.rows = section.size() - 1, .columns = 24}, [&](Vec2 at) {
        const double across = 2 * at.x - 1;
        const Vec2 place = spline(section, at.y);
        const double out = place.x * (0.3 + 6.4 * std::pow(1 - square(across), 0.75));
        const Vec root = block.at(spread * across, {9.2, 0.2});
        const double droop = out * (0.1 + 0.005 * square(root.x));
        return Vertex{root + Vec(0.03 * place.x * root.x, place.y - droop, out), Vec(at.y < 0.4 ? 0.6 : 0.9)};
    });
}

}  // namespace

Clay build_beanie() {
    constexpr HatBlock block{.tilt = 19, .rise = -0.8};
    Clay clay;
    add_turning(
        clay, Paint::accent, block,
        {.outline =
             {{7.2, 0.4}, {9.1, -0.2}, {9.5, -0.25}, {10, 0.1}, {10.15, 0.9}, {10, 2.7}, {9.55, 3.4}, {8.7, 3.4}},
         .sides = 72,
         .rib_depth = 0.22});
    add_turning(
        clay, Paint::accent, block,
        {.outline = {{9, 3}, {8.8, 4.8}, {8.15, 6.8}, {7, 8.6}, {5.4, 10}, {3.5, 11}, {1.6, 11.45}, {0.01, 11.4}},
         .sides = 48,
         .shade = 0.92,
         .rib_depth = 0.13});
    add_pompom(clay, block.at(0, {0, 12.9}));
    return clay;
}

Clay build_baseball_cap() {
    constexpr HatBlock block{.tilt = 17, .rise = 0};
    constexpr std::size_t panels = 6;
    const std::vector<Vec2> crown{{9.65, 0},  {9.25, 2.7},  {8.4, 5.3},   {6.8, 7.8},
                                  {4.5, 9.4}, {2.2, 10.05}, {0.01, 10.15}};
    Clay clay;
    add_turning(
        clay, Paint::accent, block,
        {.outline = {{7.2, 0.3}, {9.1, -0.25}, {9.5, -0.3}, {9.8, -0.1}, {9.75, 0.35}, {9.4, 0.5}}, .shade = 0.8});
    for (std::size_t panel = 0; panel < panels; ++panel) {
        const std::vector<double> across{0, 0.035, 0.2, 0.4, 0.6, 0.8, 0.965, 1};
        const bool in_front = panel == 0 || panel == panels - 1;
        add_sheet(
            clay, in_front ? Paint::trim : Paint::accent, {.rows = 11, .columns = across.size() - 1}, [&](Vec2 at) {
                const double azimuth = 360 * (share(panel, panels) + spline(across, at.x) / panels);
                const bool on_seam = at.x == 0 || at.x == 1;
                return Vertex{block.at(azimuth, spline(crown, at.y) * (on_seam ? 0.99 : 1)), Vec(on_seam    ? 0.65
                                                                                                 : in_front ? 0.88
                                                                                                            : 1)};
            });
    }
    add_turning(clay, Paint::accent, block,
                {.outline = {{0.8, 9.85}, {0.8, 10.35}, {0.5, 10.6}, {0.01, 10.65}}, .sides = 10});
    add_peak(clay, block);
    return clay;
}

Clay build_sun_hat() {
    constexpr HatBlock block{.tilt = 16, .rise = 0.3};
    const std::vector<Vec2> brim{{7.2, 0.2},  {9.6, -0.15}, {12, -0.55}, {14.4, -1.2}, {15.9, -1.75}, {16.3, -1.55},
                                 {16, -1.25}, {14.4, -0.8}, {12, -0.15}, {10, 0.25},   {8.9, 0.6}};
    Clay clay;
    add_sheet(clay, Paint::accent, {.rows = brim.size() - 1, .columns = 56, .closed = true}, [&](Vec2 at) {
        const Vec2 outline = spline(brim, at.y);
        const double ripple = 0.25 * std::cos(10 * pi * at.x) * ramp(10, 17, outline.x);
        // It turns up behind, where a drooping brim would hide the hair beneath it.
        const double upturn = (2.5 - 2 * std::cos(2 * pi * at.x)) * std::pow(saturate((outline.x - 9.3) / 7), 1.3);
        return Vertex{block.at(360 * at.x, outline + Vec2(0, ripple + upturn))};
    });
    add_turning(
        clay, Paint::accent, block,
        {.outline = {
             {9.6, 0.3}, {9.15, 3}, {8.6, 5.2}, {7.7, 7.2}, {6.4, 8.6}, {4.4, 9.5}, {2.2, 9.9}, {0.01, 10}}});
    add_turning(
        clay, Paint::trim, block,
        {.outline = {{9.5, 0.2}, {9.9, 0.35}, {9.85, 0.8}, {9.5, 2.4}, {9.4, 2.7}, {9, 2.8}}, .shade = 0.9});
    return clay;
}

}  // namespace likeness::character
