#pragma once

#include "body/body.hpp"
#include "item.hpp"
#include "piece.hpp"

#include <array>

namespace likeness::character {

/// The bare character, which items are made to fit.
class Figure {
public:
    Figure();

    /// Adds every target that moves them, and the correctives of a blink, with their controls.
    void add_targets(std::span<const TargetRecipe> targets, Controls& controls);
    [[nodiscard]] std::vector<MeasurementControl> measurements() const;

    /// Shaded, and with no targets yet.
    [[nodiscard]] Piece make_piece(const Item& item) const;
    /// The choice that shows those pieces, and hides the skin that they are found to cover.
    [[nodiscard]] PartChoice choice_for(const Item& item, std::span<const Piece* const> worn) const;

    [[nodiscard]] std::array<Piece*, 7> pieces() { return {&head, &ears, &eyes, &lashes, &brows, &teeth, &body}; }

    Piece head{"Head", Layer::skin, build_head};
    Piece ears{"Ears", Layer::ear, build_ears()};
    Piece eyes{"Eyes", Layer::inner, build_eyes};
    Piece lashes{"Lashes", Layer::skin, build_lashes};
    Piece brows{"Brows", Layer::skin, build_brows};
    Piece teeth{"Teeth", Layer::inner, build_teeth};
    Piece body{"Body", Layer::figure, build_body()};

private:
    void list_all_on_head(std::span<const TargetRecipe> targets);
    void add_blink_correctives(const std::string& blink_name, Trait blink, std::span<const TargetRecipe> targets,
                               Controls& controls);
};

}  // namespace likeness::character
