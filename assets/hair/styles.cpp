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
        {.name = "fade", .build = build_fade, .odds = {1, 0.05F}, .built_in = true},
        {.name = "quiff", .build = build_quiff, .odds = {0.9F, 0.05F, 0.6F}},
        {.name = "pixie", .build = build_pixie, .odds = {0.15F, 0.5F}},
        {.name = "receding", .build = build_receding, .odds = {0.3F, 0, 0}},
        {.name = "afro", .build = build_afro, .odds = {0.3F, 0.4F}},
        // These two do not claim to cover the ears: an add-on that does also hides the scalp, which leaves a ragged
        // hairline.
        {.name = "waves", .build = build_waves, .odds = {0.05F, 1}},
        {.name = "locs", .build = build_locs, .odds = {0.35F, 0.4F}},
        {.name = "braids", .build = build_braids, .odds = {0.02F, 0.4F, 2}},
        {.name = "pigtails", .build = build_pigtails, .odds = {0, 0.12F, 8}},
    };
    for (Item& style : styles) {
        style.part = "hair";
        style.layer = Layer::worn;
        style.shade = 0.7;
    }
    return styles;
}

}  // namespace likeness::character
