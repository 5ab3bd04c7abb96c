#include "io/painting/canvas.hpp"
#include "piece.hpp"
#include "skin/layers.hpp"
#include "unwrap.hpp"

// Each is drawn in centimetres of cloth.
namespace likeness::character {
namespace {

constexpr std::uint32_t cloth_side = 1024;
constexpr Vec cream{0.96, 0.94, 0.89};

/// 1 within `half_width` of each multiple of `period`.
double bands(double place, double period, double half_width) {
    constexpr double soft = 0.14;
    return ramp(half_width + soft, half_width - soft, std::abs(std::remainder(place, period)));
}

Dab stripes(Vec2 place) {
    return {0.92 * bands(place.y, 4.6, 0.85), cream};
}

Dab plaid(Vec2 place) {
    const double dark = (bands(place.x, 8, 1.8) + bands(place.y, 8, 1.8)) * 0.3;
    const double thread = 0.5 * std::max(bands(place.x + 4, 8, 0.16), bands(place.y + 4, 8, 0.16));
    return thread > dark ? Dab{thread, cream} : Dab{dark, {0.08, 0.07, 0.1}};
}

Dab dots(Vec2 place) {
    const Vec2 turned(std::remainder(place.x + place.y, 6), std::remainder(place.x - place.y, 6));
    return {0.95 * ramp(1.25, 0.9, glm::length(turned)), cream};
}

/// A twill, with pale threads down it.
Dab denim(Vec2 place) {
    const Vec2 pixel = glm::floor(place / cloth_span * static_cast<double>(cloth_side));
    const double thread = noise(static_cast<std::size_t>(
        pixel.x * 7 + std::floor(pixel.y / 32 + 5 * noise(static_cast<std::size_t>(pixel.x))) * 9001));
    return {0.04 + 0.1 * square(thread) + (std::fmod(pixel.x + pixel.y, 4) < 2 ? 0.07 : 0), {0.82, 0.88, 0.96}};
}

}  // namespace

void add_cloth_patterns(ModelData& model) {
    struct Pattern {
        std::string name;
        Dab (*dab_at)(Vec2);
        float odds;
    };
    const auto add = [&](const char* part, const char* label, const std::string& material,
                         std::initializer_list<Pattern> patterns) {
        PartSlot slot{.name = part,
                      .label = label,
                      .choices = {{.name = std::string(no_choice), .label = "Plain"}},
                      .inherited = false};
        for (const Pattern& pattern : patterns) {
            const std::string image = pattern.name + ".png";
            if (std::ranges::count(model.images, image, &Image::name) == 0) {
                model.images.push_back(
                    paint_image(image, cloth_side, [&](Vec2 uv) { return pattern.dab_at(uv * cloth_span); }));
            }
            slot.choices.push_back({.name = pattern.name, .odds = pattern.odds});
            model.controls.layers.push_back({.name = material + '_' + pattern.name,
                                             .material = material,
                                             .image = image,
                                             .with = {{part, {pattern.name}}}});
        }
        model.controls.parts.push_back(std::move(slot));
    };
    add("top_pattern", "Top's pattern", "top",
        {{"stripes", stripes, 0.2F}, {"plaid", plaid, 0.2F}, {"dots", dots, 0.05F}, {"denim", denim, 0.05F}});
    add("bottom_pattern", "Bottom's pattern", "trousers", {{"denim", denim, 0.6F}, {"plaid", plaid, 0}});
}

}  // namespace likeness::character
