#include "layer_timings.hpp"

#include <likeness/io/composite.hpp>

#include "core/support/refusal.hpp"
#include "io/png.hpp"
#include "timing.hpp"

#include <random>

namespace likeness::bench {
using namespace detail;

namespace {

constexpr std::uint32_t side = 2048;
constexpr std::uint32_t layer_count = 10;

/// Gradients with grain. No pixel is clear or opaque, so none can be passed over.
Image grainy_image(std::string name, std::uint32_t width, std::uint32_t seed) {
    std::minstd_rand grain(seed + 1);
    Pixels pixels{width, width};
    for (std::uint32_t i = 0; i < 4 * width * width; ++i) {
        const std::uint32_t ramp = i % 2 == 0 ? i / 4 % width : i / 4 / width;
        pixels.rgba.push_back(
            static_cast<std::uint8_t>(20 + (ramp / 8 + 37 * seed + 50 * (i % 4)) % 200 + grain() % 4));
    }
    return {std::move(name), encode_png(pixels)};
}

/// Ten tinted layers over the whole of a tinted texture, each with an image of its own, and a decal that is off.
Model make_layered_model() {
    ModelData data{.materials = {{.name = "Skin", .base_color = {0.8F, 0.6F, 0.5F, 1}, .base_color_texture = {0}}}};
    data.images.push_back(grainy_image("skin", side, layer_count));
    data.images.push_back(grainy_image("decal", side / 4, layer_count + 1));
    Controls& controls = data.controls;
    controls.parameters = {
        {.name = "fade", .default_value = 0.8F}, {.name = "decal"}, {.name = "slide", .default_value = 0.5F}};
    controls.colors = {{.name = "ink", .default_color = Color{240, 200, 180}}};
    for (std::uint32_t i = 0; i < layer_count; ++i) {
        const std::string name = cat("layer", i);
        data.images.push_back(grainy_image(name, side, i));
        controls.layers.push_back(
            {name, "Skin", name, static_cast<LayerBlend>(i % 3), {.parameter = "fade"}, {}, "ink"});
    }
    controls.layers.push_back(
        {.name = "decal",
         .material = "Skin",
         .image = "decal",
         .opacity = {.parameter = "decal"},
         .place = LayerPlace{{{{.parameter = "slide"}, {0.5F}}}, {{{0.125F}, {0.125F}}}, {30}}});
    return require(Model::create(std::move(data)));
}

const Model& layered_model() {
    static const Model model = make_layered_model();
    return model;
}

Step dragging(const std::string& slider, float decal_opacity) {
    Appearance look = layered_model().default_appearance();
    require(look.shapes().set("decal", decal_opacity));
    const auto compositor = std::make_shared<Compositor>(require(Compositor::create(layered_model(), 0)));
    require(compositor->update(look));
    return [compositor, look, slider, step = 0.004F]() mutable {
        step = -step;
        require(look.shapes().set(slider, 0.5F + step));
        require(compositor->update(look));
    };
}

}  // namespace

void add_layer_timings() {
    add_lazy_timing("layers", "ten-2048", [] { return dragging("fade", 0); });
    add_lazy_timing("layers", "drag-decal", [] { return dragging("slide", 1); });
    add_lazy_timing("layers", "from-png", []() -> Step {
        return [&model = layered_model()] { require(composite(model, model.default_appearance(), 0)); };
    });
}

}  // namespace likeness::bench
