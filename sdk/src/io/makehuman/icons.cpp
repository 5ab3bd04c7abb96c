#include "io/makehuman/icons.hpp"

#include "core/geometry/mesh_math.hpp"
#include "core/geometry/triangle_index.hpp"
#include "core/names/words.hpp"
#include "io/image_reduce.hpp"
#include "io/makehuman/textures.hpp"
#include "io/painting/canvas.hpp"
#include "io/png.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace likeness::detail::makehuman {
namespace {

constexpr std::uint32_t icon_side = 128;
constexpr std::uint32_t samples_across = 3;
constexpr Color mannequin{0xB8, 0x96, 0x80};

Mesh as_worn(const Mesh& mesh) {
    Mesh worn{.positions = morphed_positions(mesh, mesh.weights), .normals = mesh.normals, .uvs = mesh.uvs};
    worn.primitives = mesh.primitives;
    return worn;
}

Bounds bounds_of(const Mesh& mesh) {
    Bounds bounds;
    for (const glm::vec3& position : mesh.positions) {
        bounds.include(position);
    }
    return bounds;
}

/// A flat view from a little to one side.
class IconView {
public:
    IconView(const Bounds& subject, float least_size)
        : turn_(glm::rotate(glm::mat4(1), -0.4F, {0, 1, 0})),
          centre_(turn_ * ((subject.min + subject.max) / 2.0F)),
          size_(1.15F * std::max({subject.max.x - subject.min.x, subject.max.y - subject.min.y, least_size})) {}

    /// `nearer` settles whether skin or cloth shows where they touch.
    void draw(const Mesh& mesh, const Pixels& texture, Color tint, float nearer, bool cut_out) {
        const std::vector<std::uint32_t>& indices = mesh.primitives[0].indices;
        for (std::size_t first = 0; first < indices.size(); first += 3) {
            const SurfacePoint face{0, {indices[first], indices[first + 1], indices[first + 2]}};
            std::array<brush::Vec2, 3> corners{};
            for (int i = 0; i < 3; ++i) {
                const glm::vec3 at = (turn_ * mesh.positions[face.corners[i]] - centre_) / size_;
                corners[static_cast<std::size_t>(i)] = brush::Vec2(0.5 + at.x, 0.5 - at.y) * double{side};
            }
            brush::for_each_pixel(corners, side, [&](std::size_t pixel, brush::Vec shares) {
                const SurfacePoint point{0, face.corners, shares};
                const glm::vec2 uv = mesh.uvs[face.corners.x] * point.shares.x +
                                     mesh.uvs[face.corners.y] * point.shares.y +
                                     mesh.uvs[face.corners.z] * point.shares.z;
                const glm::vec4 texel = texture.rgba.empty() ? glm::vec4(1) : texel_at(texture, uv);
                const float depth = (turn_ * point.blend(mesh.positions)).z + nearer;
                if (depth > depths_[pixel] && (!cut_out || texel.a > 0.3F)) {
                    const glm::vec3 normal = turn_ * point.blend(mesh.normals);
                    const float light = 0.6F + 0.45F * std::abs(glm::dot(normal, glm::vec3(-0.3F, 0.45F, 0.84F)));
                    depths_[pixel] = depth;
                    colors_[pixel] = {glm::vec3(texel) * glm::vec3(tint.red, tint.green, tint.blue) * light, 1};
                }
            });
        }
    }

    [[nodiscard]] Image finish(const std::string& name) const {
        std::vector<glm::vec4> sums(std::size_t{icon_side} * icon_side, glm::vec4(0));
        for (std::size_t i = 0; i < colors_.size(); ++i) {
            sums[i / side / samples_across * icon_side + i % side / samples_across] += colors_[i];
        }
        Pixels pixels{icon_side, icon_side};
        for (const glm::vec4& sum : sums) {
            const glm::u8vec4 rgba(glm::min(glm::vec3(sum) / std::max(sum.a, 1.0F), 255.0F),
                                   255 * sum.a / (samples_across * samples_across));
            pixels.rgba.insert(pixels.rgba.end(), {rgba.r, rgba.g, rgba.b, rgba.a});
        }
        return {name + ".icon.png", encode_png(pixels)};
    }

private:
    static constexpr int side = icon_side * samples_across;
    glm::mat3 turn_;
    glm::vec3 centre_;
    float size_;
    std::vector<float> depths_ = std::vector(std::size_t{side} * side, std::numeric_limits<float>::lowest());
    std::vector<glm::vec4> colors_ = std::vector(std::size_t{side} * side, glm::vec4(0));
};

}  // namespace

IconPainter::IconPainter(const Mesh& body, const Mesh& eyes) : body_(as_worn(body)), eyes_(as_worn(eyes)) {}

Image IconPainter::of_item(const Item& item, const Mesh& mesh) const {
    const Mesh worn = as_worn(mesh);
    const Material& material = item.surface.material;
    const std::uint32_t image = material.base_color_texture.image;
    Bounds subject = bounds_of(worn);
    if (item.kind == "hair") {
        subject.include(bounds_of(eyes_).min - glm::vec3(0, 0.1F, 0));
    } else if (is_listed("shoes gloves", item.part)) {
        subject.min.x = subject.max.x - (subject.max.z - subject.min.z);  // One of the pair.
    }
    IconView view(subject, 0.03F);
    if (!is_listed("teeth tongue", item.kind)) {
        view.draw(body_, {}, mannequin, 0, false);
        view.draw(eyes_, {}, mannequin, 0, false);
    }
    view.draw(worn, image == no_index ? Pixels() : require(decode_reduced(item.surface.images[image], 512)),
              item.surface.color.default_color.value_or(Color{}), item.kind == "clothes" ? 0.01F : 0.001F,
              material.alpha_mode != AlphaMode::opaque);
    return view.finish(item.name);
}

Image IconPainter::of_skin(const std::string& name, const Pixels& texture, Color tone) const {
    IconView view(bounds_of(eyes_), 0.22F);
    view.draw(body_, texture, tone, 0, false);
    view.draw(eyes_, {}, {0x50, 0x44, 0x40}, 0, false);
    return view.finish(name);
}

}  // namespace likeness::detail::makehuman
