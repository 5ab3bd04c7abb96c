#pragma once

#include <likeness/io/composite.hpp>

#include "core/layers/paint.hpp"

namespace likeness::detail {

/// One material's layers, with what is decoded and painted of them. Throws Refusal, and has then changed nothing.
class LayerStack {
public:
    /// Paints over `ground`, which must outlive this, or else over the material's base colour texture.
    LayerStack(Model model, std::uint32_t material, const CompositeOptions& options, const Image* ground = nullptr);

    /// The size of the result. It depends on the parts but on no slider, so that a drag never resizes it.
    [[nodiscard]] glm::ivec2 canvas_for(const Appearance& appearance) const;
    /// Returns what it repainted.
    PixelBox update(const Appearance& appearance);

    Composite result;

private:
    struct Decoded {
        Planes whole;
        std::vector<Texels> decal;  // From large to small.
    };
    struct Layer {
        const TextureLayer* rules = nullptr;
        const Image* image = nullptr;
        glm::ivec2 image_size{0};
        std::unique_ptr<Decoded> decoded;  // None until it shows.
    };

    [[nodiscard]] glm::vec2 usual_size(const Layer& decal) const;
    [[nodiscard]] glm::ivec2 decoded_size(const Layer& layer, glm::ivec2 canvas) const;
    [[nodiscard]] std::unique_ptr<Decoded> decode(const Layer& layer, glm::ivec2 canvas) const;
    [[nodiscard]] bool must_decode(const Layer& layer, const Appearance& appearance, glm::ivec2 canvas) const;
    void prepare(const Appearance& appearance, glm::ivec2 canvas);
    [[nodiscard]] Stroke stroke_of(const Layer& layer, const Appearance& appearance) const;
    void release_hidden(const Appearance& appearance, bool others_changed);

    Model model_;
    std::uint32_t material_;
    int longest_side_;
    const Image* ground_image_;  // Null for a plain colour.
    std::vector<Layer> layers_;
    glm::ivec2 ground_size_{0};

    glm::ivec2 canvas_{0};  // What the images are decoded for.
    Planes ground_planes_;
    Ground ground_;
    std::vector<Stroke> strokes_;  // By layer, like the next.
    std::vector<Stroke> earlier_strokes_;
};

}  // namespace likeness::detail
