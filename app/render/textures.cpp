#include "render/textures.hpp"

#include <likeness/core/limits.hpp>

#include "core/support/errors.hpp"
#include "io/image_probe.hpp"
#include "io/image_reduce.hpp"

#include <map>
#include <set>

namespace likeness::app {
using namespace detail;

namespace {

using ImageSizes = std::map<std::uint32_t, glm::uvec2>;

/// Hidden parts count, since the creator may show them at any moment.
std::set<std::uint32_t> materials_in_use(const Model& model) {
    std::set<std::uint32_t> materials;
    for (const Node& node : model.nodes()) {
        if (node.mesh == no_index) {
            continue;
        }
        for (const Primitive& primitive : model.meshes()[node.mesh].source().primitives) {
            materials.insert(primitive.material);
        }
    }
    materials.erase(no_index);
    return materials;
}

/// Less any whose header is wrong, which loading has warned of already.
ImageSizes images_in_use(const Model& model) {
    ImageSizes sizes;
    for (const std::uint32_t index : materials_in_use(model)) {
        const Material& material = model.materials()[index];
        for (const Texture& texture :
             {material.base_color_texture, material.metallic_roughness_texture, material.normal_texture,
              material.occlusion_texture, material.emissive_texture}) {
            if (texture.image != no_index && probe_image(model.images()[texture.image].bytes)) {
                sizes[texture.image] = *image_size(model.images()[texture.image].bytes);
            }
        }
    }
    return sizes;
}

std::uint64_t rgba_bytes(glm::uvec2 size) {
    return std::uint64_t{4} * size.x * size.y;
}

/// One limit for all, so that the largest images give way first.
std::uint32_t affordable_side(const ImageSizes& sizes, const TextureBudget& budget) {
    const auto total_at = [&](std::uint32_t side) {
        std::uint64_t total = 0;
        for (const auto& [index, size] : sizes) {
            total += rgba_bytes(reduced_size(size, side));
        }
        return total;
    };
    std::uint32_t side = budget.longest_side;
    while (side > 1 && total_at(side) > budget.bytes) {
        side /= 2;
    }
    return side;
}

}  // namespace

std::vector<Pixels> decode_images(const Model& model, std::vector<std::string>& warnings,
                                  const TextureBudget& budget) {
    const ImageSizes sizes = images_in_use(model);
    const std::uint32_t side = affordable_side(sizes, budget);
    std::vector<Pixels> images(model.images().size());
    std::uint64_t unpacked = 0;  // At full size, which is what takes the time.
    for (const auto& [index, size] : sizes) {
        Result<Pixels> pixels = fail(ErrorCode::limit_exceeded, "the images are too large in all");
        if (unpacked < limits::decoded_bytes) {
            pixels = decode_reduced(model.images()[index], side);
            unpacked += rgba_bytes(size);
        }
        if (!pixels) {
            warnings.push_back(
                cat("images[", index, "]: ", pixels.error().message, " (the model is shown without this texture)"));
            continue;
        }
        if (glm::uvec2(pixels->width, pixels->height) != size) {
            warnings.push_back(cat("images[", index, "]: it is shown at ", pixels->width, " by ", pixels->height,
                                   " pixels, to save memory; exports keep the original"));
        }
        images[index] = std::move(*pixels);
    }
    return images;
}

}  // namespace likeness::app
