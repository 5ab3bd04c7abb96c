#include "hair/hair.hpp"

// Styles that hang: their locks lie on a bell that is wider than the head.
namespace likeness::character {
namespace {

Field hair_bell(double hem, double flare) {
    return [=](Vec point) {
        const Vec narrowed(point.x / (1 + flare * ramp(6, -6, point.y)), point.y, point.z);
        const double height = point.y > 2.3 ? 8.55 : 1.45 * (2.3 - hem);
        return intersect(ellipsoid(narrowed, {0, 2.3, -0.3}, {7.85, height, 9.2}), hem - point.y, 5);
    };
}

/// From near the crown straight down at one azimuth, to that elevation.
Lock falling_lock(Vec root, Vec shoulder, double azimuth, double lift, double end) {
    return {{root,
             shoulder,
             {mix(shoulder.x, azimuth, 0.9), 42, lift},
             {azimuth, 9, lift},
             {azimuth, -22, lift},
             {azimuth, mix(-22, end, 0.6), lift - 0.15},
             {azimuth, end, -0.5}},
            2.4,
            1,
            0.7,
            0.3};
}

}  // namespace

Clay build_bob() {
    const Field base = hair_bell(-9.6, 0.085);
    const std::vector<Lock> locks{
        // The fringe, and the long side of the parting.
        {{{-27, 45, 0}, {-8, 41, 1.1}, {16, 29, 1.2}, {42, 14, 0.9}, {64, 0, 0.7}, {76, -14, 0.6}},
         1.9,
         0.8,
         0.6,
         0.6},
        {{{-24, 48, 0.1},
          {0, 52, 1.6},
          {38, 36, 1.7},
          {60, 10, 1.4},
          {65, -20, 1.1},
          {59, -41, 0.8},
          {46, -51, 0.6}},
         2.1,
         0.95},
        {{{-28, 56, 0.1},
          {10, 65, 1.5},
          {62, 44, 1.6},
          {78, 10, 1.4},
          {80, -22, 1.3},
          {77, -44, 1},
          {70, -57, -0.2}},
         2.3,
         1,
         0.6,
         0.3},
        falling_lock({-40, 67, 0.1}, {40, 79, 1.3}, 98, 1.2, -60),
        falling_lock({-80, 75, 0.1}, {120, 80, 1.1}, 118, 1.1, -60),
        // The short side.
        {{{-21, 44, 0},
          {-38, 37, 0.9},
          {-53, 22, 1.1},
          {-62, 0, 1},
          {-64, -22, 1},
          {-59, -40, 0.8},
          {-47, -50, 0.6}},
         1.7,
         0.85},
        {{{-26, 54, 0.1},
          {-50, 50, 1.2},
          {-70, 30, 1.3},
          {-78, 4, 1.3},
          {-80, -22, 1.3},
          {-77, -44, 1},
          {-70, -57, -0.2}},
         2.2,
         1,
         0.6,
         0.3},
        falling_lock({-36, 66, 0.1}, {-72, 58, 1.1}, -98, 1.2, -60),
        falling_lock({-70, 76, 0.1}, {-104, 61, 1}, -118, 1.1, -60),
    };
    Clay clay;
    add_cap(clay, {.forehead = 44}, 0.3);
    for (const Lock& lock : locks) {
        add_lock(clay, base, lock);
    }
    for (const double azimuth : {139, 160, 181, 202, 223}) {
        add_lock(clay, base, falling_lock({-130, 73, 0.1}, {mix(azimuth, 200, 0.3), 64, 0.9}, azimuth, 1, -60));
    }
    tuck_under_hats(clay);
    return clay;
}

Clay build_long_hair() {
    const Field base = hair_bell(-17.5, 0.1);
    const std::vector<Lock> side{
        {{{-1, 42, 0}, {20, 38, 1}, {46, 21, 1.1}, {62, -2, 1}, {68, -28, 0.9}, {68, -50, 0.9}, {62, -61, 0.9}},
         1.8,
         0.85,
         0.6,
         0.4},
        {{{0, 50, 0}, {30, 52, 1.3}, {64, 34, 1.4}, {79, 4, 1.4}, {83, -28, 1.3}, {84, -51, 1.4}, {86, -62, 1.3}},
         2.3,
         1,
         0.6,
         0.35},
        falling_lock({0, 62, 0}, {60, 66, 1.2}, 100, 1.25, -67),
        falling_lock({0, 76, 0}, {100, 72, 1.1}, 119, 1.15, -69),
        falling_lock({180, 88, 0}, {135, 68, 1}, 138, 1.1, -70),
        falling_lock({180, 80, 0}, {156, 64, 0.95}, 156, 1.05, -71),
        falling_lock({180, 74, 0}, {172, 60, 0.9}, 172, 1, -72),
    };
    Clay clay;
    add_cap(clay, {.forehead = 40}, 0.3);
    for (const double sign : {1, -1}) {
        for (Lock lock : side) {
            std::transform(lock.path.begin(), lock.path.end(), lock.path.begin(),
                           [&](Vec point) { return point * Vec(sign, 1, 1); });
            add_lock(clay, base, lock);
        }
    }
    tuck_under_hats(clay);
    return clay;
}

}  // namespace likeness::character
