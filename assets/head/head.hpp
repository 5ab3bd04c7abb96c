#pragma once

#include "landmarks.hpp"
#include "tools/clay.hpp"
#include "traits.hpp"

// The head and what sits on it, in head units with the origin between the eyes, deep in the skull.
// Each builder gives the same vertices and faces whatever the traits.
namespace likeness::character {

inline constexpr double lid_gap = 0.2;        // Between the eyeball and the lids' edges.
inline constexpr double iris_in_image = 0.2;  // Its radius, in the eyes' UVs.
inline constexpr Vec2 eye_inner_corner{1.7, -0.42};
inline constexpr Vec2 eye_outer_corner{5.2, 0};

[[nodiscard]] double head_field(Vec point);
/// The point of the face seen at that place from the front, raised by `lift`.
[[nodiscard]] Vec on_face(Vec2 place, double lift = 0);
/// The same on a sphere `lift` larger than the left eyeball.
[[nodiscard]] Vec on_eyeball(Vec2 place, double lift = 0);
[[nodiscard]] Vec skin_tint(Vec point);
[[nodiscard]] Vec nostril_dent(Vec point);
[[nodiscard]] double jaw_share(Vec point);

/// A place round an eye or the mouth.
struct Rim {
    double across = 0;  // From -1 at the inner corner of an eye, or the right of the mouth, to 1.
    bool upper = false;

    /// 1 in the middle, and 0 at the corners.
    [[nodiscard]] double fullness() const { return std::max(0.0, 1 - across * across); }
};

/// A vertex on a line from inside an opening out to the face, and the paint from it to the next.
using Spoke = std::vector<std::pair<Vertex, Paint>>;

/// For the left eye. `outer` is where the spoke meets the face.
[[nodiscard]] Spoke lid_spoke(Rim rim, Vec2 outer, double blink, const Traits& traits);
[[nodiscard]] Vec2 lid_edge(Rim rim, double blink, const Traits& traits);
[[nodiscard]] Spoke lip_spoke(Rim rim, Vec2 outer, const Traits& traits);

[[nodiscard]] Clay build_head(const Traits& traits);
[[nodiscard]] Clay build_eyes(const Traits& traits);
[[nodiscard]] Clay build_lashes(const Traits& traits);
[[nodiscard]] Clay build_brows(const Traits& traits);
[[nodiscard]] Clay build_teeth(const Traits& traits);
[[nodiscard]] Clay build_ears();

/// Above 0 where a beard grows, reaching 1 well inside.
[[nodiscard]] double beard_growth(Vec point);

/// Which of the head's warps a mesh follows.
enum class Layer : std::uint8_t {
    skin,    // All of them.
    ear,     // Those too, and the ears' own.
    inner,   // Eyeballs and teeth, which expressions slide over.
    worn,    // Hair and glasses, which the neck does not drag either.
    figure,  // Not on the head.
};

/// What expressions add to a vertex's place.
[[nodiscard]] Vec express(const Vertex& vertex, Layer layer, const Traits& traits);
/// Warped, and in the body's centimetres.
[[nodiscard]] Vec place_on_head(const Vertex& vertex, Layer layer, const Traits& traits);
/// 1 where the neck meets the shoulders, and 0 on the skull and the jaw.
[[nodiscard]] double neck_share(Vec point);

}  // namespace likeness::character
