#include "core/geometry/mesh_math.hpp"
#include "io/makehuman/made/made.hpp"
#include "io/makehuman/people.hpp"
#include "io/makehuman/sorting.hpp"
#include "io/makehuman/surface.hpp"
#include "io/painting/canvas.hpp"
#include "io/png.hpp"

#include <map>
#include <tuple>

namespace likeness::detail::makehuman {
using namespace brush;

namespace {

/// A garment cut from one of the base mesh's helpers. The functions take points on the left side.
struct Cut {
    const char* name;
    const char* label;
    const char* part;
    const char* helper;
    std::function<double(Vec)> inside;  // How far within its hems.
    double (*ease)(Vec);                // How far it stands off the helper.
    double (*shade)(Vec);               // Its seams and folds, on either side.
    float odds = 1;
    const char* wearers = "";
};

/// `scoop` lowers the neckline in front, from 0 for a crew neck.
double within_top(Vec point, double sleeve, double scoop) {
    const Vec shoulder(1.68, 5.25, 0.15);
    const Vec elbow(3.13, 3.49, 0.13);
    const Vec wrist(4.31, 2.45, 1.75);
    const double down_arm = sleeve < 2 ? glm::dot(point - shoulder, glm::normalize(elbow - shoulder))
                                       : 2.28 + glm::dot(point - elbow, glm::normalize(wrist - elbow));
    const Vec neck(0, 6.05 - 0.3 * scoop + 0.35 * ramp(0.4, -0.3, point.z), 0.28 + 0.6 * scoop);
    const bool on_arm = point.x > 1.95 && point.y > 1.9;
    return std::min({point.y - 0.85,
                     on_arm        ? sleeve - down_arm
                     : point.x > 3 ? -1
                                   : 9,
                     glm::distance(point, neck) - 0.8 - 0.55 * scoop, 5.88 - point.y});
}

double within_bottom(Vec point, double hem) {
    return std::min({1.5 - point.y, point.y - hem, 3.3 - point.x});
}

double top_ease(Vec point) {
    const double torso = curve({{0.8, 0.1}, {1.6, 0.12}, {2.6, 0.13}, {3.8, 0.03}, {5.3, 0}}, point.y);
    return mix(torso, 0.055 * ramp(5.4, 4.4, point.y) * ramp(4.3, 3.8, point.x), ramp(1.7, 2.2, point.x));
}

double leg_ease(Vec point) {
    return curve({{-7.3, 0.17}, {-6.3, 0.15}, {-5, 0.05}, {-3.6, 0.1}, {-2.4, 0.08}, {-0.5, 0.02}, {1.5, 0}},
                 point.y);
}

double seam(double distance) {
    return 1 - 0.15 * bell(distance, 0, 0.015) + 0.04 * bell(distance, 0.05, 0.03);
}

/// Light and dark ridges that run across `grain`.
double folds(Vec point, Vec grain, double depth) {
    const Vec at = point * grain + 1.5 * clouds(point * 1.3);
    return 1 + depth * (clouds(at) - clouds(at + 0.35));
}

double top_shade(Vec point) {
    const Vec at = on_left(point);
    return folds(point, {2.6, 0.7, 2.6}, 0.12 * ramp(4.4, 2.8, at.y)) *
           folds(point, {0.9, 4, 1.2}, 0.1 * bell(at.y, 1.7, 0.8)) *
           folds({at.x - at.y, at.x + at.y, at.z}, {3, 0.7, 1}, 0.13 * ramp(1.4, 2.2, at.x)) *
           seam(at.y > 3.9 ? at.x - 1.5 - 0.2 * (at.y - 4.2) : 1);
}

double striped_shade(Vec point) {
    return top_shade(point) * mix(1.05, 0.5, ramp(0.2, 0.5, std::sin(point.y * 19)));
}

double check_shade(Vec point) {
    const auto bands = [](double along) { return 1 - 0.27 * ramp(-0.1, 0.1, std::sin(along * 11)); };
    const double button = ramp(0.06, 0.04, std::hypot(point.x, std::remainder(point.y, 0.85)));
    const double cloth = 1.08 * top_shade(point) * bands(std::abs(point.x) - 0.14) * bands(point.y);
    return point.z < 0.6 ? cloth : mix(cloth * square(seam(std::abs(point.x) - 0.14)), 0.3, button);
}

double trouser_shade(Vec point) {
    const Vec at = on_left(point);
    const double creased = 0.04 + 0.12 * (bell(at.y, -3.8, 0.7) + bell(at.y, -6.9, 0.7) + bell(at.y, -0.3, 0.5));
    const bool front = at.z > 0.4;
    const Vec2 pocket = glm::abs(Vec2(at) - Vec2(0.85, 0.3)) - Vec2(0.42, 0.45);
    const double pockets = front ? glm::distance(Vec2(at), Vec2(1.65, 1.2)) - 0.7 : std::max(pocket.x, pocket.y);
    return folds(point, {1, 4, 1}, creased) * seam(pockets) * seam(at.y > -0.6 ? at.x : 1) *
           seam(front && at.y > 0 ? point.x - 0.22 : 1) * (1 + 0.08 * bump(at, {1.3, -1.8, 1.2}, {0.5, 1.6, 0.6}));
}

double skirt_shade(Vec point) {
    return folds(point, {4, 0.15, 4}, 0.2 * ramp(1, -2, point.y));
}

double shoe_shade(Vec point) {
    const double laces =
        ramp(0.2, 0.14, std::abs(std::abs(point.x) - 2.2)) * ramp(0.3, 0.4, point.z) * ramp(1.05, 0.95, point.z);
    return mix(0.4, 1, ramp(-8.06, -8.03, point.y)) * seam(point.z - 1.35) *
           seam(point.z + 0.8 * (point.y + 7.8) - 0.1) * (1 - 0.4 * laces * ramp(0, 0.6, std::sin(point.z * 42)));
}

class Cutter {
public:
    Cutter(const Cut& cut, const Figure& figure) : cut_(cut), base_(figure.base().positions) {
        for (const glm::uvec2 corner : figure.base().groups.find(cut.helper)->second) {
            faces_.push_back(corner.x);
        }
        normals_ = smooth_normals(base_, faces_);
    }

    Pattern cut() {
        for (std::size_t first = 0; first < faces_.size(); first += 3) {
            cut_face(std::span(faces_).subspan(first, 3));
        }
        map_front_and_back();
        return std::move(out_);
    }

private:
    [[nodiscard]] double inside(std::uint32_t vertex) const { return cut_.inside(on_left(base_[vertex])); }

    /// A hem is turned in to the skin, with vertices of its own so that it does not bend the cloth's normals.
    enum class Row : std::uint8_t { cloth, hem, skin };

    /// Where the hem crosses the edge, or `from` itself if the two are one.
    std::uint32_t vertex_at(std::uint32_t from, std::uint32_t to, Row row) {
        const auto [place, fresh] = vertices_.emplace(std::tuple(from, to, row), out_.proxy.vertices.size());
        if (fresh) {
            const auto share =
                static_cast<float>(from == to ? 0 : std::max(0.02, inside(from) / (inside(from) - inside(to))));
            const glm::vec3 point = glm::mix(base_[from], base_[to], share);
            glm::vec3 offset = glm::mix(normals_[from], normals_[to], share) *
                               static_cast<float>(row == Row::skin ? -0.07 : cut_.ease(on_left(point)));
            offset.y = std::max(offset.y, -8.2F - point.y);  // Soles are flat.
            out_.proxy.vertices.push_back({{from, to, from}, {1 - share, share, 0}, offset});
        }
        return place->second;
    }

    void cut_face(std::span<const std::uint32_t> face) {
        std::vector<std::uint32_t> kept;
        glm::uvec2 leaves(no_index);
        glm::uvec2 enters(no_index);
        for (std::size_t i = 0; i < 3; ++i) {
            const std::uint32_t from = face[i];
            const std::uint32_t to = face[(i + 1) % 3];
            if (inside(from) > 0) {
                kept.push_back(vertex_at(from, from, Row::cloth));
            }
            if ((inside(from) > 0) != (inside(to) > 0)) {
                glm::uvec2& edge = inside(from) > 0 ? leaves : enters;
                edge = inside(from) > 0 ? glm::uvec2(from, to) : glm::uvec2(to, from);
                kept.push_back(vertex_at(edge.x, edge.y, Row::cloth));
            }
        }
        add_polygon(kept);
        if (leaves.x != no_index) {
            add_polygon(std::array{vertex_at(enters.x, enters.y, Row::hem), vertex_at(leaves.x, leaves.y, Row::hem),
                                   vertex_at(leaves.x, leaves.y, Row::skin),
                                   vertex_at(enters.x, enters.y, Row::skin)});
        }
    }

    void add_polygon(std::span<const std::uint32_t> vertices) {
        for (std::size_t last = 2; last < vertices.size(); ++last) {
            for (const std::uint32_t vertex : {vertices[0], vertices[last - 1], vertices[last]}) {
                out_.corners.emplace_back(vertex, 0);
            }
        }
    }

    /// Side by side in the texture, as they are seen from each way. Shoes are seen from above and below.
    void map_front_and_back() {
        std::vector<glm::vec3> places = out_.proxy.fit(base_);
        Bounds bounds;
        for (glm::vec3& place : places) {
            place = std::string_view(cut_.part) == "shoes" ? glm::vec3(place.x, -place.z, place.y) : place;
            bounds.include(place);
        }
        for (const float half : {0.0F, 0.5F}) {
            for (const glm::vec3& place : places) {
                const glm::vec2 share((place - bounds.min) / (bounds.max - bounds.min));
                out_.uvs.emplace_back(half + 0.01F + 0.48F * share.x, 0.99F - 0.98F * share.y);
            }
        }
        for (std::size_t first = 0; first < out_.corners.size(); first += 3) {
            const auto face = std::span(out_.corners).subspan(first, 3);
            const bool back =
                glm::cross(places[face[1].x] - places[face[0].x], places[face[2].x] - places[face[0].x]).z < 0;
            for (glm::uvec2& corner : face) {
                corner.y = corner.x + static_cast<std::uint32_t>(back ? places.size() : 0);
            }
        }
    }

    const Cut& cut_;
    std::span<const glm::vec3> base_;
    std::vector<std::uint32_t> faces_;
    std::vector<glm::vec3> normals_;
    std::map<std::tuple<std::uint32_t, std::uint32_t, Row>, std::uint32_t> vertices_;
    Pattern out_;
};

Item sew(const Cut& cut, const Figure& figure) {
    const std::string part = cut.part;
    Pattern pattern = Cutter(cut, figure).cut();
    pattern.drape = part == "shoes" ? 0 : 18;
    // Bare soles stand on the floor with or without shoes, and legs swing out of a skirt.
    const bool is_skirt = std::string_view(cut.helper) == "helper-skirt";
    for (std::size_t vertex = 0; vertex < figure.body().proxy().vertices.size() && part != "shoes"; ++vertex) {
        const Vec point = on_left(figure.base().positions[vertex]);
        pattern.proxy.deleted.push_back(cut.inside(point) > (is_skirt && point.y < 0 ? 1.2 : 0.25));
    }
    Piece piece(std::move(pattern), figure.base(), figure.rig());
    piece.round([](glm::vec3 point) { return point.y > 5.2F ? 0.0004F : 0.003F; });
    const Pixels cloth = Canvas(piece.mesh(), piece.places(), 1024).paint([&](Vec point, Vec2 /*uv*/) {
        const double weave = clouds(point * Vec(70, 25, 70)) + 0.6 * clouds(point * 12.0) - 0.8;
        return Dab{1, Vec(0.9 * cut.shade(point) * seam(cut.inside(on_left(point)) - 0.17) + 0.04 * weave)};
    });
    return {
        cut.name,
        "clothes",
        std::move(piece),
        tinted_surface(part, {cat(cut.name, ".jpg"), encode_jpeg(cloth)}, part == "shoes" ? 0.55F : 0.9F,
                       AlphaMode::opaque),
        part,
        {.odds = cut.odds, .odds_by = suits(cut.wearers), .label = cut.label, .hides_nothing = part == "shoes"}};
}

}  // namespace

std::vector<Item> plain_clothes(const Figure& figure, bool more) {
    std::vector<Item> clothes;
    if (!figure.is_standard()) {
        const Piece tights(pattern_of_groups(figure.base(), std::array<std::string_view, 1>{"helper-tights"}),
                           figure.base(), figure.rig());
        clothes.push_back({"bodysuit",
                           "clothes",
                           tights,
                           tinted_surface("clothes", {}, 0.85F, AlphaMode::opaque),
                           "bottom",
                           {.label = "Body suit"}});
        return clothes;
    }
    const char* const tights = "helper-tights";
    const auto top = [](double sleeve, double scoop) {
        return [=](Vec point) { return within_top(point, sleeve, scoop); };
    };
    const auto bottom = [](double hem) { return [=](Vec point) { return within_bottom(point, hem); }; };
    const auto snug = [](Vec /*point*/) { return 0.03; };
    const std::vector<Cut> cuts{
        {"tee", "T-shirt", "top", tights, top(1.45, 0), top_ease, top_shade},
        {"plain_trousers", "Trousers", "bottom", tights, bottom(-7.35), leg_ease, trouser_shade},
        {"plain_shoes", "Plain shoes", "shoes", tights, [](Vec point) { return -7.12 - point.y; }, snug,
         shoe_shade},
        {"jumper", "Jumper", "top", tights, top(4.3, 0), top_ease, top_shade, 1.5F},
        {"striped_top", "Striped top", "top", tights, top(3.2, 0.45), top_ease, striped_shade, 1.5F, "female"},
        {"check_shirt", "Check shirt", "top", tights, top(4.3, 0.1), top_ease, check_shade, 1.5F, "male"},
        {"shorts", "Shorts", "bottom", tights, bottom(-2.9), leg_ease, trouser_shade, 0.3F},
        {"skirt", "Skirt", "bottom", "helper-skirt", bottom(-3.9), [](Vec point) { return -0.02 * point.y; },
         skirt_shade, 1.5F, "female"},
    };
    for (const Cut& cut : std::span(cuts).first(more ? cuts.size() : 3)) {
        clothes.push_back(sew(cut, figure));
    }
    if (more) {
        clothes[0].choice.formerly = clothes[0].surface.color.formerly = {"bodysuit"};
        clothes[0].choice.occupies = {under_top};
        clothes[1].choice.occupies = {under_bottom};
    }
    return clothes;
}

}  // namespace likeness::detail::makehuman
