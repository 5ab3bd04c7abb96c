#include "io/layers/layer_stack.hpp"

#include "core/layers/layer_rules.hpp"
#include "io/decode_budget.hpp"
#include "io/image_probe.hpp"
#include "io/image_reduce.hpp"
#include "io/layers/texels.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace likeness::detail {
namespace {

/// Zero for an image that cannot be decoded, which is an error only once it has to be.
glm::ivec2 size_from_header(const Image& image) {
    return probe_image(image.bytes) ? glm::ivec2(*image_size(image.bytes)) : glm::ivec2(0);
}

bool has_sliding_size(const LayerPlace& place) {
    return !place.size[0].parameter.empty() || !place.size[1].parameter.empty() || !place.scale.parameter.empty();
}

std::size_t rgba_size(glm::ivec2 size) {
    return std::size_t{4} * size.x * size.y;
}

}  // namespace

LayerStack::LayerStack(Model model, std::uint32_t material, const CompositeOptions& options, const Image* ground)
    : model_(std::move(model)),
      material_(material),
      longest_side_(static_cast<int>(std::min<std::size_t>(options.longest_side, limits::image_side))),
      ground_image_(ground) {
    if (material >= model_.materials().size()) {
        refuse(ErrorCode::invalid_argument, "there is no material ", material, ", as the model has ",
               model_.materials().size());
    }
    if (longest_side_ == 0) {
        refuse(ErrorCode::invalid_argument, "the longest side must be at least 1 pixel");
    }
    const Material& own = model_.materials()[material];
    const std::span<const Image> images = model_.images();
    if (ground == nullptr && own.base_color_texture.image != no_index) {
        ground_image_ = &images[own.base_color_texture.image];
    }
    // Loading has warned of images that are missing.
    if (ground_image_ != nullptr && ground_image_->bytes.empty()) {
        ground_image_ = nullptr;
    }
    ground_size_ = ground_image_ != nullptr ? size_from_header(*ground_image_) : glm::ivec2(0);
    for (const TextureLayer& rules : model_.controls().layers) {
        // The layers of an add-on that is open alone may name what only a body has.
        const auto image =
            rules.material == own.name ? std::ranges::find(images, rules.image, &Image::name) : images.end();
        if (image != images.end() && !image->bytes.empty()) {
            layers_.push_back({&rules, &*image, size_from_header(*image)});
        }
    }
    strokes_.resize(layers_.size());
    earlier_strokes_.resize(layers_.size());
    result.base_color = own.base_color;
}

/// In UV space, with the sliders at their defaults.
glm::vec2 LayerStack::usual_size(const Layer& decal) const {
    constexpr float least = 1e-4F;
    const glm::vec2 size = glm::abs(size_of(*decal.rules->place, model_.default_appearance()));
    return glm::clamp(size, least, 1 / least);
}

glm::ivec2 LayerStack::canvas_for(const Appearance& appearance) const {
    constexpr int plain_side = 1024;  // For decals alone on a plain colour.
    constexpr int sharpest_side = 2048;
    glm::ivec2 canvas = ground_size_;
    glm::vec2 sharp(0);  // Where every decal would keep all its pixels.
    for (const Layer& layer : layers_) {
        if (!is_worn(*layer.rules, appearance)) {
            continue;
        }
        if (layer.rules->place) {
            sharp = glm::max(sharp, glm::vec2(layer.image_size) / usual_size(layer));
        } else {
            canvas = glm::max(canvas, layer.image_size);
        }
    }
    if (canvas.x == 0 || canvas.y == 0) {
        canvas = glm::ivec2(plain_side);
    }
    while (2 * std::max(canvas.x, canvas.y) <= sharpest_side &&
           glm::any(glm::lessThanEqual(glm::vec2(2 * canvas), sharp))) {
        canvas *= 2;
    }
    while (std::max(canvas.x, canvas.y) > longest_side_) {
        canvas = (canvas + 1) / 2;
    }
    return canvas;
}

glm::ivec2 LayerStack::decoded_size(const Layer& layer, glm::ivec2 canvas) const {
    if (!layer.rules->place) {
        return canvas;
    }
    // A decal is filtered down once, to its size on the canvas. One that can grow keeps its pixels, but takes
    // the shape that it usually has, so that halving it suits both axes.
    const glm::vec2 own = glm::min(layer.image_size, glm::ivec2(longest_side_));
    glm::vec2 size = usual_size(layer) * glm::vec2(canvas);
    if (has_sliding_size(*layer.rules->place)) {
        constexpr float most_squeezed = 4;
        size = glm::max(size * std::min(own.x / size.x, own.y / size.y), glm::max(size, own / most_squeezed));
    }
    return glm::max(glm::round(glm::min(size, own)), 1.0F);
}

std::unique_ptr<LayerStack::Decoded> LayerStack::decode(const Layer& layer, glm::ivec2 canvas) const {
    return at_place(cat("layer ", quote(layer.rules->name), ": image ", quote(layer.image->name)), [&] {
        auto decoded = std::make_unique<Decoded>();
        if (const auto& place = layer.rules->place) {
            decoded->decal = decode_decal(*layer.image, decoded_size(layer, canvas), has_sliding_size(*place));
        } else {
            decoded->whole = decode_whole_layer(*layer.image, canvas);
        }
        return decoded;
    });
}

bool LayerStack::must_decode(const Layer& layer, const Appearance& appearance, glm::ivec2 canvas) const {
    return (!layer.decoded || canvas != canvas_) && opacity_of(*layer.rules, appearance) > 0;
}

/// Does all that can fail aside, and only then takes it in.
void LayerStack::prepare(const Appearance& appearance, glm::ivec2 canvas) {
    DecodeBudget budget;
    for (const Layer& layer : layers_) {
        if (opacity_of(*layer.rules, appearance) > 0) {
            // The time goes by an image's own size, and the memory by the size that it is held at.
            budget.spend(std::max(rgba_size(layer.image_size), rgba_size(decoded_size(layer, canvas))));
        }
    }
    std::vector<std::unique_ptr<Decoded>> decoded(layers_.size());
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        if (must_decode(layers_[i], appearance, canvas)) {
            decoded[i] = decode(layers_[i], canvas);
        }
    }
    if (canvas != canvas_) {
        Planes ground;
        if (ground_image_ != nullptr) {
            const Texture& texture = model_.materials()[material_].base_color_texture;
            ground =
                at_place("its base colour texture", [&] { return decode_ground(*ground_image_, texture, canvas); });
        }
        Pixels room;
        room.rgba.reserve(rgba_size(canvas));
        result.pixels = std::move(room);
        ground_planes_ = std::move(ground);
    }
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        if (decoded[i] || canvas != canvas_) {
            layers_[i].decoded = std::move(decoded[i]);
        }
    }
    if (canvas != canvas_) {
        std::ranges::fill(strokes_, Stroke{});  // They point into what has just gone.
    }
    canvas_ = canvas;
}

Stroke LayerStack::stroke_of(const Layer& layer, const Appearance& appearance) const {
    const TextureLayer& rules = *layer.rules;
    const float opacity = opacity_of(rules, appearance);
    if (opacity == 0) {
        return {};
    }
    const Color tint = rules.color.empty() ? Color{} : appearance.color(rules.color).value_or(Color{});
    Stroke stroke{&layer.decoded->whole, layer.decoded->whole.box(), rules.blend, opacity,
                  glm::vec3(tint.red, tint.green, tint.blue) / 255.0F};
    if (const auto& place = rules.place) {
        place_decal(stroke, layer.decoded->decal, value_of(place->center, appearance), size_of(*place, appearance),
                    value_of(place->turn, appearance), canvas_);
    }
    return stroke;
}

/// A layer that has just faded out stays until something else changes, since its slider may still be in a hand.
void LayerStack::release_hidden(const Appearance& appearance, bool others_changed) {
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        if (strokes_[i].opacity > 0 || !layers_[i].decoded) {
            continue;
        }
        if ((others_changed && earlier_strokes_[i].opacity == 0) || !is_worn(*layers_[i].rules, appearance)) {
            layers_[i].decoded.reset();
        }
    }
    if (std::ranges::all_of(layers_, [](const Layer& layer) { return !layer.decoded; })) {
        canvas_ = {0, 0};
        ground_planes_ = {};
        result.pixels = {};
    }
}

PixelBox LayerStack::update(const Appearance& appearance) {
    const glm::ivec2 canvas = canvas_for(appearance);
    if (std::ranges::any_of(layers_, [&](const Layer& layer) { return must_decode(layer, appearance, canvas); })) {
        at_place(cat("material ", quote(model_.materials()[material_].name)), [&] { prepare(appearance, canvas); });
    }
    std::swap(strokes_, earlier_strokes_);
    PixelBox changed;
    bool shown = false;
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        strokes_[i] = stroke_of(layers_[i], appearance);
        shown = shown || strokes_[i].opacity > 0;
        if (strokes_[i] != earlier_strokes_[i]) {
            changed.include(earlier_strokes_[i].box);
            changed.include(strokes_[i].box);
        }
    }
    const glm::vec4 color = model_.base_color(appearance, material_);
    const Ground ground{ground_image_ != nullptr ? &ground_planes_ : nullptr, color};
    const bool all_new = ground != ground_ || result.pixels.rgba.empty();
    release_hidden(appearance, ground != ground_ || !changed.empty());
    ground_ = ground;
    result.base_color = shown ? glm::vec4(1, 1, 1, color.a) : color;
    // This stays within the room that prepare() made.
    const glm::ivec2 size = shown ? canvas : glm::ivec2(0);
    result.pixels.width = static_cast<std::uint32_t>(size.x);
    result.pixels.height = static_cast<std::uint32_t>(size.y);
    result.pixels.rgba.resize(rgba_size(size));
    if (all_new || !shown) {
        changed = {{0, 0}, size};
    }
    if (changed.empty()) {
        return {};
    }
    paint_layers(ground, strokes_, changed, size.x, result.pixels.rgba.data());
    return changed;
}

}  // namespace likeness::detail
