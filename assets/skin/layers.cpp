#include "skin/layers.hpp"

#include "skin/marks.hpp"

namespace likeness::character {
namespace {

constexpr std::uint32_t skin_side = 1024;

struct Mark {
    const char* name = "";
    Dab (*dab_at)(Vec) = nullptr;
    LayerBlend blend = LayerBlend::normal;
    const char* color = "";
};

TextureLayer layer_of(const Mark& mark) {
    return {.name = mark.name,
            .material = mark.dab_at == marks::lipstick ? "lips" : "skin",
            .blend = mark.blend,
            .color = mark.color};
}

/// Fibres round a pupil, in grey, for the slot to colour.
Dab iris_at(Vec2 uv) {
    const Vec2 offset = (uv - 0.5) / iris_in_image;
    const double radius = glm::length(offset);
    const double turn = std::atan2(offset.y, offset.x) / (2 * pi) + 1;
    const auto fibres = [&](double count, std::size_t seed) {
        const double place = turn * count;
        const auto at = [&](double step) {
            return noise(seed + static_cast<std::size_t>(place + step) % static_cast<std::size_t>(count));
        };
        return mix(at(0), at(1), ramp(0, 1, glm::fract(place)));
    };
    const double strands = 0.5 * fibres(64, 0) + 0.5 * fibres(26, 100);
    const double collar = bell(radius, 0.6 + 0.07 * fibres(15, 200), 0.07);
    return {1, Vec(mix(0.04, saturate(mix(0.68, 1.06, strands) + 0.14 * collar), ramp(0.47, 0.53, radius)))};
}

Canvas canvas_of(const Piece& piece, std::uint32_t side) {
    std::vector<glm::vec3> places(piece.mesh.positions.size());
    for (std::uint32_t vertex = 0; vertex < places.size(); ++vertex) {
        places[vertex] = piece.modelled_at(vertex);
    }
    return {piece.mesh, places, side};
}

}  // namespace

void add_skin_layers(const Figure& figure, ModelData& model) {
    using enum LayerBlend;
    const Canvas head = canvas_of(figure.head, skin_side);
    const Canvas body = canvas_of(figure.body, 2 * skin_side);
    Controls& controls = model.controls;
    // A range that starts below zero leaves most random people without the mark.
    const auto with_slider = [&](const Mark& mark, const char* group, float usual,
                                 std::optional<glm::vec2> random) {
        controls.parameters.push_back({.name = mark.name,
                                       .group = group,
                                       .default_value = usual,
                                       .expression = false,
                                       .random = random,
                                       .inherited = random.has_value()});
        TextureLayer layer = layer_of(mark);
        layer.opacity.parameter = mark.name;
        head.add_layer(layer, mark.dab_at, model);
    };
    const auto with_choice = [&](const Canvas& canvas, const Mark& mark, const std::string& part,
                                 const std::string& choice) {
        TextureLayer layer = layer_of(mark);
        layer.with = {{part, {choice}}};
        canvas.add_layer(layer, mark.dab_at, model);
    };
    const auto with_part = [&](const Canvas& canvas, const std::string& part, float odds,
                               std::initializer_list<Mark> choices) {
        PartSlot slot{.name = part, .choices = {{.name = std::string(no_choice)}}, .inherited = false};
        for (Mark mark : choices) {
            slot.choices.push_back(
                {.name = mark.name, .odds = odds, .odds_by = {{"childhood", {{0, 1}, {0.15F, 0}}}}});
            const std::string name = part + '_' + mark.name;
            mark.name = name.c_str();
            with_choice(canvas, mark, part, slot.choices.back().name);
        }
        controls.parts.push_back(std::move(slot));
    };

    with_slider({"blush", marks::blush, multiply}, "Skin", 0.4F, glm::vec2(0, 0.7F));
    with_slider({"freckles", marks::freckles, multiply}, "Skin", 0, glm::vec2(-3, 1.2F));
    with_slider({"moles", marks::moles, multiply}, "Skin", 0, glm::vec2(-9, 3));
    head.add_layer({.name = "wrinkles",
                    .material = "skin",
                    .blend = multiply,
                    .opacity_by = {{"age", {{0.45F, 0}, {1, 1}}}, {"childhood", {{0, 1}, {0.3F, 0}}}}},
                   marks::wrinkles, model);
    with_part(body, "tattoo", 0.06F,
              {{"bands", marks::tattooed_bands, normal, "ink"}, {"vine", marks::tattooed_vine, normal, "ink"}});
    with_choice(head, {"stubble", marks::stubble, normal, "beard"}, "facial_hair", "stubble");
    with_choice(head, {"buzz", marks::buzz, normal, "hair"}, "hair", "buzz");
    with_choice(head, {"fade", marks::fade, normal, "hair"}, "hair", "fade");
    with_part(head, "scar", 0.02F, {{"cheek", marks::cheek_scar}, {"eye", marks::eye_scar}});
    with_part(head, "face_paint", 0,
              {{"stripes", marks::painted_stripes, normal, "ink"},
               {"mask", marks::painted_mask, normal, "ink"},
               {"whiskers", marks::painted_whiskers, normal, "ink"}});
    with_slider({"eye_shadow", marks::eye_shadow, normal, "eye_shadow"}, "Make-up", 0, std::nullopt);
    with_slider({"liner", marks::liner}, "Make-up", 0, std::nullopt);
    with_slider({"lipstick", marks::lipstick, normal, "lipstick"}, "Make-up", 0, std::nullopt);

    model.materials[static_cast<std::size_t>(Paint::iris)].base_color_texture.image =
        static_cast<std::uint32_t>(model.images.size());
    model.images.push_back(paint_image("iris.png", 256, iris_at));
}

}  // namespace likeness::character
