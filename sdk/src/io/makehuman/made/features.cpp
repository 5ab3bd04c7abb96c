#include "io/makehuman/made/landmarks.hpp"
#include "io/makehuman/made/made.hpp"
#include "io/makehuman/people.hpp"
#include "io/makehuman/surface.hpp"
#include "io/makehuman/textures.hpp"
#include "io/png.hpp"

namespace likeness::detail::makehuman {
using namespace brush;

namespace {

constexpr double iris_radius = 0.058;

/// From the line of sight, or far for the back of the eye.
double from_pupil(Vec point) {
    return point.z < eye_centre.z ? 1 : glm::length(Vec2(on_left(point) - eye_centre));
}

/// Pale fibres round a black pupil, inside a dark rim.
double iris_at(Vec point) {
    const Vec2 way = glm::normalize(Vec2(on_left(point) - eye_centre) + 1e-9);
    const double out = from_pupil(point) / iris_radius;
    const double fibres = clouds({way * 14.0, out * 2}) + 0.6 * clouds({way * 35.0, out * 4});
    return ramp(0.33, 0.4, out) * (0.55 + 0.3 * fibres) * (1 - 0.6 * ramp(0.78, 1, out));
}

/// Gives each vertex of the groups a UV from where it lies.
Pattern mapped(const Figure& figure, std::initializer_list<std::string_view> groups,
               const std::function<Vec2(Vec, std::string_view)>& uv_at) {
    Pattern pattern = pattern_of_groups(figure.base(), groups);
    pattern.uvs.clear();
    for (const std::string_view group : groups) {
        for (const glm::uvec2 corner : figure.base().groups.find(group)->second) {
            pattern.uvs.emplace_back(uv_at(figure.base().positions[corner.x], group));
        }
    }
    std::vector<std::uint32_t> first(pattern.proxy.vertices.size(), no_index);
    for (std::uint32_t i = 0; i < pattern.corners.size(); ++i) {
        std::uint32_t& uv = first[pattern.corners[i].x];
        pattern.corners[i].y = uv = std::min(uv, i);
    }
    return pattern;
}

Item feature(const char* kind, const char* label, Pattern pattern, Surface surface, const Figure& figure) {
    return {cat("plain_", kind), kind, Piece(std::move(pattern), figure.base(), figure.rig()),
            std::move(surface),  kind, {.label = label, .hides_nothing = true}};
}

Item plain_lashes(const Figure& figure) {
    const Pattern pattern = mapped(
        figure, {"helper-l-eyelashes-1", "helper-l-eyelashes-2", "helper-r-eyelashes-1", "helper-r-eyelashes-2"},
        [&](Vec point, std::string_view group) {
            const Vec out = on_left(point) - eye_centre;
            const double length = saturate((glm::length(out) - 0.145) / 0.07);
            return Vec2(0.45 + 0.4 * std::atan2(out.x, out.z),
                        group.ends_with('1') ? 0.3 + 0.69 * length : 0.01 + 0.9 * length);
        });
    Image image = paint_image("lashes.png", 256, [](Vec2 uv) {
        const double place = uv.x * 44 + 1.5 * uv.y * clouds({uv.x * 12, 0, 0});
        const double left = 1 - uv.y / (0.65 + 0.3 * noise(static_cast<std::size_t>(place)));
        return Dab{ramp(0.1, -0.1, std::abs(place - std::floor(place) - 0.5) - 0.42 * left) * ramp(0, 0.1, left)};
    });
    return feature("eyelashes", "Eyelashes", pattern,
                   tinted_surface("eyelashes", std::move(image), 0.85F, AlphaMode::blend), figure);
}

Item plain_teeth(const Figure& figure) {
    const Pattern pattern =
        mapped(figure, {"helper-upper-teeth", "helper-lower-teeth"}, [](Vec point, std::string_view group) {
            const double above_bite = point.y - 6.6 - 0.17 * (1.47 - point.z);
            const bool upper = group == "helper-upper-teeth";
            return Vec2(std::atan2(std::abs(point.x), point.z - 0.95) / (upper ? 1.6 : 1.35),
                        std::clamp((upper ? above_bite : 0.02 - above_bite) / 0.2, 0.01, 0.99));
        });
    Image image = paint_image("teeth.png", 256, [](Vec2 uv) {
        const double place = 7.6 * uv.x;
        const double aside = std::abs(place - std::floor(place) - 0.5) * 2;
        const Vec enamel = Vec(1 - 0.45 * ramp(0.85, 1, aside)) * glm::mix(Vec(1), Vec(0.95, 0.9, 0.8), 2 * uv.y);
        const double gum = ramp(-0.03, 0.03, uv.y - 0.52 + 0.16 * aside * aside);
        return Dab{1, glm::mix(enamel, Vec(0.75, 0.4, 0.42), gum) * (1 - 0.65 * ramp(0.15, 0.8, uv.x))};
    });
    Surface surface = tinted_surface("teeth", std::move(image), 0.35F, AlphaMode::opaque);
    surface.material.base_color_texture.wrap_u = Wrap::clamp;
    return feature("teeth", "Teeth", pattern, std::move(surface), figure);
}

Item plain_tongue(const Figure& figure) {
    const Pattern pattern = mapped(figure, {"helper-tongue"}, [](Vec point, std::string_view /*group*/) {
        return Vec2(point.x + 0.5, point.z - 0.5);
    });
    Image image = paint_image("tongue.png", 64, [](Vec2 uv) {
        return Dab{1, Vec(mix(0.3, 1, ramp(0.4, 0.9, uv.y)) * (1 - 0.15 * bell(uv.x, 0.5, 0.025)))};
    });
    return feature("tongue", "Tongue", pattern,
                   tinted_surface("tongue", std::move(image), 0.45F, AlphaMode::opaque), figure);
}

}  // namespace

void add_irises(Item& eyes, ModelData& model) {
    Surface& surface = eyes.surface;
    const std::uint32_t image = surface.material.base_color_texture.image;
    const Pixels own = image == no_index ? Pixels() : pixels_of(surface.images[image]);
    const Canvas canvas(eyes.piece.mesh(), eyes.piece.places(), 1024);
    const auto is_cornea = [](Vec2 uv) { return uv.x > 0.85 && uv.y > 0.85; };
    ColorSlot slot = color_slot("eyes");
    slot.formerly = {"iris"};
    slot.former_default = Color{};

    // A supplied iris keeps its pattern, in its strongest channel.
    const auto level_at = [&](Vec2 uv) {
        const glm::vec4 texel = texel_at(own, uv);
        return static_cast<double>(std::max({texel.r, texel.g, texel.b}));
    };
    glm::dvec4 sum(0, 0, 0, 1e-9);
    if (own.rgba.empty()) {
        surface.material.base_color_texture.image = static_cast<std::uint32_t>(surface.images.size());
        surface.material.alpha_mode = AlphaMode::mask;
        surface.images.push_back({"eyes.png", encode_png(canvas.paint([&](Vec point, Vec2 uv) {
                                      return Dab{is_cornea(uv) ? 0.0 : 1.0,
                                                 glm::mix(Vec(0.86, 0.84, 0.82), Vec(0.8, 0.66, 0.64),
                                                          ramp(0.08, 0.16, from_pupil(point)))};
                                  }))});
    } else {
        static_cast<void>(canvas.paint([&](Vec point, Vec2 uv) {
            const bool on_ring = !is_cornea(uv) && std::abs(from_pupil(point) / iris_radius - 0.65) < 0.15;
            sum += on_ring ? glm::dvec4(Vec(texel_at(own, uv)), 1) : glm::dvec4(0);
            return Dab{};
        }));
    }
    const Vec mean = Vec(sum) / sum.a;
    const double usual = std::max({mean.r, mean.g, mean.b, 0.02});
    // MakeHuman's brown is redder than any eye, so only another colour is kept.
    if (!own.rgba.empty() && mean.r < 1.5 * mean.g) {
        slot.default_color = color_of(mean / 0.8);
    }
    const Pixels iris = canvas.paint([&](Vec point, Vec2 uv) {
        const double out = from_pupil(point) / iris_radius;
        if (is_cornea(uv) || out > 1.5) {
            return Dab{};
        }
        if (own.rgba.empty()) {
            return Dab{ramp(1.06, 0.98, out), Vec(iris_at(point))};
        }
        const glm::vec4 texel = texel_at(own, uv);
        const double coloured =
            std::max(ramp(0.9, 0.8, out), ramp(0.55, 0.25, std::min({texel.r, texel.g, texel.b})));
        return Dab{coloured, Vec(0.8 * level_at(uv) / usual * (1 - 0.5 * ramp(0.85, 1.05, out)))};
    });
    add_painted_layer({.name = "irises", .material = "eyes", .color = "eyes"}, iris, model);
    join_slot(std::move(slot), model);
    surface.color = {.name = "whites", .label = "Whites of the eyes", .default_color = Color{}, .hidden = true};
}

std::vector<Item> plain_features(const Figure& figure) {
    if (!figure.is_standard()) {
        return {};
    }
    return {plain_lashes(figure), plain_teeth(figure), plain_tongue(figure)};
}

}  // namespace likeness::detail::makehuman
