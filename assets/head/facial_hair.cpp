#include "item.hpp"

// Beards are copies of the skin that they grow on, raised from it, so they follow every shape and expression.
namespace likeness::character {
namespace {

using Growth = double (*)(Vec);  // Above 0 where hair grows, reaching 1 well inside.

double away_from_lips(Vec point) {
    const double round_mouth = glm::length((Vec2(point) - Vec2(0, mouth_level - 0.12)) / Vec2(2.5, 1.05));
    return mix(1, (round_mouth - 1) * 2.2, ramp(4, 6, point.z));
}

double goatee_growth(Vec point) {
    return join(std::min(2.2 * (1 - glm::length((point - Vec(0, -7.3, 7.8)) / Vec(3.6, 3.6, 3.6))), -4.9 - point.y),
                away_from_lips(point), 0.3);
}

/// The skin where `growth` is above zero, with a border where it is not. `raise` moves each vertex off it.
template <class Raise>
Clay copy_skin(const Traits& traits, Paint paint, Growth growth, Raise raise) {
    static const Clay rest = build_head({});
    const Clay head = traits.rebuilds_face() ? build_head(traits) : rest;
    const auto& skin = rest.triangles.at(Paint::skin);
    Clay clay;
    std::map<std::uint32_t, std::uint32_t> copies;
    for (std::size_t first = 0; first < skin.size(); first += 3) {
        const auto face = std::span(skin).subspan(first, 3);
        if (std::none_of(face.begin(), face.end(),
                         [&](std::uint32_t i) { return growth(rest.vertices[i].position) > 0; })) {
            continue;
        }
        for (const std::uint32_t i : face) {
            const auto [copy, fresh] = copies.try_emplace(i, clay.vertices.size());
            if (fresh) {
                const Vec root = rest.vertices[i].position;
                Vertex vertex{.position = head.vertices[i].position,
                              .jaw = head.vertices[i].jaw,
                              .lip = head.vertices[i].lip,
                              .anchor = head.vertices[i].position};
                raise(vertex, root, growth(root));
                clay.add(vertex);
            }
            clay.triangles[paint].push_back(copy->second);
        }
    }
    return clay;
}

Clay build_moustache(const Traits& traits) {
    const std::vector<Vec2> line{{0, -4.6}, {0.9, -4.66}, {1.8, -4.85}, {2.55, -5.3}, {2.85, -6}};
    const std::vector<double> half_widths{0.4, 0.64, 0.64, 0.48, 0.2};
    const double lift =
        0.4 * traits[Trait::upper_lip] + 0.2 * traits[Trait::lips_apart] - 0.3 * traits[Trait::upper_roll];
    Clay clay;
    clay.sweep(Paint::beard, 28, 8, [&](double step) {
        const double across = -std::cos(step * pi);
        const double t = std::abs(across);
        const Vec centre =
            on_face((spline(line, t) + Vec2(0, lift * (1 - t))) * Vec2(across < 0 ? -1 : 1, 1), 0.16 * (1 - t));
        const double half_width = spline(half_widths, t) * std::sqrt(saturate((1 - t) * 10) + 0.001);
        return Section{centre, glm::normalize(Vec(centre.x * 0.16, 0.1, 1)), half_width, half_width * 0.68,
                       Vec(0.76 + 0.08 * std::cos(t * 28))};
    });
    for (Vertex& vertex : clay.vertices) {
        vertex.jaw = jaw_share(vertex.anchor.value_or(vertex.position)) * ramp(2, 2.8, std::abs(vertex.position.x));
        vertex.lip = 0.6;
    }
    return clay;
}

Clay build_tufts(const Traits& traits, Growth growth, double length) {
    Clay clay = copy_skin(traits, Paint::beard, growth, [&](Vertex& vertex, Vec root, double amount) {
        const double chin = bump(root, {0, -9.6, 6.8}, {3.6, 2.2, 3.5});
        const double strands =
            std::abs(std::sin(std::atan2(root.x, root.z + 2) * 17 + 0.5 * std::sin(root.y * 1.3)));
        // It starts under the skin, so its outline is smooth however coarse the grid.
        const double body = std::tanh(1.7 * amount);
        vertex.position += normal_of(head_field, root) * (body * (0.36 + 0.2 * strands + 0.3 * chin) - 0.03) +
                           Vec(0, -1, 0.3) * (length * chin * saturate(body) * mix(0.6, 1.35, strands));
        vertex.tint = Vec(mix(0.66, 0.92, strands));
    });
    clay.append(build_moustache(traits));
    return clay;
}

}  // namespace

double beard_growth(Vec point) {
    point = on_left(point);
    const double cheek_line =
        curve({{0, -4.7}, {2, -4.7}, {3.2, -4.6}, {4.6, -4.2}, {6, -2.7}, {6.8, -0.4}, {7.4, 1}}, point.x);
    const double throat = point.z - curve({{-12, 5.5}, {-10.4, 3.2}, {-7.5, 1.4}, {-4, 1.2}, {0, 1.7}}, point.y);
    return join(join((cheek_line - point.y) / 1.3, throat / 1.4, 0.5), away_from_lips(point), 0.4);
}

std::vector<Item> facial_hair() {
    std::vector<Item> styles{
        {.name = "none"},
        {.name = "stubble", .odds = {0.6F, 0, 0}},
        {.name = "moustache", .rebuild = build_moustache, .odds = {0.25F, 0, 0}},
        {.name = "goatee",
         .rebuild = [](const Traits& traits) { return build_tufts(traits, goatee_growth, 0.5); },
         .odds = {0.25F, 0, 0}},
        {.name = "beard",
         .rebuild = [](const Traits& traits) { return build_tufts(traits, beard_growth, 0.9); },
         .odds = {0.6F, 0, 0}},
    };
    for (Item& style : styles) {
        style.part = "facial_hair";
        style.layer = Layer::skin;
        style.shade = 0;
        style.built_in = true;
    }
    return styles;
}

}  // namespace likeness::character
