#include "editor/decals/textured_surface.hpp"

#include "core/pose/placement.hpp"

#include <glm/matrix.hpp>

#include <algorithm>

namespace likeness::app {
using namespace detail;

namespace {

float cross_2d(glm::vec2 a, glm::vec2 b) {
    return a.x * b.y - a.y * b.x;
}

glm::vec2 transformed_uv(const Texture& texture, glm::vec2 uv) {
    uv *= texture.scale;
    if (texture.rotation != 0) {
        const float cosine = std::cos(texture.rotation);
        const float sine = std::sin(texture.rotation);
        uv = {cosine * uv.x + sine * uv.y, cosine * uv.y - sine * uv.x};
    }
    return uv + texture.offset;
}

Bounds box_round(std::span<const glm::vec2> uvs) {
    Bounds box;
    for (const glm::vec2 uv : uvs) {
        box.include(glm::vec3(uv, 0));
    }
    return box;
}

}  // namespace

struct TexturedSurface::Face {
    std::uint32_t material = no_index;
    std::array<glm::vec3, 3> corners{};
    const Texture* texture = nullptr;
    std::array<glm::vec2, 3> mesh_uvs{};

    /// Twice its area long.
    [[nodiscard]] glm::vec3 normal() const { return glm::cross(corners[1] - corners[0], corners[2] - corners[0]); }

    /// Wrapped as one, so that the point with those shares of the corners lies on the image.
    [[nodiscard]] std::array<glm::vec2, 3> uvs(const glm::vec3& shares = glm::vec3(1.0F / 3)) const {
        std::array<glm::vec2, 3> uv{};
        std::ranges::transform(mesh_uvs, uv.begin(), [&](glm::vec2 own) { return transformed_uv(*texture, own); });
        const glm::vec2 tile = glm::floor(uv[0] * shares.x + uv[1] * shares.y + uv[2] * shares.z);
        for (const auto& [axis, wrap] : {std::pair(0, texture->wrap_u), std::pair(1, texture->wrap_v)}) {
            const bool flipped = wrap == Wrap::mirror && std::fmod(tile[axis], 2.0F) != 0;
            for (glm::vec2& corner : uv) {
                corner[axis] -= wrap == Wrap::clamp ? 0 : tile[axis];
                corner[axis] = flipped ? 1 - corner[axis] : corner[axis];
            }
        }
        return uv;
    }

    /// Calls `visit` with the index and the position of each of `points`, which lie in `box`, that is on this face.
    template <class Visit>
    void find(std::span<const glm::vec2> points, const Bounds& box, Visit visit) const {
        const std::array uv = uvs();
        if (glm::any(glm::lessThan(glm::max(uv[0], glm::max(uv[1], uv[2])), glm::vec2(box.min))) ||
            glm::any(glm::greaterThan(glm::min(uv[0], glm::min(uv[1], uv[2])), glm::vec2(box.max)))) {
            return;
        }
        const float area = cross_2d(uv[1] - uv[0], uv[2] - uv[0]);
        for (std::size_t i = 0; i < points.size(); ++i) {
            const float second = cross_2d(points[i] - uv[0], uv[2] - uv[0]) / area;
            const float third = cross_2d(uv[1] - uv[0], points[i] - uv[0]) / area;
            if (second >= 0 && third >= 0 && second + third <= 1) {
                visit(i, corners[0] * (1 - second - third) + corners[1] * second + corners[2] * third);
            }
        }
    }

    [[nodiscard]] glm::mat3x2 to_uv(const std::array<glm::vec2, 3>& uv) const {
        const glm::vec3 across = normal();
        const float squared = glm::dot(across, across);
        if (squared == 0 || cross_2d(uv[1] - uv[0], uv[2] - uv[0]) == 0) {
            return glm::mat3x2(0);
        }
        return glm::outerProduct(uv[1] - uv[0], glm::cross(corners[2] - corners[0], across) / squared) +
               glm::outerProduct(uv[2] - uv[0], glm::cross(across, corners[1] - corners[0]) / squared);
    }
};

glm::vec3 SurfaceSpot::step_for(glm::vec2 uv_step) const {
    const glm::mat2x3 back = glm::transpose(to_uv);
    return back * (glm::inverse(to_uv * back) * uv_step);
}

TexturedSurface::TexturedSurface(const Subject& subject) : model_(subject.model) {
    const BindPose pose = subject.pose != nullptr ? *subject.pose : fit_bind_pose(model_, subject.weights);
    for (std::uint32_t node = 0; node < model_.nodes().size(); ++node) {
        const std::uint32_t mesh = model_.nodes()[node].mesh;
        if (mesh == no_index || !model_.is_visible(subject.appearance, node)) {
            continue;
        }
        pieces_.push_back({&model_.meshes()[mesh].source(),
                           Placement(model_, pose, node).positions(subject.weights.of_node(node).weights),
                           model_.visible_indices(subject.appearance, node)});
        for (const glm::vec3& position : pieces_.back().positions) {
            bounds_.include(position);
        }
    }
}

template <class Wanted, class Visit>
void TexturedSurface::for_each_face(Wanted is_wanted, Visit visit) const {
    const Texture plain;
    for (const Piece& piece : pieces_) {
        for (std::size_t index = 0; index < piece.indices.size(); ++index) {
            const Primitive& primitive = piece.mesh->primitives[index];
            if (primitive.topology != Topology::triangles || !is_wanted(primitive.material)) {
                continue;
            }
            Face face{.material = primitive.material, .texture = &plain};
            if (face.material != no_index) {
                face.texture = &model_.materials()[face.material].base_color_texture;
            }
            const std::vector<glm::vec2>& uvs =
                face.texture->uv_set == 0 ? piece.mesh->uvs : piece.mesh->second_uvs;
            const std::vector<std::uint32_t>& indices = piece.indices[index];
            for (std::size_t first = 0; first + 2 < indices.size(); first += 3) {
                for (std::size_t corner = 0; corner < 3; ++corner) {
                    face.corners[corner] = piece.positions[indices[first + corner]];
                    face.mesh_uvs[corner] = uvs.empty() ? glm::vec2(0) : uvs[indices[first + corner]];
                }
                visit(face);
            }
        }
    }
}

/// One triangle may be badly unwrapped, so the mapping is averaged over the same island nearby.
void TexturedSurface::smooth(SurfaceSpot& spot) const {
    const float radius = 0.025F * radius_of(bounds_);
    const float uv_radius =
        radius * std::max(glm::length(glm::transpose(spot.to_uv)[0]), glm::length(glm::transpose(spot.to_uv)[1]));
    glm::mat3x2 sum(0);
    glm::vec3 normals(0);
    float total = 0;
    const auto add = [&](const Face& face) {
        const glm::vec3 step = (face.corners[0] + face.corners[1] + face.corners[2]) / 3.0F - spot.position;
        if (glm::length(step) > radius) {
            return;
        }
        const std::array uv = face.uvs();
        const float area = glm::dot(face.normal(), spot.normal);
        if (area > 0 && glm::distance((uv[0] + uv[1] + uv[2]) / 3.0F, spot.uv + spot.to_uv * step) < uv_radius) {
            sum += face.to_uv(uv) * area;
            normals += face.normal();
            total += area;
        }
    };
    for_each_face([&](std::uint32_t material) { return material == spot.material; }, add);
    if (total > 0) {
        spot.to_uv = sum / total;
        spot.normal = glm::normalize(normals);
    }
}

std::optional<SurfaceSpot> TexturedSurface::pick(const Ray& ray, std::string_view material) const {
    std::optional<SurfaceSpot> spot;
    float nearest = std::numeric_limits<float>::max();
    const auto is_wanted = [&](std::uint32_t index) {
        return material.empty() || (index != no_index && model_.materials()[index].name == material);
    };
    for_each_face(is_wanted, [&](const Face& face) {
        // Möller and Trumbore's test. A face that is edge on gives shares that are not numbers, and fails it.
        const glm::vec3 normal = face.normal();
        const glm::vec3 from = ray.origin - face.corners[0];
        const glm::vec3 swept = glm::cross(from, ray.direction);
        const float scale = -1 / glm::dot(ray.direction, normal);
        const float second = glm::dot(face.corners[2] - face.corners[0], swept) * scale;
        const float third = -glm::dot(face.corners[1] - face.corners[0], swept) * scale;
        const float distance = glm::dot(from, normal) * scale;
        if (second >= 0 && third >= 0 && second + third <= 1 && distance > 0 && distance < nearest) {
            nearest = distance;
            const glm::vec3 shares(1 - second - third, second, third);
            const std::array uv = face.uvs(shares);
            spot = {face.material, ray.origin + ray.direction * distance, glm::normalize(normal),
                    uv[0] * shares.x + uv[1] * shares.y + uv[2] * shares.z, face.to_uv(uv)};
        }
    });
    if (spot) {
        smooth(*spot);
        spot->normal = glm::faceforward(spot->normal, ray.direction, spot->normal);
    }
    return spot;
}

std::vector<std::optional<glm::vec3>> TexturedSurface::locate(std::span<const glm::vec2> uvs,
                                                              const SurfaceSpot& around,
                                                              const glm::vec3& eye) const {
    std::vector<std::optional<glm::vec3>> found(uvs.size());
    std::vector<float> distances(uvs.size(), std::numeric_limits<float>::max());
    const Bounds box = box_round(uvs);
    const auto search = [&](const Face& face) {
        face.find(uvs, box, [&](std::size_t i, const glm::vec3& point) {
            if (glm::distance(point, around.position) < distances[i]) {
                distances[i] = glm::distance(point, around.position);
                found[i] = glm::dot(face.normal(), eye - point) > 0 ? std::optional(point) : std::nullopt;
            }
        });
    };
    for_each_face([&](std::uint32_t material) { return material == around.material; }, search);
    return found;
}

std::vector<SurfaceSpot> TexturedSurface::spots_at(std::span<const glm::vec2> uvs,
                                                   std::string_view material) const {
    std::vector<SurfaceSpot> spots;
    const Bounds box = box_round(uvs);
    const auto search = [&](const Face& face) {
        face.find(uvs, box, [&](std::size_t i, const glm::vec3& point) {
            if (const float area = glm::length(face.normal()); area > 0) {
                spots.push_back({face.material, point, face.normal() / area, uvs[i]});
            }
        });
    };
    for_each_face([&](std::uint32_t own) { return own != no_index && model_.materials()[own].name == material; },
                  search);
    return spots;
}

}  // namespace likeness::app
