#pragma once

#include <array>
#include <set>
#include <string>
#include <string_view>

namespace game {

/// What the player owns, and what they may buy.
struct Shop {
    struct Item {
        std::string_view part;
        std::string_view choice;
        int price;
        int level;  // That the player must have reached.

        [[nodiscard]] std::string key() const { return std::string(part) + '/' + std::string(choice); }
    };

    static constexpr int player_level = 3;
    static constexpr int starting_gold = 250;
    static constexpr std::array<Item, 4> items{{{"hair", "ponytail", 120, 1},
                                                {"hair", "curls", 0, 10},
                                                {"glasses", "square", 80, 1},
                                                {"outfit", "dress", 400, 1}}};

    /// Null for whatever the player may wear.
    [[nodiscard]] const Item* unowned(std::string_view part, std::string_view choice) const {
        for (const Item& item : items) {
            if (item.part == part && item.choice == choice && !bought.contains(item.key())) {
                return &item;
            }
        }
        return nullptr;
    }

    /// For PanelOptions::withheld.
    [[nodiscard]] std::string price_tag(std::string_view part, std::string_view choice) const {
        const Item* item = unowned(part, choice);
        if (item == nullptr) {
            return {};
        }
        return item->level > player_level ? "Level " + std::to_string(item->level)
                                          : std::to_string(item->price) + " gold";
    }

    [[nodiscard]] int gold() const {
        int left = starting_gold;
        for (const Item& item : items) {
            left -= bought.contains(item.key()) ? item.price : 0;
        }
        return left;
    }

    std::set<std::string> bought;
};

}  // namespace game
