#include "hair/hair.hpp"
#include "item.hpp"

namespace likeness::character {

std::vector<Item> hairstyles() {
    std::vector<Item> styles{
        {.name = "bob", .build = build_bob, .odds = {0.05F, 1}, .covers_ears = true, .built_in = true},
        {.name = "long", .build = build_long_hair, .odds = {0.1F, 1}, .covers_ears = true, .built_in = true},
        {.name = "bun", .build = build_bun, .odds = {0.1F, 0.9F}, .built_in = true},
        {.name = "ponytail", .build = build_ponytail, .odds = {0.05F, 0.8F}, .built_in = true},
        {.name = "curls", .build = build_curls, .odds = {0.6F, 0.7F}, .built_in = true},
        {.name = "crop", .build = build_crop, .odds = {1.6F, 0.3F}, .built_in = true},
        {.name = "buzz", .odds = {0.8F, 0.08F}, .built_in = true},
        {.name = "none", .odds = {0.3F, 0, 0}, .built_in = true},
        // The layer that shaves its sides must be the body's.
        {.name = "fade", .odds = {1, 0.05F}, .built_in = true},
    };
    for (Item& style : styles) {
        style.part = "hair";
        style.layer = Layer::worn;
        style.shade = 0.7;
    }
    return styles;
}

}  // namespace likeness::character
