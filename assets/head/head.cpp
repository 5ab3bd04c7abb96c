#include "head/head.hpp"

#include <iterator>

// The skin is a grid of rays cast onto the head's field. Rectangles are cut from it for the eyes and the mouth, and
// filled with spokes that run from each opening out to the cut.
namespace likeness::character {
namespace {

constexpr double lowest_elevation =
    -55;  // Below it the rays keep their slant, and their origin slides down the neck.
constexpr std::size_t neck_rows = 16;

/// Angles from `from` to `to`, as far apart as `spacing` says.
std::vector<double> spaced(std::initializer_list<Vec2> spacing, double from, double to) {
    std::vector<double> angles{from};
    while (angles.back() < to) {
        angles.push_back(angles.back() + curve(spacing, angles.back()));
    }
    const double scale = (to - from) / (angles.back() - from);
    for (double& angle : angles) {
        angle = from + (angle - from) * scale;
    }
    return angles;
}

struct Opening {
    std::size_t first_column;
    std::size_t last_column;
    std::size_t bottom_row;
    std::size_t corner_row;
    std::size_t top_row;
    double side;  // 1 for the left eye, -1 for the right, and 0 for the mouth.

    [[nodiscard]] bool holds(std::size_t row, std::size_t column) const {
        return column >= first_column && column < last_column && row >= bottom_row && row < top_row;
    }
};

struct HeadGrid {
    HeadGrid() {
        const std::vector<double> half =
            spaced({{0, 1.15}, {10, 1.35}, {20, 2.9}, {55, 3.5}, {90, 7}, {180, 14}}, 0, 180);
        std::transform(half.rbegin(), half.rend() - 1, std::back_inserter(azimuths), std::negate<>());
        azimuths.insert(azimuths.end(), half.begin(), half.end() - 1);
        elevations = spaced(
            {{-55, 2.3}, {-32, 2}, {-26, 0.95}, {-16, 1.15}, {-8, 2.7}, {18, 2.6}, {38, 2.3}, {50, 7}, {90, 10}},
            lowest_elevation, 89.9);
        elevations.insert(elevations.begin(), neck_rows, lowest_elevation);
        const std::size_t last = 2 * column_at(0);
        openings = {{column_at(7), column_at(47), row_at(-13), row_at(-1), row_at(18), 1},
                    {last - column_at(47), last - column_at(7), row_at(-13), row_at(-1), row_at(18), -1},
                    {last - column_at(27), column_at(27), row_at(-44), row_at(-33.5), row_at(-25.5), 0}};
        cast_rays();
        join_rays();
    }

    static std::size_t nearest(const std::vector<double>& angles, double angle) {
        const auto nearer = [&](double a, double b) { return std::abs(a - angle) < std::abs(b - angle); };
        return static_cast<std::size_t>(std::min_element(angles.begin(), angles.end(), nearer) - angles.begin());
    }
    [[nodiscard]] std::size_t column_at(double azimuth) const { return nearest(azimuths, azimuth); }
    [[nodiscard]] std::size_t row_at(double elevation) const { return nearest(elevations, elevation); }
    [[nodiscard]] std::uint32_t at(std::size_t row, std::size_t column) const {
        return static_cast<std::uint32_t>(row * azimuths.size() + column % azimuths.size());
    }

    void cast_rays() {
        for (std::size_t row = 0; row < elevations.size(); ++row) {
            const double steps = std::max(0.0, static_cast<double>(neck_rows) - static_cast<double>(row));
            const double drop = 0.54 * steps + 0.66 * std::max(0.0, steps - 10);
            for (const double azimuth : azimuths) {
                const Vec point =
                    cast(head_field, Vec(0, -1, -0.12) * drop, direction_at(azimuth, elevations[row]));
                clay.add({point + nostril_dent(point), skin_tint(point), jaw_share(point)});
            }
        }
    }

    void join_rays() {
        for (std::size_t row = 0; row + 1 < elevations.size(); ++row) {
            for (std::size_t column = 0; column < azimuths.size(); ++column) {
                if (std::none_of(openings.begin(), openings.end(),
                                 [&](const Opening& opening) { return opening.holds(row, column); })) {
                    clay.quad(Paint::skin, at(row, column), at(row, column + 1), at(row + 1, column + 1),
                              at(row + 1, column));
                }
            }
        }
    }

    /// From one corner of an opening to the other, over its top or under it, without the last.
    [[nodiscard]] std::vector<std::uint32_t> border(const Opening& opening, bool upper) const {
        const std::size_t edge_row = upper ? opening.top_row : opening.bottom_row;
        const std::size_t start = upper ? opening.first_column : opening.last_column;
        const std::size_t end = upper ? opening.last_column : opening.first_column;
        const auto towards = [](std::size_t from, std::size_t to) { return from < to ? from + 1 : from - 1; };
        std::vector<std::uint32_t> path;
        for (std::size_t row = opening.corner_row; row != edge_row; row = towards(row, edge_row)) {
            path.push_back(at(row, start));
        }
        for (std::size_t column = start; column != end; column = towards(column, end)) {
            path.push_back(at(edge_row, column));
        }
        for (std::size_t row = edge_row; row != opening.corner_row; row = towards(row, opening.corner_row)) {
            path.push_back(at(row, end));
        }
        return path;
    }

    std::vector<double> azimuths;
    std::vector<double> elevations;
    std::vector<Opening> openings;
    Clay clay;
};

Spoke spoke_for(const Opening& opening, Rim rim, Vec2 outer, const Traits& traits) {
    if (opening.side == 0) {
        return lip_spoke(rim, outer, traits);
    }
    const double blink = traits[opening.side > 0 ? Trait::blink_left : Trait::blink_right];
    Spoke spoke =
        lid_spoke({rim.across * opening.side, rim.upper}, {outer.x * opening.side, outer.y}, blink, traits);
    for (auto& [vertex, paint] : spoke) {
        vertex.position.x *= opening.side;
    }
    return spoke;
}

void fill_opening(const HeadGrid& grid, const Opening& opening, const Traits& traits, Clay& clay) {
    std::vector<std::vector<std::uint32_t>> spokes;
    std::vector<Paint> paints;
    for (const bool upper : {true, false}) {
        std::vector<std::uint32_t> path = grid.border(opening, upper);
        path.push_back(grid.border(opening, !upper).front());
        const auto place = [&](std::size_t i) { return Vec2(grid.clay.vertices[path[i]].position); };
        std::vector<double> travelled{0};
        for (std::size_t i = 1; i < path.size(); ++i) {
            travelled.push_back(travelled.back() + glm::distance(place(i - 1), place(i)));
        }
        for (std::size_t i = 0; i + 1 < path.size(); ++i) {
            const double across = std::cos(pi * travelled[i] / travelled.back()) * (upper ? -1 : 1);
            auto& indices = spokes.emplace_back();
            paints.clear();
            for (const auto& [vertex, paint] : spoke_for(opening, {across, upper}, place(i), traits)) {
                indices.push_back(clay.add(vertex));
                paints.push_back(paint);
            }
            indices.push_back(path[i]);
        }
    }
    for (std::size_t i = 0; i < spokes.size(); ++i) {
        const auto& next = spokes[(i + 1) % spokes.size()];
        for (std::size_t ring = 0; ring < paints.size(); ++ring) {
            clay.quad(paints[ring], spokes[i][ring], next[ring], next[ring + 1], spokes[i][ring + 1]);
        }
    }
}

}  // namespace

Clay build_head(const Traits& traits) {
    static const HeadGrid grid;
    Clay clay = grid.clay;
    for (const Opening& opening : grid.openings) {
        fill_opening(grid, opening, traits, clay);
    }
    return clay;
}

}  // namespace likeness::character
