#include "item.hpp"
#include "wardrobe/wardrobe.hpp"

namespace likeness::character {

std::vector<Item> clothes() {
    return {
        {.part = "glasses", .name = "none", .odds = {7, 7}, .built_in = true},
        {.part = "glasses",
         .name = "round",
         .layer = Layer::worn,
         .build = build_round_glasses,
         .shade = 0,
         .built_in = true},
        {.part = "glasses",
         .name = "square",
         .layer = Layer::worn,
         .build = build_square_glasses,
         .shade = 0,
         .built_in = true},
        {.part = "outfit",
         .name = "dress",
         .build = build_dress,
         .odds = {0, 1.5F},
         .occupies = {"top", "bottom"},
         .built_in = true},
        {.part = "outfit", .name = "none", .odds = {4, 2}, .built_in = true},
        {.part = "top", .name = "none", .odds = {0, 0}, .built_in = true},
        {.part = "top", .name = "jumper", .build = build_jumper, .built_in = true},
        {.part = "top", .name = "tee", .label = "T-shirt", .build = build_tee, .built_in = true},
        {.part = "bottom", .name = "none", .odds = {0, 0}, .built_in = true},
        {.part = "bottom", .name = "jeans", .build = build_jeans, .odds = {2, 2}, .built_in = true},
        {.part = "bottom", .name = "shorts", .build = build_shorts, .odds = {0.5F, 0.5F, 3}, .built_in = true},
        {.part = "shoes", .name = "sneakers", .build = build_sneakers, .shade = 0.6, .built_in = true},
        {.part = "hat", .name = "none", .odds = {12, 12}, .built_in = true},
    };
}

}  // namespace likeness::character
