#pragma once

#include "io/painting/canvas.hpp"
#include "piece.hpp"

// What each layer paints at a point: of the head, in its units, unless it says otherwise.
namespace likeness::character::marks {

[[nodiscard]] Dab blush(Vec point);
[[nodiscard]] Dab freckles(Vec point);
[[nodiscard]] Dab moles(Vec point);
[[nodiscard]] Dab wrinkles(Vec point);
[[nodiscard]] Dab cheek_scar(Vec point);
[[nodiscard]] Dab eye_scar(Vec point);
[[nodiscard]] Dab eye_shadow(Vec point);
[[nodiscard]] Dab liner(Vec point);
[[nodiscard]] Dab lipstick(Vec point);
[[nodiscard]] Dab stubble(Vec point);
[[nodiscard]] Dab buzz(Vec point);
[[nodiscard]] Dab fade(Vec point);
[[nodiscard]] Dab painted_stripes(Vec point);
[[nodiscard]] Dab painted_mask(Vec point);
[[nodiscard]] Dab painted_whiskers(Vec point);
// These are on the body, in its centimetres.
[[nodiscard]] Dab tattooed_bands(Vec point);
[[nodiscard]] Dab tattooed_vine(Vec point);

}  // namespace likeness::character::marks
