#include "wardrobe/tailoring.hpp"

namespace likeness::character {
namespace {

/// A point near `point` where the field is nought.
Vec settled_on(const Field& field, Vec point) {
    for (int step = 0; step < 6; ++step) {
        point -= normal_of(field, point, 0.2) * (0.8 * field(point));
    }
    return point;
}

/// Where a panel's rows or columns lie, from 0 to 1. They crowd at its edges, to keep those crisp.
std::vector<double> panel_lines(std::size_t spans, double length) {
    const double margin = std::min(0.2, 0.35 / length);
    std::vector<double> lines{0, 0};
    for (std::size_t i = 0; i <= spans; ++i) {
        lines.push_back(mix(margin, 1 - margin, share(i, spans)));
    }
    lines.insert(lines.end(), {1, 1});
    return lines;
}

}  // namespace

double join_at_shoulder(Vec point, double trunk, double sleeve) {
    const double yoke = capsule(point, {3, 137.6, -1.4}, shoulder, 5, 5);
    const double slope =
        point.y - 142.1 + 0.36 * std::hypot(point.x, 3) + 0.12 * (point.z + 1) + 0.012 * square(point.z + 1);
    const double whole = join(join(trunk, sleeve, mix(0.3, 2.2, ramp(118, 128, point.y))), yoke, 1.2);
    return intersect(intersect(whole, slope * 0.9, 5.5), -capsule(point, {0, 143.5, -0.7}, {0, 150, 0}, 4.4, 4.4),
                     0.5);
}

double flare_field(Vec point, double ease) {
    constexpr double squareness = 2.3;
    const Vec2 radii(
        curve({{8, 21.5}, {52, 19.2}, {75, 17.1}, {85, 15.7}, {91, 14.5}, {97, 14}, {107, 12.3}}, point.y),
        curve({{8, 16.5}, {52, 14.8}, {75, 12.9}, {85, 11.5}, {91, 10.1}, {97, 9.8}, {107, 8.8}}, point.y));
    const Vec2 scaled = glm::abs(Vec2(point.x, point.z) / (radii + ease));
    return (std::pow(std::pow(scaled.x, squareness) + std::pow(scaled.y, squareness), 1 / squareness) - 1) *
           radii.y;
}

double long_trunk_field(Vec point, double ease) {
    return mix(trunk_field(point, ease), flare_field(point, 1 + std::max(0.0, ease) / 2), ramp(102, 90, point.y));
}

Vec on_forearm(double along) {
    return glm::mix(elbow, wrist, along);
}

Vec up_forearm() {
    return glm::normalize(elbow - wrist);
}

double sleeve_field(Vec point, const Sleeve& sleeve) {
    const Vec end = on_forearm(sleeve.length);
    const double tube = join(capsule(point, shoulder, elbow, 5.1, sleeve.elbow_radius),
                             capsule(point, elbow, end, sleeve.elbow_radius, sleeve.end_radius), 0.6);
    const double folds =
        0.3 * std::sin(1.5 * point.y + 0.6 * point.z) * bump(point, elbow + Vec(-1.5, 0, 3), {5, 4, 5});
    return intersect(tube, glm::dot(end - point, up_forearm()), sleeve.rounding) - folds;
}

double trunk_folds(Vec point) {
    return 0.45 * crease(point, {15, 108, 6}, {4, 97, 10}, 1.3) +
           0.3 * crease(point, {14, 123, 6}, {7, 112, 10}, 1.3);
}

double path_distance(Vec point, std::span<const Vec> path) {
    double nearest = glm::distance(point, path.front());
    for (std::size_t i = 1; i < path.size(); ++i) {
        nearest = std::min(nearest, capsule(point, path[i - 1], path[i], 0, 0));
    }
    return nearest;
}

Vec on_cloth(const Field& field, Vec2 place, double side) {
    return cast(field, Vec(place, -1), {0, 0, side});
}

Clay tinted(Clay clay, Vec tint) {
    for (Vertex& vertex : clay.vertices) {
        vertex.tint *= tint;
    }
    return clay;
}

void pin_to_trunk(Clay& clay) {
    for (Vertex& vertex : clay.vertices) {
        vertex.anchor =
            vertex.anchor.value_or(vertex.position) * Vec(mix(0.6, 1, ramp(122, 134, vertex.position.y)), 1, 1);
    }
}

void drape_skirts(Clay& clay) {
    for (Vertex& vertex : clay.vertices) {
        const bool on_sleeve = vertex.position.y > crotch_height && arm_share(vertex.position) > 0.5;
        vertex.drape = vertex.position.y < 100 && !on_sleeve ? 1 : 0;
    }
}

Clay build_collar(Paint paint) {
    constexpr std::size_t steps = 22;
    constexpr auto profile = std::to_array<Vec2>(
        {{4.2, 0.6}, {4.5, 2}, {5.1, 2.3}, {5.9, 2}, {6.8, 1.1}, {7.3, 0.35}, {7.1, 0}, {5.6, 1.3}});
    Clay clay;
    for (std::size_t step = 0; step <= steps; ++step) {
        const double tip = bell(share(step, steps), 0, 0.2);
        const double back = ramp(0.35, 0.85, share(step, steps));
        for (const Vec2 point : profile) {
            const double outer = saturate((point.x - 4.8) / 2.7);
            const double angle = mix(2 + 26 * outer, 180, share(step, steps)) * degree;
            const double radius = point.x + outer * (1.5 * tip - 0.9 * back);
            const double z = std::cos(angle) * radius * 1.05;
            const double y = point.y - tip * (0.8 * outer + 0.3) - 1.2 * back * outer;
            clay.add({{std::sin(angle) * radius, 140.1 + y - 0.3 * z, z - 0.75 + 0.15 * y}});
        }
    }
    clay.stitch(paint, steps + 1, profile.size());
    clay.quad(paint, 0, 7, 2, 1);
    clay.quad(paint, 7, 4, 3, 2);
    clay.quad(paint, 4, 7, 6, 5);
    return clay;
}

void add_neckband(Clay& clay, Paint paint) {
    clay.band(paint, {.centre = neck_base + Vec(0, 0.15, -0.2),
                      .axis = glm::normalize(Vec(0, 1, 0.3)),
                      .radii = {5.2, 5.6},
                      .half_height = 1.4,
                      .thickness = 0.7,
                      .shade = 0.9});
}

void add_bracers(Clay& clay, Paint paint) {
    // Places along the forearm, and radii.
    const std::vector<Vec2> rings{{0.3, 3.3},   {0.31, 3.9},  {0.36, 3.9}, {0.6, 3.35},
                                  {0.82, 2.95}, {0.85, 3.15}, {0.9, 3.1},  {0.905, 2.45}};
    Clay bracer;
    bracer.sweep(paint, rings.size() - 1, 14, [&](double t) {
        const Vec2 ring = spline(rings, t);
        return Section{on_forearm(ring.x), {0, 0, 1}, ring.y, ring.y};
    });
    clay.append(bracer.both_sides());
}

void add_sleeve_linings(Clay& clay, Paint paint, double top_radius) {
    Clay lining;
    lining.sweep(paint, 5, 10, [&](double t) {
        const double radius = top_radius - 0.35 * t;
        return Section{glm::mix(shoulder, elbow, mix(0.1, 0.54, t)), {0, 0, 1}, radius, radius};
    });
    clay.append(lining.both_sides());
}

void add_seam(Clay& clay, Paint paint, const Field& field, const std::vector<Vec2>& line, double side) {
    clay.sweep(paint, 4 * line.size(), 5, [&](double t) {
        const Vec point = cast(field, Vec(spline(line, t), 0), {0, 0, side});
        return Section{point, normal_of(field, point), 0.17, 0.16, Vec(0.55)};
    });
}

void add_panel(Clay& clay, Paint paint, const Field& field, const Panel& panel) {
    const auto rows = panel_lines(panel.rows, glm::distance(panel.inner.front(), panel.inner.back()));
    const auto columns =
        panel_lines(panel.columns, glm::distance(spline(panel.inner, 0.5), spline(panel.outer, 0.5)));
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t column = 0; column < columns.size(); ++column) {
            const Vec2 place =
                glm::mix(spline(panel.inner, rows[row]), spline(panel.outer, rows[row]), columns[column]);
            const Vec point = on_cloth(field, place, panel.side);
            const std::size_t inset = std::min({row, column, rows.size() - 1 - row, columns.size() - 1 - column});
            const double lift = inset == 0 ? -0.5 : panel.lift - (inset == 1 ? 0.12 : 0);
            const std::uint32_t here = clay.add({.position = point + normal_of(field, point, 0.5) * lift,
                                                 .tint = panel.tint * (inset == 0 ? 0.45 : 1)});
            if (row > 0 && column > 0) {
                const auto above = static_cast<std::uint32_t>(here - columns.size());
                const bool front = panel.side > 0;
                clay.quad(paint, here, front ? above : here - 1, above - 1, front ? here - 1 : above);
            }
        }
    }
}

void add_strap(Clay& clay, Paint paint, const Field& field, const Strap& strap) {
    const bool closed = strap.path.front() == strap.path.back();
    clay.sweep(paint, strap.steps, 6, [&](double t) {
        Vec point = settled_on(field, spline(strap.path, t));
        for (int round = 0; round < 4 && strap.edge; ++round) {
            point = settled_on(field, settled_on(strap.edge, point));
        }
        const Vec normal = normal_of(field, point, 0.5);
        const double thickness = !closed && (t == 0 || t == 1) ? 0.02 : strap.half_thickness;
        return Section{point + normal * strap.lift, normal, strap.half_width, thickness, strap.tint};
    });
}

void add_button(Clay& clay, Paint paint, Vec centre, double radius, Vec tint) {
    clay.sweep(paint, 3, 8, [&](double t) {
        const double girth = radius * std::sqrt(1.001 - t * t * t);
        return Section{centre + Vec(0, 0, radius * (t - 0.4)), {0, 1, 0}, girth, girth, tint};
    });
}

void add_hoops(Clay& clay, Paint paint, const Field& field, const Hoops& hoops) {
    for (const Vec2 step : hoops.profile) {
        for (std::size_t i = 0; i < hoops.sides; ++i) {
            const Vec out = direction_at(360 * share(i, hoops.sides), 0);
            const double height = step.x - hoops.dip * std::abs(out.z) * (1 - std::abs(out.x));
            clay.add({.position = cast(field, hoops.axis(height), out) + out * step.y,
                      .tint = hoops.tint * (step.y < 0 ? 0.5 : 1)});
        }
    }
    clay.stitch(paint, hoops.profile.size(), hoops.sides);
}

std::vector<Vec2> belt_profile(double height, double half_height, double thickness) {
    const double low = height - half_height;
    const double high = height + half_height;
    return {{low, -0.4},
            {low, 0.8 * thickness},
            {low + 0.3, thickness},
            {high - 0.3, thickness},
            {high, 0.8 * thickness},
            {high, -0.4}};
}

void add_buckled_belt(Clay& clay, const Field& trunk, double height, double thickness) {
    add_hoops(clay, Paint::leather, trunk, {.profile = belt_profile(height, 1.9, thickness)});
    const Vec middle = on_cloth(trunk, {0, height}) + Vec(0, 0, thickness + 0.1);
    clay.sweep(Paint::metal, 12, 5, [&](double t) {
        const Vec2 round(std::sin(2 * pi * t), std::cos(2 * pi * t));
        return Section{middle + Vec(glm::clamp(round * 2.8, -2.1, 2.1), 0), {0, 0, 1}, 0.55, 0.45, gilt};
    });
}

}  // namespace likeness::character
