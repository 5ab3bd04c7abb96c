#include "render/layered_textures.hpp"

#include "core/support/refusal.hpp"
#include "render/textures.hpp"

#include <algorithm>

namespace likeness::app {
using namespace detail;

namespace {

constexpr std::uint32_t longest_painted_side = 4096;

void upload_painted(LayeredTextures::Painted& painted, const PixelRect& changed) {
    const Pixels& pixels = painted.compositor.result().pixels;
    const glm::uvec2 size(pixels.width, pixels.height);
    const bool resized = std::exchange(painted.size, size) != size;
    if (pixels.rgba.empty()) {
        painted.texture.reset();
        return;
    }
    if (resized || !painted.texture) {
        define_mipmapped_texture(painted.texture.emplace(), pixels, true);
    } else if (changed.width != 0) {
        const glm::ivec4 box(changed.x, changed.y, changed.width, changed.height);
        glBindTexture(GL_TEXTURE_2D, painted.texture->id());
        glPixelStorei(GL_UNPACK_ROW_LENGTH, static_cast<GLint>(size.x));
        glTexSubImage2D(GL_TEXTURE_2D, 0, box.x, box.y, box.z, box.w, GL_RGBA, GL_UNSIGNED_BYTE,
                        &pixels.rgba[4 * (std::size_t{changed.y} * size.x + changed.x)]);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
        glGenerateMipmap(GL_TEXTURE_2D);
    }
}

}  // namespace

void LayeredTextures::show(const Model& model, const std::set<std::uint32_t>& materials,
                           std::uint32_t longest_side) {
    const CompositeOptions options{std::min(longest_side, longest_painted_side)};
    std::erase_if(painted_, [&](const auto& entry) { return !materials.contains(entry.first); });
    const auto& layers = model.controls().layers;
    for (const std::uint32_t material : materials) {
        if (material != no_index && !painted_.contains(material) &&
            std::ranges::count(layers, model.materials()[material].name, &TextureLayer::material) > 0) {
            painted_.emplace(material, Painted{require(Compositor::create(model, material, options))});
        }
    }
}

void LayeredTextures::update(const Appearance& appearance) {
    std::uint64_t held = 0;
    for (auto entry = painted_.begin(); entry != painted_.end();) {
        Painted& painted = entry->second;
        Result<PixelRect> changed =
            fail(ErrorCode::limit_exceeded, "the materials with layers are too large in all");
        if (held < TextureBudget{}.bytes) {
            changed = painted.compositor.update(appearance);
        }
        if (changed) {
            upload_painted(painted, *changed);
            held += painted.compositor.result().pixels.rgba.size();
            ++entry;
            continue;
        }
        if (told_.insert(changed.error().message).second) {
            warnings_.push_back(changed.error().message + " (the material is shown without its layers)");
        }
        entry = painted_.erase(entry);
    }
}

const LayeredTextures::Painted* LayeredTextures::find(std::uint32_t material) const {
    const auto found = painted_.find(material);
    return found != painted_.end() && found->second.texture ? &found->second : nullptr;
}

}  // namespace likeness::app
