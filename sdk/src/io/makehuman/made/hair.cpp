#include "core/geometry/mesh_math.hpp"
#include "core/geometry/triangle_index.hpp"
#include "io/makehuman/made/landmarks.hpp"
#include "io/makehuman/made/made.hpp"
#include "io/makehuman/people.hpp"
#include "io/makehuman/surface.hpp"

#include <utility>

namespace likeness::detail::makehuman {
using namespace brush;

namespace {

/// The texture has this many locks side by side, and then a column of round tufts.
constexpr int lock_count = 6;
constexpr double lock_width = 0.125;

Image paint_strands() {
    return paint_image("strands.png", 512, [](Vec2 uv) {
        if (uv.x > lock_count * lock_width) {
            const double out = glm::length(glm::fract(uv * 4.0) - 0.5) * 2;
            const double coils = bell(clouds({uv * 70.0, 0}), 0.5, 0.13) * 0.6 + 0.4 * clouds({uv * 150.0, 3});
            return Dab{ramp(0.95, 0.75, out + 0.6 * (0.6 - coils) * ramp(0.3, 0.7, out)), Vec(0.55 + 0.42 * coils)};
        }
        const double across = std::abs(glm::fract(uv.x / lock_width) - 0.5) * 2;
        const double sway = uv.x + 0.006 * clouds({uv.x * 20, uv.y * 4, 0});
        const double fine = ramp(0.1, 0.9, clouds({sway * 230, uv.y * 2.5, 0}));
        const double clump = clouds({sway * 70, uv.y * 1.2, 5});
        const double body = ramp(1.05, 0.3, across) * ramp(1.05, 0.45, uv.y) * ramp(-0.03, 0.16, uv.y);
        const double tone = 0.12 * noise(static_cast<std::size_t>(uv.x / lock_width));
        return Dab{ramp(0.4, 0.8, body * 1.05 + 0.7 * (fine - 0.5) + 0.35 * (clump - 0.5)) * ramp(0, 0.1, body),
                   Vec((0.48 + 0.24 * fine + 0.24 * clump + tone) * mix(0.85, 1, ramp(0, 0.3, uv.y)))};
    });
}

/// How the locks of a style grow. The functions take a lock's root.
struct Comb {
    std::function<Vec(Vec root, Vec point)> flow;
    std::function<double(Vec root)> length;
    std::function<double(Vec root, double along)> height;
    int locks = 300;
    int steps = 5;
    double width = 0.2;
    double mess = 0.1;
    std::optional<double> parting;  // In x. The hair lies flat along it.
    bool hangs = false;             // It leaves the skull where that turns under.
};

/// Lays cards of hair over the head. Each vertex moves with the scalp nearest to it.
class Groom {
public:
    explicit Groom(const Figure& figure)
        : base_(figure.base().positions),
          skin_(faces_where(figure, [](Vec point) { return point.y > 4.5; })),
          scalp_(faces_where(figure, [](Vec point) { return within_hairline(point) > -0.1 && point.y > 7; })),
          normals_(smooth_normals(base_, skin_)),
          on_skin_(base_, skin_),
          on_scalp_(base_, scalp_) {}

    /// Evenly over the scalp, in a spiral from the crown.
    [[nodiscard]] std::vector<Vec> roots(int count, double margin) const {
        std::vector<Vec> roots;
        for (int i = 0; i < 2 * count; ++i) {
            const double up = 1 - (i + 0.5) / count;
            const double out = std::sqrt(1 - up * up);
            const glm::vec3 way(std::cos(2.39996 * i) * out, up, std::sin(2.39996 * i) * out);
            const auto hit = on_skin_.first_hit(skull_centre, way, 1.5F);
            if (const Vec root = skull_centre + Vec(way * (hit ? hit->distance : 0));
                hit && within_hairline(on_left(root)) > margin) {
                roots.push_back(root);
            }
        }
        return roots;
    }

    void comb(const Comb& style) {
        for (const Vec root : roots(style.locks, -0.01)) {
            const Vec astray = (random_point() - 0.5) * 2.0 * style.mess;
            const double step = style.length(root) * (0.85 + 0.3 * random()) / style.steps;
            const double layer = 0.6 + 0.4 * random();
            std::vector<std::pair<Vec, Vec>> path;
            Vec point = root;
            for (int i = 0; i <= style.steps; ++i) {
                const SurfacePoint skin = on_skin_.nearest(point);
                const double parted =
                    style.parting && point.y > 7.9 ? ramp(-0.1, 0.6, std::abs(point.x - *style.parting)) : 1;
                const double height = 0.012 + parted * layer * style.height(root, 1.0 * i / style.steps);
                const bool is_free = style.hangs && point.y < 7.5 && i > 0;
                Vec out = glm::normalize(Vec(skin.blend(normals_)));
                if (!is_free || glm::dot(point - Vec(skin.position), out) < height) {
                    point = Vec(skin.position) + out * height;
                }
                out = is_free ? glm::normalize(Vec(point.x, 0, point.z - skull_centre.z)) : out;
                path.emplace_back(point, out);
                const Vec way = glm::normalize(style.flow(root, point)) + astray;
                // The first step is short, as the texture fades in along it.
                point +=
                    glm::normalize(way - out * glm::dot(way, out) + 1e-6) * (i == 0 ? std::min(step, 0.08) : step);
            }
            add_lock(path, style.width);
        }
    }

    /// Round tufts that face out from the head, at some height above it.
    void add_tufts(int count, double size, const std::function<double(Vec)>& height) {
        for (const Vec root : roots(count, 0.04)) {
            const Vec out = glm::normalize(root - skull_centre + (random_point() - 0.5) * 0.3);
            const Vec centre = root + glm::normalize(root - skull_centre) * height(root) * (0.85 + 0.15 * random());
            const double radius = size * mix(0.55, 1, ramp(0, 0.3, within_hairline(on_left(root))));
            const Vec across = glm::normalize(glm::cross(out, random_point() - 0.5)) * radius;
            const Vec along = glm::cross(out, across);
            const Vec2 uv(0.75, std::floor(random() * 4) / 4);
            add_row(centre - along, across, uv, 0.25, false);
            add_row(centre + along, across, uv + Vec2(0, 0.25), 0.25, true);
        }
    }

    /// Locks wound round a ball.
    void add_knot(Vec centre, double radius) {
        for (int lock = 0; lock < 40; ++lock) {
            const Vec axis = glm::normalize(random_point() - Vec(0.5, 0.1, 1.2));
            const Vec first = glm::normalize(glm::cross(axis, random_point() - 0.5));
            const double lean = 1.5 * random() - 0.55;
            std::vector<std::pair<Vec, Vec>> path;
            for (int i = 0; i <= 8; ++i) {
                const Vec out = glm::normalize(first * std::cos(0.55 * i) +
                                               glm::cross(axis, first) * std::sin(0.55 * i) + axis * lean);
                path.emplace_back(centre + out * radius * (0.82 + 0.0045 * lock), out);
            }
            add_lock(path, 0.24);
        }
    }

    [[nodiscard]] Pattern take() {
        Pattern pattern = std::exchange(out_, {});
        // As MakeHuman's own hair does, it grows with the head: between the temples, front to back, and chin to
        // crown.
        const std::array<glm::uvec2, 3> ends{{{5399, 11998}, {791, 881}, {962, 5320}}};
        for (int axis = 0; axis < 3; ++axis) {
            const glm::uvec2 pair = ends[static_cast<std::size_t>(axis)];
            pattern.proxy.scales[static_cast<std::size_t>(axis)] = {
                pair, std::abs(base_[pair.x][axis] - base_[pair.y][axis])};
        }
        return pattern;
    }

private:
    static std::vector<std::uint32_t> faces_where(const Figure& figure, bool (*test)(Vec)) {
        const std::vector<glm::uvec2>& corners = figure.base().groups.find("body")->second;
        std::vector<std::uint32_t> faces;
        for (std::size_t first = 0; first < corners.size(); first += 3) {
            // Hair lies as if there were no ears.
            const Vec point = on_left(figure.base().positions[corners[first].x]);
            if (test(point) && (point.x < 0.77 || point.y < 6.5)) {
                faces.insert(faces.end(), {corners[first].x, corners[first + 1].x, corners[first + 2].x});
            }
        }
        return faces;
    }

    double random() { return noise(draws_++); }

    /// In the unit cube. Drawn one by one, since compilers evaluate arguments in different orders.
    Vec random_point() {
        const double z = random();
        const double y = random();
        return {random(), y, z};
    }

    /// Takes points, each with the way out from the head there.
    void add_lock(std::span<const std::pair<Vec, Vec>> path, double width) {
        const double u = std::floor(random() * lock_count) * lock_width;
        for (std::size_t i = 0; i < path.size(); ++i) {
            const Vec along =
                path[std::min(i + 1, path.size() - 1)].first - path[std::max<std::size_t>(i, 1) - 1].first;
            const Vec across = glm::normalize(glm::cross(along, path[i].second) + 1e-9) * (width / 2);
            add_row(path[i].first, across, {u, static_cast<double>(i) / static_cast<double>(path.size() - 1)},
                    lock_width, i > 0);
        }
    }

    void add_row(Vec middle, Vec across, Vec2 uv, double uv_width, bool joined) {
        const auto left = static_cast<std::uint32_t>(out_.uvs.size());
        for (const double side : {0.0, 1.0}) {
            const glm::vec3 point(middle + across * (2 * side - 1));
            const SurfacePoint scalp = on_scalp_.nearest(point);
            out_.proxy.vertices.push_back({scalp.corners, scalp.shares, point - scalp.position});
            out_.uvs.emplace_back(uv.x + side * uv_width, uv.y);
        }
        for (const std::uint32_t vertex : {left - 2, left - 1, left + 1, left - 2, left + 1, left}) {
            out_.corners.insert(out_.corners.end(), joined ? 1 : 0, glm::uvec2(vertex));
        }
    }

    std::span<const glm::vec3> base_;
    std::vector<std::uint32_t> skin_;
    std::vector<std::uint32_t> scalp_;
    std::vector<glm::vec3> normals_;
    TriangleIndex on_skin_;
    TriangleIndex on_scalp_;
    Pattern out_;
    std::size_t draws_ = 0;
};

double on_top(Vec root) {
    return ramp(7.5, 8.15, root.y);
}

/// Away from a parting, and then down.
Vec from_parting(Vec root, Vec point, double parting, double backwards) {
    const double high = ramp(7.6, 8.2, point.y);
    const double behind = ramp(0.3, -0.1, root.z);
    return {(root.x + 0.05 * std::sin(90 * root.z) > parting ? 1 : -1) * high * (1 - 0.8 * behind), -1.05 + high,
            -high * behind - backwards * ramp(0.5, 1.3, point.z)};
}

Comb tousled_comb() {
    return {[](Vec /*root*/, Vec point) { return point - Vec(0.1, 8.6, 0.1) + Vec(0.25 * on_top(point), 0, 0); },
            [](Vec root) {
                return mix(0.34, 0.62, on_top(root)) * mix(0.5, 1, ramp(0, 0.3, within_hairline(on_left(root))));
            },
            [](Vec root, double along) { return mix(0.025, 0.1, on_top(root)) * std::sin(2.2 * along); },
            480,
            5,
            0.2,
            0.16};
}

Comb side_parted_comb() {
    return {[](Vec root, Vec point) {
                return from_parting(root, point, 0.33, 0.55) -
                       Vec(0, 0, 0.5 * (1 - on_top(point)) * ramp(0.3, 0.7, point.z));
            },
            [](Vec root) { return mix(0.22, 0.9, on_top(root)); },
            [](Vec root, double along) {
                return mix(0.035, 0.1 + 0.08 * ramp(0.8, 1.4, root.z), on_top(root)) * std::sin(2.5 * along);
            },
            440,
            6,
            0.2,
            0.06,
            0.33};
}

Comb shoulder_length_comb() {
    return {[](Vec root, Vec point) { return from_parting(root, point, 0.1, 0.65); },
            [](Vec root) { return 1.03 * (root.y - 5.85) + 0.6 * on_top(root); },
            [](Vec root, double along) {
                return mix(0.07, 0.17, ramp(7.2, 8.4, root.y)) * (0.25 + 0.75 * ramp(0, 0.45, along));
            },
            330,
            13,
            0.28,
            0.03,
            0.1,
            true};
}

constexpr Vec knot_centre{0, 8.3, -0.3};

Comb gathered_comb() {
    return {[](Vec /*root*/, Vec point) { return knot_centre - point; },
            [](Vec root) { return std::min(1.3, 1.05 * glm::distance(root, knot_centre)); },
            [](Vec /*root*/, double along) { return 0.17 * std::sqrt(along) * (1 - 0.4 * along); },
            340,
            6,
            0.22,
            0.03};
}

}  // namespace

std::vector<Item> hair_styles(const Figure& figure) {
    std::vector<Item> styles;
    if (!figure.is_standard()) {
        return styles;
    }
    const Image strands = paint_strands();
    Groom groom(figure);
    const auto add = [&](const char* name, const char* label, std::vector<DriverCurve> odds, float roughness) {
        styles.push_back({name,
                          "hair",
                          Piece(groom.take(), figure.base(), figure.rig()),
                          tinted_surface("hair", strands, roughness, AlphaMode::mask),
                          "hair",
                          {.odds_by = std::move(odds), .label = label, .hides_nothing = true}});
    };
    const auto straight = [](const char* wearers) {
        std::vector<DriverCurve> odds = suits(wearers);
        odds.push_back({"African", {{0.4F, 1}, {0.7F, 0.05F}}});
        return odds;
    };
    groom.comb(tousled_comb());
    add("tousled", "Tousled", straight("male"), 0.52F);
    groom.comb(side_parted_comb());
    add("side_parted", "Side parting", straight("male"), 0.46F);
    groom.comb(shoulder_length_comb());
    add("shoulder_length", "Shoulder length", straight("female"), 0.46F);
    styles.back().choice.odds = 2;
    groom.comb(gathered_comb());
    groom.add_knot(knot_centre, 0.42);
    add("bun", "Bun", suits("female"), 0.46F);
    for (const double share : {0.3, 0.65, 1.0}) {
        groom.add_tufts(static_cast<int>(200 + 300 * share), 0.2, [&](Vec root) {
            return 0.02 + share * mix(0.14, 0.32, on_top(root)) * ramp(-0.1, 0.3, within_hairline(on_left(root)));
        });
    }
    add("afro", "Afro", {{"African", {{0.2F, 0.05F}, {0.6F, 1.2F}}}}, 0.9F);
    return styles;
}

}  // namespace likeness::detail::makehuman
