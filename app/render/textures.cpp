#include "render/textures.hpp"

#include <likeness/core/limits.hpp>

#include "core/support/access.hpp"
#include "core/support/errors.hpp"
#include "io/image_probe.hpp"
#include "io/image_reduce.hpp"

namespace likeness::app {
using namespace detail;

namespace {

using ImageSizes = std::map<std::uint32_t, glm::uvec2>;

/// Less any whose header is wrong, which loading has warned of already.
ImageSizes images_shown(const Model& model, const Appearance& appearance) {
    ImageSizes sizes;
    for (const std::uint32_t index : materials_shown(model, appearance)) {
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

std::set<std::uint32_t> materials_shown(const Model& model, const Appearance& appearance) {
    std::set<std::uint32_t> materials;
    for (std::uint32_t node = 0; node < model.nodes().size(); ++node) {
        if (model.nodes()[node].mesh == no_index || !model.is_visible(appearance, node)) {
            continue;
        }
        const MorphMesh& mesh = model.meshes()[model.nodes()[node].mesh];
        for (const Primitive& primitive : Access::draft(mesh).primitives) {
            materials.insert(Access::material_of(mesh, primitive));
        }
    }
    materials.erase(no_index);
    return materials;
}

void TextureImages::decode_for(const Model& model, const Appearance& appearance) {
    const ImageSizes sizes = images_shown(model, appearance);
    const std::uint32_t side = affordable_side(sizes, budget_);
    std::uint64_t spare = 0;
    for (const auto& [index, pixels] : held_) {
        spare += sizes.contains(index) ? 0 : pixels.rgba.size();
    }
    if (spare > budget_.bytes / 4) {
        std::erase_if(held_, [&](const auto& entry) { return !sizes.contains(entry.first); });
    }
    std::uint64_t unpacked = 0;  // At full size, which is what takes the time.
    for (const auto& [index, size] : sizes) {
        const auto [entry, fresh] = held_.try_emplace(index);
        if (!fresh && entry->second.rgba.size() <= rgba_bytes(reduced_size(size, side))) {
            continue;
        }
        Result<Pixels> pixels = fail(ErrorCode::limit_exceeded, "the images are too large in all");
        if (unpacked < limits::decoded_bytes) {
            pixels = decode_reduced(model.images()[index], side);
            unpacked += rgba_bytes(size);
        }
        if (!pixels) {
            warn_once(
                cat("images[", index, "]: ", pixels.error().message, " (the model is shown without this texture)"));
        } else if (glm::uvec2(pixels->width, pixels->height) != size) {
            warn_once(cat("images[", index, "]: it is shown at ", pixels->width, " by ", pixels->height,
                          " pixels, to save memory; exports keep the original"));
        }
        entry->second = std::move(pixels).value_or(Pixels());
    }
}

const Pixels* TextureImages::find(std::uint32_t image) const {
    const auto found = held_.find(image);
    return found == held_.end() || found->second.rgba.empty() ? nullptr : &found->second;
}

void TextureImages::warn_once(std::string warning) {
    if (told_.insert(warning).second) {
        warnings_.push_back(std::move(warning));
    }
}

}  // namespace likeness::app
