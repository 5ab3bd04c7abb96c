#pragma once

#include <likeness/io/image.hpp>

#include "io/makehuman/library.hpp"
#include "io/painting/canvas.hpp"

// Where things lie on the standard base mesh, in MakeHuman's units. Points are on its left side, and each share
// runs from 0 to 1.
namespace likeness::detail::makehuman {

inline constexpr std::uint32_t skin_side = 2048;
inline constexpr brush::Vec eye_centre{0.308, 7.284, 1.245};
inline constexpr brush::Vec skull_centre{0, 7.6, 0.55};

/// How far a point of the face lies above the upper lid's edge, or below the lower one's.
[[nodiscard]] double above_upper_lid(brush::Vec point);
[[nodiscard]] double below_lower_lid(brush::Vec point);
/// The share that is in line with the eye, from its inner corner to `beyond` its outer one.
[[nodiscard]] double along_eye(brush::Vec point, double beyond);
/// How far a point lies inside the hairline. It is negative outside, and on the ears.
[[nodiscard]] double within_hairline(brush::Vec point);
/// In the mouth or an eye socket, which have their own islands of the texture.
[[nodiscard]] bool is_inside_head(brush::Vec point, brush::Vec2 uv);

/// MPFB's masks where the folders have them, and otherwise outlines of our own.
class FaceMasks {
public:
    explicit FaceMasks(const Library& library);

    [[nodiscard]] double lips(brush::Vec point, brush::Vec2 uv) const;
    [[nodiscard]] double eyelids(brush::Vec point, brush::Vec2 uv) const;
    [[nodiscard]] double face(brush::Vec point, brush::Vec2 uv) const;
    /// 0 with no mask.
    [[nodiscard]] double nails(brush::Vec2 uv) const;
    [[nodiscard]] bool has_nails() const { return !nails_.rgba.empty(); }

private:
    Pixels lips_;
    Pixels eyelids_;
    Pixels face_;
    Pixels nails_;
};

}  // namespace likeness::detail::makehuman
