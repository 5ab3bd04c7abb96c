#pragma once

#include <likeness/core/model.hpp>
#include <likeness/io/image.hpp>

#include <cstdint>
#include <memory>

// Paints a material's layers over its base colour (docs/layers.md).
namespace likeness {

/// What to draw a material with. Plain data.
struct Composite {
    /// sRGB. It replaces the image of the material's base colour texture, and is sampled with that texture's UV
    /// set, transform and wrapping. Empty while no layer shows: keep the material's own image, if it has one.
    Pixels pixels;
    /// The linear base colour factor. While a layer shows it is white with the material's alpha, since the pixels
    /// hold the material's colour; otherwise it is Model::base_color().
    glm::vec4 base_color{1};
};

struct CompositeOptions {
    std::uint32_t longest_side = 8192;  ///< In pixels. A larger result is halved until it fits.
};

/// Decodes the images that show, paints them and lets them go. The same arguments give the same bytes.
/// `appearance` is one of this model. Safe from many threads, and on untrusted models.
[[nodiscard]] Result<Composite> composite(const Model& model, const Appearance& appearance, std::uint32_t material,
                                          const CompositeOptions& options = {});

/// In pixels from the top left. It is empty if its width is 0.
struct PixelRect {
    std::uint32_t x = 0;
    std::uint32_t y = 0;
    std::uint32_t width = 0;
    std::uint32_t height = 0;

    bool operator==(const PixelRect&) const = default;
};

/// Keeps one material's composite in step with a look that is being edited. It shares the model, and owns the
/// result and the decoded images of the layers that show. Use each from one thread at a time, and not after moving
/// from it.
class Compositor {
public:
    /// Decodes nothing yet.
    [[nodiscard]] static Result<Compositor> create(const Model& model, std::uint32_t material,
                                                   const CompositeOptions& options = {});
    Compositor(Compositor&& other) noexcept;
    Compositor& operator=(Compositor&& other) noexcept;
    Compositor(const Compositor&) = delete;
    Compositor& operator=(const Compositor&) = delete;
    ~Compositor();

    /// Repaints what differs from the last look, to the bytes of composite(), and returns the part to upload.
    /// The result's size changes only with the parts, or to and from empty; all of it is then reported.
    /// It decodes and allocates only when a layer comes into view or the size changes.
    [[nodiscard]] Result<PixelRect> update(const Appearance& appearance);
    /// Changed in place by update().
    [[nodiscard]] const Composite& result() const;

private:
    struct State;
    explicit Compositor(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace likeness
