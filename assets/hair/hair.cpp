#include "hair/hair.hpp"

#include "hair/sheet.hpp"

namespace likeness::character {

void add_ribbon(Clay& clay, const Lock& lock, std::size_t steps, const std::function<Station(double)>& station_at) {
    const std::size_t seed = clay.vertices.size();
    const double tone = 0.8 + 0.2 * noise(seed);
    const double left = -0.36 + 0.2 * noise(seed + 1);
    const double right = 0.28 + 0.2 * noise(seed + 2);
    // Across the top, with a groove at `right` and at `left`, and back underneath.
    const std::array across{1.0, right + 0.3, right, right - 0.22, left, left - 0.3, -1.0, 0.0};
    constexpr std::size_t first_underneath = 7;
    const auto place = [&](std::size_t step) {
        return mix(share(step, steps), 0.5 - 0.5 * std::cos(pi * share(step, steps)), 0.35);
    };
    std::vector<Station> stations;
    for (std::size_t step = 0; step <= steps; ++step) {
        stations.push_back(station_at(place(step)));
    }
    for (std::size_t step = 0; step <= steps; ++step) {
        const double t = place(step);
        const double taper = saturate((t - 1 + lock.tip) / lock.tip);
        const double size =
            mix(lock.root, 1, ramp(0, 0.4, t)) * std::pow(1.001 - square(taper), 0.85) * (step == 0 ? 0.02 : 1);
        const Vec along = glm::normalize(stations[std::min(step + 1, steps)].centre -
                                         stations[std::max<std::size_t>(step, 1) - 1].centre);
        const Vec side = glm::normalize(glm::cross(stations[step].up, along));
        for (std::size_t i = 0; i < across.size(); ++i) {
            const double x = across[i] * lock.half_width * size * 1.1;
            const double y = std::pow(1 - square(across[i]), 0.62) * (i < first_underneath ? 0.85 : -1) *
                             lock.half_thickness * std::pow(size, 0.8);
            const bool grooved = across[i] == left || across[i] == right;
            const double groove = grooved ? ramp(-0.6, 0.5, std::sin(t * 5 + 6 * noise(seed + i))) : 0;
            clay.add({stations[step].centre + side * x +
                          glm::cross(along, side) *
                              (y - 0.05 * x * x - groove * 0.12 * size * std::min(lock.half_thickness, 1.0)),
                      Vec(tone * mix(0.72, 1, ramp(0, 0.5, t)) * (1 - 0.3 * groove))});
        }
    }
    clay.stitch(Paint::hair, steps + 1, across.size());
}

double cranium_field(Vec point) {
    return ellipsoid(point, {0, 2.3, -0.3}, {7.85, 8.55, 9.2});
}

Vec above_scalp(Vec place) {
    const Vec direction = direction_at(place.x, place.y);
    return cast(cranium_field, scalp_centre, direction) + direction * place.z;
}

double Hairline::elevation(double azimuth) const {
    return curve({{0, forehead},
                  {25, (32 + forehead) / 2},
                  {42, 27},
                  {55, 15},
                  {66, 4},
                  {73, sideburn + 2},
                  {79, sideburn},
                  {85, -6},
                  {97, -5},
                  {108, -14},
                  {120, -36},
                  {145, -48},
                  {180, -52}},
                 std::abs(azimuth));
}

void add_cap(Clay& clay, const Hairline& hairline, double thickness, Paint paint) {
    constexpr std::size_t sides = 56;
    constexpr std::size_t rings = 8;
    for (std::size_t ring = 0; ring < rings; ++ring) {
        const double t = ring == 0 ? 0 : std::pow(share(ring - 1, rings - 2), 1.6);
        for (std::size_t i = 0; i < sides; ++i) {
            const double azimuth = 360 * share(i, sides) - 180;
            const Vec direction =
                direction_at(azimuth, mix(hairline.elevation(azimuth) + (ring == 0 ? -0.7 : 0.5), 89.9, t));
            clay.add({cast(head_field, scalp_centre, direction) +
                          direction * (ring == 0 ? -0.1 : 0.15 + thickness * ramp(0, 0.25, t)),
                      Vec(0.7)});
        }
    }
    clay.stitch(paint, rings, sides);
}

void add_patch(Clay& clay, std::size_t rows, std::size_t columns, const std::function<Vec(Vec2)>& place_at) {
    add_sheet(clay, Paint::hair, {.rows = rows, .columns = columns}, [&](Vec2 at) {
        const Vec place = place_at(at);
        const Vec direction = direction_at(place.x, place.y);
        return Vertex{cast(head_field, scalp_centre, direction) + direction * place.z, Vec(0.72)};
    });
}

void add_lock(Clay& clay, const Field& base, const Lock& lock) {
    std::vector<glm::dvec4> points;
    points.reserve(lock.path.size());
    for (const Vec& point : lock.path) {
        points.emplace_back(direction_at(point.x, point.y), point.z);
    }
    add_ribbon(clay, lock, 3 * points.size(), [&](double t) {
        const glm::dvec4 point = spline(points, t);
        const Vec surface = cast(base, scalp_centre, glm::normalize(Vec(point)));
        const Vec up = normal_of(base, surface);
        return Station{surface + up * point.w, up};
    });
}

void add_strand(Clay& clay, const std::vector<Vec>& points, const std::vector<Vec>& core, const Lock& lock) {
    add_ribbon(clay, lock, 3 * points.size(), [&](double t) {
        return Station{spline(points, t), glm::normalize(spline(points, t) - spline(core, t))};
    });
}

}  // namespace likeness::character
