#pragma once

#include "head/head.hpp"

#include <string>

namespace likeness::character {

/// How often a randomiser picks something, against the other choices of its part.
struct Odds {
    float masculine = 1;
    float feminine = 1;
    float child = 1;  // Times those.
};

/// Something to wear: one choice of a part.
struct Item {
    std::string part;
    std::string name;
    std::string label;                         // If its name will not do.
    Layer layer = Layer::figure;               // Anything else is modelled in head units.
    Clay (*build)() = nullptr;                 // Without it, only a layer shows the choice.
    Clay (*rebuild)(const Traits&) = nullptr;  // In place of `build`, for what lies on lips or lids.
    Odds odds;
    std::vector<std::string> occupies;
    bool covers_ears = false;
    double shade = 0.55;    // How dark its creases are.
    bool built_in = false;  // It is in character.glb, and not an add-on.
};

// A part's choices are in the order of these lists, the built-in ones first.

[[nodiscard]] std::vector<Item> hairstyles();
[[nodiscard]] std::vector<Item> hats();
[[nodiscard]] std::vector<Item> facial_hair();
[[nodiscard]] std::vector<Item> clothes();
[[nodiscard]] std::vector<Item> fantasy_features();

}  // namespace likeness::character
