#pragma once

#include "body/body.hpp"
#include "head/head.hpp"

// Clothes are solids round the body, in its centimetres. Hats and glasses are in head units.
namespace likeness::character {

[[nodiscard]] Clay build_jumper();
[[nodiscard]] Clay build_tee();
[[nodiscard]] Clay build_hoodie();
[[nodiscard]] Clay build_shirt();
[[nodiscard]] Clay build_jacket();
[[nodiscard]] Clay build_tank();
[[nodiscard]] Clay build_armour();
[[nodiscard]] Clay build_tunic();
[[nodiscard]] Clay build_dress();
[[nodiscard]] Clay build_robe();
[[nodiscard]] Clay build_jeans();
[[nodiscard]] Clay build_shorts();
[[nodiscard]] Clay build_skirt();
[[nodiscard]] Clay build_joggers();
[[nodiscard]] Clay build_greaves();
[[nodiscard]] Clay build_sneakers();
[[nodiscard]] Clay build_boots();
[[nodiscard]] Clay build_loafers();
[[nodiscard]] Clay build_scarf();
[[nodiscard]] Clay build_backpack();
[[nodiscard]] Clay build_round_glasses();
[[nodiscard]] Clay build_square_glasses();

}  // namespace likeness::character
