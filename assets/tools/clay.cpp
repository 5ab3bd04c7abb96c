#include "tools/clay.hpp"

#include <array>

namespace likeness::character {

std::uint32_t Clay::add(const Vertex& vertex) {
    vertices.push_back(vertex);
    return static_cast<std::uint32_t>(vertices.size() - 1);
}

void Clay::quad(Paint paint, std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    auto& list = triangles[paint];
    list.insert(list.end(), {a, b, c, a, c, d});
}

void Clay::stitch(Paint paint, std::size_t rings, std::size_t count) {
    const auto at = [&](std::size_t ring, std::size_t i) {
        return static_cast<std::uint32_t>(vertices.size() - (rings - ring) * count + i % count);
    };
    for (std::size_t ring = 0; ring + 1 < rings; ++ring) {
        for (std::size_t i = 0; i < count; ++i) {
            quad(paint, at(ring, i), at(ring, i + 1), at(ring + 1, i + 1), at(ring + 1, i));
        }
    }
}

void Clay::append(const Clay& other) {
    for (const auto& [paint, list] : other.triangles) {
        for (const std::uint32_t vertex : list) {
            triangles[paint].push_back(vertex + static_cast<std::uint32_t>(vertices.size()));
        }
    }
    vertices.insert(vertices.end(), other.vertices.begin(), other.vertices.end());
}

Clay Clay::mirror_image() const {
    Clay image = *this;
    for (Vertex& vertex : image.vertices) {
        vertex.position = mirrored(vertex.position);
        vertex.anchor = vertex.anchor ? std::optional(mirrored(*vertex.anchor)) : std::nullopt;
        vertex.normal = vertex.normal ? std::optional(mirrored(*vertex.normal)) : std::nullopt;
    }
    for (auto& [paint, list] : image.triangles) {
        for (std::size_t first = 0; first < list.size(); first += 3) {
            std::swap(list[first + 1], list[first + 2]);
        }
    }
    return image;
}

Clay Clay::both_sides() const {
    Clay both = *this;
    both.append(mirror_image());
    return both;
}

void Clay::cut(Paint paint, const Field& side, const Field& within) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> made;
    const auto crossing = [&](std::uint32_t from, std::uint32_t to) -> std::optional<std::uint32_t> {
        const Vertex start = vertices[from];
        const Vertex end = vertices[to];
        const Vec2 sides(side(start.position), side(end.position));
        const double along = sides.x * sides.y < 0 ? sides.x / (sides.x - sides.y) : 0;
        const Vec point = glm::mix(start.position, end.position, along);
        if (!start.normal || !end.normal || std::abs(along - 0.5) > 0.44 || within(point) <= 0) {
            return std::nullopt;
        }
        const auto [entry, fresh] = made.try_emplace(std::minmax(from, to), vertices.size());
        if (fresh) {
            add({.position = point,
                 .tint = glm::mix(start.tint, end.tint, along),
                 .drape = mix(start.drape, end.drape, along),
                 .anchor = start.anchor && end.anchor ? std::optional(glm::mix(*start.anchor, *end.anchor, along))
                                                      : std::nullopt,
                 .normal = glm::normalize(glm::mix(*start.normal, *end.normal, along))});
        }
        return entry->second;
    };
    std::vector<std::uint32_t>& faces = triangles.at(paint);
    std::vector<std::uint32_t> pieces;
    for (std::size_t first = 0; first < faces.size(); first += 3) {
        std::vector<std::uint32_t> outline;
        std::size_t hub = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            outline.push_back(faces[first + i]);
            if (const auto middle = crossing(faces[first + i], faces[first + (i + 1) % 3])) {
                hub = outline.size();
                outline.push_back(*middle);
            }
        }
        for (std::size_t i = 1; i + 1 < outline.size(); ++i) {
            pieces.insert(pieces.end(), {outline[hub], outline[(hub + i) % outline.size()],
                                         outline[(hub + i + 1) % outline.size()]});
        }
    }
    faces = std::move(pieces);
}

void Clay::sweep(Paint paint, std::size_t steps, std::size_t sides,
                 const std::function<Section(double)>& section_at) {
    std::vector<Section> sections;
    for (std::size_t step = 0; step <= steps; ++step) {
        sections.push_back(section_at(share(step, steps)));
    }
    for (std::size_t step = 0; step <= steps; ++step) {
        const Section& section = sections[step];
        const Vec along = glm::normalize(sections[std::min(step + 1, steps)].centre -
                                         sections[std::max<std::size_t>(step, 1) - 1].centre);
        const Vec across = glm::normalize(glm::cross(section.up, along));
        for (std::size_t side = 0; side < sides; ++side) {
            const double angle = 2 * pi * share(side, sides);
            add({.position = section.centre + across * (std::cos(angle) * section.half_width) +
                             glm::cross(along, across) * (std::sin(angle) * section.half_height),
                 .tint = section.tint,
                 .anchor = section.centre});
        }
    }
    stitch(paint, steps + 1, sides);
}

void Clay::ball(Paint paint, Vec centre, Vec radii, Vec tint) {
    sweep(paint, 8, 12, [&](double t) {
        const double girth = std::sin(t * pi) + 1e-3;
        return Section{
            centre - Vec(0, 0, std::cos(t * pi) * radii.z), {0, 1, 0}, radii.x * girth, radii.y * girth, tint};
    });
}

void Clay::band(Paint paint, const Band& ring) {
    // Outwards and upwards. Its inner face is never seen.
    constexpr auto profile = std::to_array<Vec2>({{-1, -1}, {0.6, -1}, {1, -0.6}, {1, 0.6}, {0.6, 1}, {-1, 0.9}});
    const Vec front = glm::normalize(Vec(0, 0, 1) - ring.axis * ring.axis.z);
    const Vec side = glm::cross(ring.axis, front);
    const std::size_t count = ring.ribs > 0 ? 2 * ring.ribs : ring.radii.x > 8 ? 32 : 18;
    const bool is_cuff = std::abs(ring.centre.x) > ring.radii.x;
    for (const Vec2 step : profile) {
        for (std::size_t i = 0; i < count; ++i) {
            const Vec2 round(std::sin(2 * pi * share(i, count)), std::cos(2 * pi * share(i, count)));
            const double swell = std::pow(
                std::pow(std::abs(round.x), ring.squareness) + std::pow(std::abs(round.y), ring.squareness),
                -1 / ring.squareness);
            const Vec2 reach = round * swell * (ring.radii + step.x * ring.thickness);
            add({.position =
                     ring.centre + side * reach.x + front * reach.y + ring.axis * (step.y * ring.half_height),
                 .tint = Vec(ring.shade * (ring.ribs > 0 && i % 2 == 1 ? 0.74 : 1)),
                 .anchor = is_cuff ? std::optional(ring.centre) : std::nullopt});
        }
    }
    stitch(paint, profile.size(), count);
}

}  // namespace likeness::character
