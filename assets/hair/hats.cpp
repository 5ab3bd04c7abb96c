#include "hair/hats.hpp"

#include "item.hpp"

namespace likeness::character {

Vec HatBlock::at(double azimuth, Vec2 outline) const {
    // Hair is thinner at the brow than at the back.
    const double half_length = outline.x + (skull_radii.z - skull_radii.x - 0.4 * std::cos(azimuth * degree)) *
                                               saturate(outline.x / skull_radii.x);
    const Vec up(0, std::cos(tilt * degree), -std::sin(tilt * degree));
    const Vec forward(0, -up.z, up.y);
    return skull_centre + Vec(outline.x * std::sin(azimuth * degree), rise, 0) + up * outline.y +
           forward * (half_length * std::cos(azimuth * degree));
}

void add_turning(Clay& clay, Paint paint, const HatBlock& block, const Turning& turning) {
    for (const Vec2 outline : turning.outline) {
        for (std::size_t side = 0; side < turning.sides; ++side) {
            const double sunk = side % 2 == 0 ? 0 : turning.rib_depth * saturate(outline.x / skull_radii.x);
            clay.add({.position = block.at(360 * share(side, turning.sides), outline - Vec2(sunk, 0)),
                      .tint = Vec(turning.shade * (1 - sunk))});
        }
    }
    clay.stitch(paint, turning.outline.size(), turning.sides);
}

std::vector<Item> hats() {
    std::vector<Item> items{
        {.name = "beanie", .build = build_beanie, .odds = {0.7F, 0.7F}},
        {.name = "cap", .build = build_baseball_cap, .odds = {1, 0.5F}},
        {.name = "sun_hat", .build = build_sun_hat, .odds = {0.3F, 0.7F}},
        {.name = "helmet", .build = build_helmet, .odds = {0, 0}, .covers_ears = true},
    };
    for (Item& hat : items) {
        hat.part = "hat";
        hat.layer = Layer::worn;
    }
    return items;
}

}  // namespace likeness::character
