#include "hair/hair.hpp"

namespace likeness::character {
namespace {

/// Flat locks from the crown to the nape, with the tips drawn towards the middle.
void add_short_back(Clay& clay) {
    constexpr std::size_t count = 11;
    for (std::size_t i = 0; i < count; ++i) {
        const double azimuth = 180 + 62 * (2 * share(i, count - 1) - 1) + 3 * noise(i) - 1.5;
        const double end =
            Hairline{}.elevation(std::remainder(mix(azimuth, 180, 0.14), 360)) - 5 * noise(i + count);
        const double lift = 0.6 + 0.25 * noise(i + 3);
        add_lock(clay, cranium_field,
                 {.path = {{mix(azimuth, 180, 0.3), 64, 0.3},
                           {azimuth, mix(64, end, 0.3), lift + 0.15},
                           {azimuth, mix(64, end, 0.55), lift},
                           {mix(azimuth, 180, 0.05), mix(64, end, 0.8), 0.6 * lift},
                           {mix(azimuth, 180, 0.14), end, 0.2}},
                  .half_width = 1.3 + 0.4 * noise(i + 5),
                  .half_thickness = 0.42,
                  .root = 0.55,
                  .tip = 0.3});
    }
}

double curl_depth(Vec direction) {
    const double elevation = std::asin(direction.y) / degree;
    const double inside = elevation - Hairline{}.elevation(std::atan2(direction.x, direction.z) / degree);
    return inside < 2.5 ? inside - 2.5
                        : std::sqrt(saturate((inside - 2.5) / 34)) * (1.6 + 1.9 * ramp(-25, 40, elevation));
}

}  // namespace

Clay short_back_and_sides() {
    const std::vector<Lock> temple{
        {{{42, 31, -0.15}, {64, 30, 0.5}, {98, 25, 0.65}, {140, 12, 0.5}}, 1.9, 0.6},
        {{{53, 17, -0.2}, {76, 15, 0.4}, {108, 8, 0.5}, {142, -10, 0.4}}, 1.9, 0.55, 0.6},
        {{{68, 2, -0.2}, {86, 3, 0.3}, {110, -6, 0.35}, {130, -30, 0.2}}, 1.2, 0.45, 0.7},
    };
    Clay half;
    for (const Lock& lock : temple) {
        add_lock(half, cranium_field, lock);
    }
    Clay clay = half.both_sides();
    add_cap(clay, {.sideburn = -17}, 0.35);
    add_short_back(clay);
    return clay;
}

Clay build_crop() {
    // Swept from a parting on the right.
    const std::vector<Lock> top{
        {{{-37, 38, -0.1}, {-56, 44, 0.7}, {-92, 43, 0.9}, {-135, 30, 0.7}}, 1.9, 0.75},
        {{{-50, 52, 0}, {-85, 60, 0.7}, {-130, 54, 0.9}, {-160, 34, 0.9}}, 2, 0.75},
        {{{-110, 64, 0.1}, {170, 76, 1.1}, {128, 52, 1.2}, {122, 24, 0.8}}, 2.6, 0.9},
        {{{-66, 57, 0.1}, {-40, 82, 1.4}, {94, 62, 1.4}, {104, 32, 1}}, 2.6, 1},
        {{{-47, 47, 0.1}, {-22, 66, 1.8}, {56, 61, 1.9}, {84, 34, 1.4}}, 2.5, 1.1},
        {{{-39, 37, 0}, {-20, 51, 1.9}, {22, 54, 2.5}, {60, 40, 2.3}}, 2.3, 1.2, 0.6, 0.55},
        {{{-36, 29, -0.3}, {-16, 37, 1.4}, {16, 39, 2}, {44, 30, 1.7}, {62, 21, 1.4}}, 2, 1.15, 0.6, 0.6},
        {{{-20, 37, 0}, {2, 33, 0.7}, {28, 27, 0.8}, {52, 15, 0.45}}, 1.4, 0.7, 0.6, 0.6},
    };
    Clay clay = short_back_and_sides();
    for (const Lock& lock : top) {
        add_lock(clay, cranium_field, lock);
    }
    return clay;
}

Clay build_curls() {
    constexpr std::size_t candidates = 520;
    std::vector<glm::dvec4> curls;  // Centres and radii.
    for (std::size_t i = 0; i < candidates; ++i) {
        const Vec direction =
            direction_at(137.508 * static_cast<double>(i) + 4 * noise(i),
                         std::asin(1 - share(2 * i + 1, candidates)) / degree + 3 * noise(i + 1) - 1.5);
        if (const double depth = curl_depth(direction); depth > 0) {
            curls.emplace_back(
                cast(cranium_field, scalp_centre, direction) + direction * (depth - 0.1 + 0.35 * noise(i + 7)),
                mix(0.8, 1.15, ramp(0.5, 2.5, depth)) * (0.85 + 0.35 * noise(i + 3)));
        }
    }
    const auto field = [&](Vec point) {
        const double depth = curl_depth(glm::normalize(point - scalp_centre + 1e-9));
        double distance = depth < 0 ? std::max(cranium_field(point), -0.15 * depth) : cranium_field(point) - depth;
        constexpr double reach = 2.6;
        for (std::size_t i = 0; std::abs(distance) < reach && i < curls.size(); ++i) {
            if (const Vec offset = point - Vec(curls[i]); glm::dot(offset, offset) < square(reach)) {
                distance = join(distance, glm::length(offset) - curls[i].w, 0.5);
            }
        }
        return distance;
    };
    Clay clay = mesh_field(Paint::curls, field, {{-14, -9, -15}, {14, 17, 14}, 0.26}, 3000);
    add_cap(clay, {}, 0.5, Paint::curls);
    tuck_under_hats(clay);
    return clay;
}

}  // namespace likeness::character
