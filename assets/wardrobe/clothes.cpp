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
        {.part = "outfit", .name = "robe", .build = build_robe, .odds = {0, 0}, .occupies = {"top", "bottom"}},
        {.part = "top", .name = "none", .odds = {0, 0}, .built_in = true},
        {.part = "top", .name = "jumper", .build = build_jumper, .built_in = true},
        {.part = "top", .name = "tee", .label = "T-shirt", .build = build_tee, .built_in = true},
        {.part = "top",
         .name = "hoodie",
         .build = build_hoodie,
         .odds = {0.8F, 0.6F, 1.5F},
         .occupies = {"throat"}},
        {.part = "top", .name = "shirt", .build = build_shirt, .odds = {1, 0.6F, 0.3F}},
        {.part = "top", .name = "jacket", .build = build_jacket, .odds = {0.7F, 0.6F, 0.1F}},
        {.part = "top", .name = "tank", .build = build_tank, .odds = {0.25F, 0.5F}},
        {.part = "top", .name = "armour", .build = build_armour, .odds = {0, 0}, .occupies = {"throat"}},
        {.part = "top", .name = "tunic", .build = build_tunic, .odds = {0, 0}},
        {.part = "bottom", .name = "none", .odds = {0, 0}, .built_in = true},
        {.part = "bottom", .name = "jeans", .build = build_jeans, .odds = {2, 2}, .built_in = true},
        {.part = "bottom", .name = "shorts", .build = build_shorts, .odds = {0.5F, 0.5F, 3}, .built_in = true},
        {.part = "bottom", .name = "skirt", .build = build_skirt, .odds = {0, 1.2F}},
        {.part = "bottom", .name = "joggers", .build = build_joggers, .odds = {0.7F, 0.5F, 2}},
        {.part = "bottom", .name = "greaves", .build = build_greaves, .odds = {0, 0}},
        {.part = "shoes", .name = "sneakers", .build = build_sneakers, .shade = 0.6, .built_in = true},
        {.part = "shoes", .name = "boots", .build = build_boots, .odds = {0.4F, 0.4F, 0.5F}},
        {.part = "shoes", .name = "loafers", .build = build_loafers, .odds = {0.4F, 0.4F, 0.3F}},
        {.part = "hat", .name = "none", .odds = {12, 12}, .built_in = true},
        {.part = "neckwear", .name = "scarf", .build = build_scarf, .odds = {0.1F, 0.1F}, .occupies = {"throat"}},
        {.part = "back", .name = "backpack", .build = build_backpack, .odds = {0.08F, 0.08F, 3}},
    };
}

}  // namespace likeness::character
