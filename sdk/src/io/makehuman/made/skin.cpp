#include "core/geometry/triangle_index.hpp"
#include "core/pose/transform.hpp"
#include "io/makehuman/made/landmarks.hpp"
#include "io/makehuman/made/made.hpp"
#include "io/makehuman/textures.hpp"
#include "io/png.hpp"

namespace likeness::detail::makehuman {
using namespace brush;

namespace {

/// By vertex, in x: the share of the sky that nearby skin hides. Only the head has creases worth the rays.
std::vector<glm::vec3> shade_in_creases(const Piece& body) {
    const std::vector<glm::vec3> places = body.places();
    const TriangleIndex index(places, body.mesh().primitives[0].indices);
    std::vector<glm::vec3> shade(places.size(), glm::vec3(0));
    constexpr int rays = 48;
    for (std::size_t vertex = 0; vertex < places.size(); ++vertex) {
        const glm::vec3& normal = body.mesh().normals[vertex];
        const glm::quat turn = shortest_arc({0, 0, 1}, normal);
        for (int ray = 0; ray < rays && places[vertex].y > 5.8F; ++ray) {
            const float out = std::sqrt((static_cast<float>(ray) + 0.5F) / rays);
            const float round = 2.4F * static_cast<float>(ray);
            const glm::vec3 way(std::cos(round) * out, std::sin(round) * out, std::sqrt(1 - out * out));
            shade[vertex].x += index.is_hit(places[vertex] + normal * 0.003F, turn * way, 0.45F) ? 1.0F / rays : 0;
        }
    }
    return shade;
}

/// Where blood shows through.
double flush_at(Vec point) {
    return 0.8 * bump(point, {0.43, 6.95, 1.3}, {0.22, 0.2, 0.4}) +
           0.8 * bump(point, {0, 6.93, 1.65}, {0.2, 0.17, 0.25}) +
           0.9 * bump(point, {0.88, 7.12, 0.45}, {0.14, 0.35, 0.3}) +
           0.35 * bump(point, {0, 6.28, 1.5}, {0.2, 0.13, 0.3}) + 0.6 * bump(point, {1.55, -3.6, 0.9}, Vec(0.45)) +
           0.6 * bump(point, {3.2, 3.5, -0.25}, Vec(0.35)) + 0.5 * ramp(4.2, 4.8, point.x);
}

/// Multiplies the tone.
Vec mottled(Vec point) {
    const double blotches =
        clouds(point * 2.5) + 0.7 * clouds(point * 9.0 + 3.0) + 0.5 * clouds(point * 27.0) - 1.1;
    const double pores = clouds(point * 110.0) + 0.6 * clouds(point * 60.0 + 7.0) - 0.8;
    const double moles = ramp(0.955, 0.985, clouds(point * 21.0 + 11.0)) * ramp(0.62, 0.7, clouds(point * 3.0));
    return Vec(0.975) - Vec(0.012, 0.035, 0.04) * blotches - Vec(0.028, 0.04, 0.042) * pores -
           Vec(0.2, 0.27, 0.3) * moles;
}

Vec face_tints(Vec point, Vec2 uv, const FaceMasks& masks) {
    Vec tint(1);
    const auto glaze = [&](double share, Vec color) { tint *= glm::mix(Vec(1), color, saturate(share)); };
    glaze(flush_at(point), {0.995, 0.905, 0.91});
    glaze(masks.nails(uv), {1, 0.93, 0.98});
    if (point.y < 6 || point.z < 1) {
        return tint;
    }
    glaze(bump(point, {0.25, 7.19, 1.4}, {0.15, 0.06, 0.2}), {0.92, 0.895, 0.92});
    glaze(bump(point, {0.28, 7.34, 1.4}, {0.17, 0.06, 0.2}), {0.93, 0.885, 0.895});
    // The roots of the lashes, and the wet rim inside them.
    glaze(along_eye(point, 0) * bell(above_upper_lid(point), 0, 0.012), {0.5, 0.45, 0.45});
    glaze(along_eye(point, 0) * bell(below_lower_lid(point), 0.012, 0.008), {0.86, 0.82, 0.82});
    glaze(bump(point, {0.195, 7.27, 1.37}, {0.025, 0.018, 0.1}), {1, 0.78, 0.82});
    const double lines = clouds({point.x * 130, point.y * 14, 0});
    glaze(masks.lips(point, uv),
          Vec(0.92, 0.735, 0.79) * (0.955 + 0.07 * lines) * mix(1, 0.95, ramp(6.6, 6.63, point.y)));
    return tint;
}

}  // namespace

Image paint_skin(const Figure& figure, const Library& library) {
    const Piece& body = figure.body();
    const Pixels shade = Canvas(body.mesh(), shade_in_creases(body), skin_side).paint([](Vec share, Vec2 /*uv*/) {
        return Dab{1, share};
    });
    const FaceMasks masks(library);
    const Pixels skin = Canvas(body.mesh(), body.places(), skin_side).paint([&](Vec point, Vec2 uv) {
        if (is_inside_head(point, uv)) {
            return Dab{1, Vec(0.8, 0.45, 0.5) * mix(0.25, 1, ramp(1.1, 1.5, point.z))};
        }
        const double hidden = std::min(1.0, 1.15 * texel_at(shade, uv).r);
        return Dab{
            1, mottled(point) * face_tints(on_left(point), uv, masks) * (Vec(1) - Vec(0.42, 0.58, 0.6) * hidden)};
    });
    return {"skin.jpg", encode_jpeg(skin)};
}

}  // namespace likeness::detail::makehuman
