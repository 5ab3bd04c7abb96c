#include "editor/gallery.hpp"

#include "core/support/refusal.hpp"
#include "editor/user_files.hpp"
#include "files/makehuman_set.hpp"
#include "preset/files/files.hpp"
#include "preset/resolve.hpp"

namespace likeness::app {
using namespace detail;

namespace {

constexpr int thumbnail_side = 256;

/// A preset for another model shares a name or two by chance.
bool suits(const Preset& preset, const Appearance& appearance) {
    const auto size = [](const Preset& part) {
        return part.parameters.size() + part.weights.size() + part.colors.size() + part.parts.size();
    };
    const auto resolved = resolve_preset(preset, appearance);
    return resolved && size(resolved->leftover) * 3 <= size(resolved->usable);
}

}  // namespace

ImTextureID for_imgui(const GlTexture& texture) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui's convention
    return reinterpret_cast<ImTextureID>(std::uintptr_t{texture.id()});
}

void photograph_look(Document& document, Renderer& renderer, const Appearance& look, View view, int side,
                     const GlTexture& picture) {
    EffectiveWeights weights;
    require(weights.update(look.shapes()));
    document.scene_outdated = true;
    document.scene.update(look, weights);
    Camera camera = camera_for({document.model(), look, weights}, view, 1);
    if (view == View::face) {
        // In a small picture, the shoulders give way to the face.
        constexpr float cropped = 0.18F;
        camera.target.y += 0.8F * cropped * camera.half_height;
        camera.half_height *= 1 - cropped;
    }
    renderer.draw(document.scene, camera, {glm::ivec2(side)});
    define_texture(picture, GL_RGBA8, glm::ivec2(side), renderer.read().rgba.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

std::vector<std::string> Gallery::scan(const Document& document) {
    std::vector<std::string> warnings;
    entries_.clear();
    own_files_.clear();
    thumbnails_.clear();
    drawn_ = 0;
    const std::filesystem::path model = model_path(document.source);
    for (const auto& folder : {user_presets(), presets_beside(model), model.parent_path() / "presets"}) {
        for (const auto& file : find_files(folder, ".json")) {
            auto preset = guarded([&] { return read_look_file(file, document.editor.appearance()); });
            if (!preset) {
                warnings.push_back(preset.error().message);
            } else if (suits(*preset, document.editor.appearance())) {
                preset->name = preset->name.empty() ? to_utf8(file.stem()) : preset->name;
                constexpr std::array<std::uint8_t, 4> waiting{0x30, 0x36, 0x42, 0xFF};
                define_texture(thumbnails_.emplace_back(), GL_RGBA8, {1, 1}, waiting.data());
                entries_.push_back({std::move(*preset), for_imgui(thumbnails_.back())});
                own_files_.push_back(folder == user_presets() ? file : std::filesystem::path());
            }
        }
    }
    return warnings;
}

bool Gallery::draw_next_thumbnail(Document& document, Renderer& renderer) {
    if (drawn_ == entries_.size()) {
        return false;
    }
    bool whole = true;
    for (const GalleryEntry& entry : entries_) {
        for (const TextValue& part : entry.preset.parts) {
            whole &= document.can_show(part.name, part.text);
        }
    }
    if (!whole) {
        return true;
    }
    const std::size_t index = drawn_++;
    Appearance look = document.editor.appearance();
    require(apply_preset(entries_[index].preset, look));
    photograph_look(document, renderer, look, View::face, thumbnail_side, thumbnails_[index]);
    return true;
}

}  // namespace likeness::app
