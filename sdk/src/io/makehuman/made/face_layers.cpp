#include "io/makehuman/made/landmarks.hpp"
#include "io/makehuman/made/made.hpp"
#include "io/makehuman/people.hpp"

#include <algorithm>

namespace likeness::detail::makehuman {
using namespace brush;

namespace {

struct BrowStyle {
    const char* name;
    const char* wearers;
    double thickness;
    double arch;
    double density;
};

constexpr auto brow_styles = std::to_array<BrowStyle>({
    {"natural", "", 0.032, 0.022, 0.8},
    {"fine", "female", 0.022, 0.035, 0.75},
    {"arched", "female", 0.028, 0.048, 0.9},
    {"thick", "male", 0.041, 0.016, 0.92},
});

Dab brow_at(Vec point, const BrowStyle& style) {
    if (point.z < 1 || std::abs(point.y - 7.45) > 0.16) {
        return {};
    }
    const double along = (point.x - 0.1) / 0.47;
    const double middle = 7.448 + style.arch * curve({{0, 0}, {0.3, 0.75}, {0.6, 1}, {1, 0.2}}, along) -
                          0.05 * square(std::max(0.0, along - 0.55) / 0.45);
    const double half = style.thickness * curve({{0, 0.95}, {0.2, 1.05}, {0.65, 0.8}, {1, 0.25}}, along);
    const double across = point.y - middle;
    // Hairs stand up at the inner end, and lie ever flatter.
    const double lie = 0.075 * std::log(std::max(along, 0.0) + 0.1) + 0.12 * along;
    const double hairs = clouds({(point.y - lie) * 170, point.x * 22, 0});
    const double shape = ramp(1.3, 0.55, std::abs(across) / half + 0.5 * (0.5 - hairs)) * ramp(-0.04, 0.26, along) *
                         ramp(1.06, 0.85, along);
    return {style.density * shape * (0.58 + 0.6 * hairs), Vec(0.85 + 0.15 * hairs)};
}

/// `ragged` is how far single hairs stray over its edge.
Dab short_hair(Vec point, double share, double opacity, double ragged) {
    if (share <= 0) {
        return {};
    }
    // Few levels keep the image small.
    const double hairs = std::round(4 * ramp(0.1, 0.9, clouds(point * Vec(130, 45, 130)))) / 4;
    return {opacity * ramp(0, 1, share * 1.1 + ragged * std::min(share, 0.4) * (hairs - 0.7)) * (0.8 + 0.3 * hairs),
            Vec(0.58 + 0.42 * hairs)};
}

double scalp_at(Vec point) {
    return point.y < 6.4 ? 0 : ramp(-0.08, 0.16, within_hairline(point) + 0.05 * (clouds(point * 9.0) - 0.5));
}

double moustache_at(Vec point) {
    const double top = curve({{0, 6.81}, {0.15, 6.8}, {0.27, 6.72}, {0.34, 6.58}}, point.x);
    return ramp(-0.03, 0.07, top - point.y) * ramp(6.56, 6.63, point.y) * ramp(0.36, 0.29, point.x) *
           ramp(1.2, 1.3, point.z);
}

double goatee_at(Vec point) {
    const double chin =
        ramp(0.38, 0.26, point.x) * ramp(6.68, 6.55, point.y) * ramp(1.02, 1.2, point.z) * ramp(6, 6.1, point.y);
    return std::max(moustache_at(point), chin * (1 - 0.85 * bump(point, {0.15, 6.47, 1.5}, {0.1, 0.07, 0.3})));
}

double beard_at(Vec point) {
    const double top = curve({{0.25, 6.68}, {0.45, 6.72}, {0.6, 6.88}, {0.69, 7.2}}, point.x);
    const double back = curve({{5.9, 0.85}, {6.3, 0.62}, {6.8, 0.64}, {7.2, 0.72}}, point.y);
    return std::max(goatee_at(point), ramp(-0.06, 0.14, top - point.y) * ramp(-0.02, 0.14, point.z - back) *
                                          ramp(6.05, 6.3, point.y + 0.25 * (point.z - 0.8)) *
                                          ramp(0.2, 0.32, point.x + std::max(0.0, 6.35 - point.y) * 2));
}

/// The darkness of a crease along a curve of y over x.
double crease(Vec point, std::initializer_list<Vec2> line, double width) {
    const double from = line.begin()->x;
    const double to = (line.end() - 1)->x;
    return bell(point.y, curve(line, point.x), width) * ramp(from - 0.04, from + 0.03, point.x) *
           ramp(to + 0.02, to - 0.06, point.x);
}

Dab lines_of_age(Vec point, Vec2 /*uv*/) {
    if (point.z < 0.9 || point.y < 6) {
        return {};
    }
    const Vec at = on_left(point) + Vec(0, 0.025 * (clouds(point * 7.0) - 0.5), 0);
    double dark = 0;
    for (const double y : {7.62, 7.7, 7.78}) {
        dark += 0.55 * clouds(point * Vec(4, 14, 1)) *
                crease(at, {{-0.1, y - 0.01}, {0.25, y + 0.01}, {0.5, y - 0.03}}, 0.009);
    }
    for (const double slope : {-0.07, -0.015, 0.04}) {
        dark += 0.55 * crease(at, {{0.48, 7.275 + slope / 4}, {0.62, 7.275 + slope}}, 0.007);
    }
    dark += 0.6 * crease(at, {{0.2, 7.21}, {0.31, 7.16}, {0.47, 7.19}}, 0.012);
    dark += 0.55 * crease(at, {{0.2, 6.92}, {0.29, 6.8}, {0.37, 6.56}}, 0.035);
    dark += 0.5 * bump(at, {0.045, 7.47, 1.55}, {0.008, 0.06, 0.2});
    dark += 0.3 *
            ramp(0.6, 0.9, (clouds(point * 17.0) + clouds(Vec(point.y, point.x + point.y, point.z) * 23.0)) / 2) *
            ramp(0.9, 1.1, point.z);
    return {dark * (0.6 + 0.6 * clouds(point * 12.0)) * ramp(6, 6.2, point.y), {0.72, 0.62, 0.58}};
}

class FacePainter {
public:
    FacePainter(const Figure& figure, const Library& library, ModelData& model)
        : canvas_(figure.body().mesh(), figure.body().places(), skin_side), masks_(library), model_(model) {}

    void paint() {
        for (const char* slot : {"hair", "eyebrows", "lipstick", "eye_shadow"}) {
            join_slot(color_slot(slot), model_);
        }
        join_slot(color_slot("eyebrows"), model_).follows = "hair";
        paint_marks();
        paint_make_up();
        paint_hair();
        paint_brows();
        paint_beards();
    }

private:
    /// A layer on the outside of the head, the same on both sides.
    void add(TextureLayer layer, const Brush& dab_at) {
        add_anywhere(std::move(layer), [&](Vec point, Vec2 uv) {
            return point.y < 5.8 || is_inside_head(point, uv) ? Dab{} : dab_at(on_left(point), uv);
        });
    }

    void add_anywhere(TextureLayer layer, const Brush& dab_at) {
        layer.material = "skin";
        add_painted_layer(std::move(layer), canvas_.paint(dab_at), model_);
    }

    /// Returns what shows a layer with it alone.
    std::vector<LayerCondition> choice(const char* part, const char* name, const char* wearers, float odds) {
        PartSlot& slot = join_part(part, model_);
        add_choice({.name = name, .odds = odds, .odds_by = suits(wearers)}, slot);
        return {{part, {name}}};
    }

    void start_at_none(const char* part, float odds) {
        PartSlot& slot = join_part(part, model_);
        slot.default_choice = slot.choices.front().nodes.empty() ? no_choice : slot.default_choice;
        slot.choices.back().odds = odds;
    }

    void paint_marks() {
        model_.controls.parameters.push_back({.name = "freckles",
                                              .group = "Skin",
                                              .random = glm::vec2(0, 0.9F),
                                              .odds = {{0, 1}, {0.1F, 0.05F}, {0.9F, 0.03F}}});
        add_anywhere({.name = "freckles", .blend = LayerBlend::multiply, .opacity = {1, "freckles"}},
                     [&](Vec point, Vec2 uv) {
                         if (point.y < 6.3 || point.z < 0.9 || is_inside_head(point, uv)) {
                             return Dab{};
                         }
                         const double thick = 0.3 + bump(point, {0, 7.05, 1.5}, {0.6, 0.22, 0.6});
                         const double spots = 0.6 * clouds(point * 62.0) + 0.4 * clouds(point * 37.0 + 5.0);
                         return Dab{0.55 * ramp(0.76, 0.95, spots + 0.17 * thick) *
                                        masks_.face(on_left(point), uv) * (1 - masks_.lips(on_left(point), uv)),
                                    {0.82, 0.68, 0.56}};
                     });
        add_anywhere(
            {.name = "lines_of_age",
             .blend = LayerBlend::multiply,
             .opacity_by = {{"Age", {{0.58F, 0}, {0.9F, 1}}}}},
            [](Vec point, Vec2 uv) { return is_inside_head(point, uv) ? Dab{} : lines_of_age(point, uv); });
    }

    void paint_make_up() {
        choice("makeup", "light", "female", 0.8F);
        choice("makeup", "lipstick", "female", 0.4F);
        choice("makeup", "evening", "female", 0.2F);
        start_at_none("makeup", 1);
        join_part("makeup", model_).label = "Make-up";
        const auto with = [](std::vector<std::string> choices) {
            return std::vector<LayerCondition>{{"makeup", std::move(choices)}};
        };
        const Brush lips = [&](Vec point, Vec2 uv) {
            return Dab{0.85 * masks_.lips(point, uv), Vec(0.9 + 0.1 * clouds({point.x * 130, point.y * 14, 0}))};
        };
        add({.name = "blush", .blend = LayerBlend::multiply, .with = with({"light", "evening"})}, [&](Vec point,
                                                                                                      Vec2 uv) {
            return Dab{bump(point, {0.5, 7, 1.25}, {0.18, 0.15, 0.3}) * masks_.face(point, uv), {1, 0.92, 0.94}};
        });
        add({.name = "lip_tint", .opacity = {0.45F}, .color = "lipstick", .with = with({"light"})}, lips);
        add({.name = "lipstick", .color = "lipstick", .with = with({"lipstick", "evening"})}, lips);
        add({.name = "eye_shadow", .color = "eye_shadow", .with = with({"evening"})},
            [&](Vec point, Vec2 uv) { return Dab{0.7 * masks_.eyelids(point, uv)}; });
        add({.name = "eye_liner", .with = with({"light", "evening"})}, [](Vec point, Vec2 /*uv*/) {
            const double width = 0.008 + 0.008 * ramp(0.25, 0.42, point.x);
            return Dab{0.85 * along_eye(point, 0.03) * bell(above_upper_lid(point), 0.003, width),
                       {0.08, 0.06, 0.06}};
        });
        if (masks_.has_nails()) {
            add_anywhere({.name = "nail_polish", .color = "lipstick", .with = with({"evening"})},
                         [&](Vec /*point*/, Vec2 uv) { return Dab{masks_.nails(uv)}; });
        }
    }

    void paint_hair() {
        add({.name = "cropped_hair", .color = "hair", .with = choice("hair", "cropped", "male", 1)},
            [](Vec point, Vec2 /*uv*/) { return short_hair(point, scalp_at(point), 0.97, 0.25); });
        add({.name = "receding_hair", .color = "hair", .with = choice("hair", "receding", "male", 1.5F)},
            [](Vec point, Vec2 /*uv*/) {
                const double bald =
                    ramp(7.55, 8.2,
                         point.y + 0.3 * (point.z - 0.4) - 0.25 * point.x + 0.15 * (clouds(point * 5.0) - 0.5));
                return short_hair(point, scalp_at(point) * (1 - bald), 0.85, 0.6);
            });
        std::vector<PartChoice>& choices = join_part("hair", model_).choices;
        choices.back().odds = 0.15F;
        choices.back().odds_by = suits("male");
        choices.end()[-2].odds_by.push_back({"Age", {{0.58F, 0}, {0.8F, 1}}});
        // Where there is no other style, women have this one too.
        choices.end()[-3].odds_by[0].points[0].y = 0.02F;
    }

    void paint_brows() {
        for (const BrowStyle& style : brow_styles) {
            add({.name = cat(style.name, "_brows"),
                 .color = "eyebrows",
                 .with = choice("eyebrows", style.name, style.wearers, 1)},
                [&](Vec point, Vec2 /*uv*/) { return brow_at(point, style); });
        }
        join_part("eyebrows", model_).fallback = brow_styles[0].name;
    }

    void paint_beards() {
        const auto beard = [&](const char* name, float odds, double (*shape)(Vec), double opacity) {
            add({.name = name, .color = "eyebrows", .with = choice("facial_hair", name, "male", odds)},
                [&](Vec point, Vec2 uv) {
                    const Vec inwards(point.x * 0.95, 6.61 + (point.y - 6.61) * 0.9, point.z);
                    return short_hair(point, shape(point) * (1 - masks_.lips(inwards, uv)), opacity, 1.2);
                });
        };
        beard("stubble", 0.9F, beard_at, 0.3);
        beard("moustache", 0.12F, moustache_at, 0.8);
        beard("goatee", 0.2F, goatee_at, 0.68);
        beard("beard", 0.4F, beard_at, 0.74);
        start_at_none("facial_hair", 1);
    }

    Canvas canvas_;
    FaceMasks masks_;
    ModelData& model_;
};

}  // namespace

void paint_face(const Figure& figure, const Library& library, ModelData& model) {
    FacePainter(figure, library, model).paint();
}

void add_scalp_under(const std::string& style, const ModelData& body, ModelData& add_on) {
    TextureLayer layer = *std::ranges::find(body.controls.layers, "cropped_hair", &TextureLayer::name);
    layer.name = style + "_scalp";
    layer.with = {{"hair", {style}}};
    add_on.images.push_back(*std::ranges::find(body.images, layer.image, &Image::name));
    add_on.controls.layers.push_back(std::move(layer));
}

}  // namespace likeness::detail::makehuman
