#pragma once

#include <likeness/core/controls.hpp>

#include <bit>
#include <span>

// Paints decoded layers. A pixel depends on its own place alone, so any box can be redone to the same bytes.
namespace likeness::detail {

static_assert(std::endian::native == std::endian::little, "runs of bytes are read and written as words");

/// Pixels from `first` up to, but not including, `end`.
struct PixelBox {
    glm::ivec2 first{0};
    glm::ivec2 end{0};

    [[nodiscard]] bool empty() const { return first.x >= end.x || first.y >= end.y; }
    void include(const PixelBox& other);
    bool operator==(const PixelBox&) const = default;
};

/// Rows from the top, a word to a pixel: red in its lowest byte, and straight alpha in its highest.
struct Texels {
    glm::ivec2 size{0};
    std::vector<std::uint32_t> words;
};

/// An image that lies pixel for pixel on the canvas. Each row is a run of red, then of green, blue and alpha, so
/// that vectors need no shuffling.
class Planes {
public:
    /// Bytes after the end, so that a whole vector can be read from any pixel.
    static constexpr std::size_t padding = 32;

    Planes() = default;
    /// Takes one box of an RGBA image whose rows have `width` pixels. The rest counts as clear.
    Planes(const std::uint8_t* rgba, int width, const PixelBox& box);

    [[nodiscard]] const PixelBox& box() const { return box_; }
    /// From one channel of a pixel to the next.
    [[nodiscard]] std::size_t stride() const { return static_cast<std::size_t>(box_.end.x - box_.first.x); }
    [[nodiscard]] const std::uint8_t* red_at(int x, int y) const {
        return &bytes_[4 * stride() * (y - box_.first.y) + (x - box_.first.x)];
    }

private:
    PixelBox box_;
    std::vector<std::uint8_t> bytes_;
};

/// A decal, and where it lies in the canvas's pixels.
struct DecalFrame {
    const Texels* image = nullptr;
    glm::vec2 center{0};
    glm::vec2 across{1, 0};  // The direction of the image's rows.
    glm::vec2 size{1};       // Negative where it is mirrored.

    bool operator==(const DecalFrame&) const = default;
};

/// One layer, as it is for one look. The default one paints nothing.
struct Stroke {
    const Planes* image = nullptr;  // Unless it is a decal.
    PixelBox box;                   // All that it touches.
    LayerBlend blend = LayerBlend::normal;
    float opacity = 0;
    glm::vec3 tint{1};  // sRGB, from 0 to 1.
    std::optional<DecalFrame> decal;

    bool operator==(const Stroke&) const = default;
};

/// What the layers are painted over.
struct Ground {
    const Planes* image = nullptr;  // As large as the canvas; null for white.
    glm::vec3 factor{1};            // Linear, as a renderer would apply it.

    bool operator==(const Ground&) const = default;
};

/// Sets the stroke's frame and box, and picks the one of `levels`, which run from large to small, that suits them.
/// `center` and `size` are in UV space, and `turn` is in degrees.
void place_decal(Stroke& stroke, std::span<const Texels> levels, glm::vec2 center, glm::vec2 size, float turn,
                 glm::ivec2 canvas);

/// Rewrites a box of an RGBA canvas whose rows have `width` pixels. Does not allocate.
void paint_layers(const Ground& ground, std::span<const Stroke> strokes, const PixelBox& box, int width,
                  std::uint8_t* canvas);

}  // namespace likeness::detail
