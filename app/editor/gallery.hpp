#pragma once

#include "editor/document.hpp"
#include "render/renderer.hpp"

#include <likeness/ui/panel.hpp>

namespace likeness::app {

[[nodiscard]] ImTextureID for_imgui(const GlTexture& texture);
/// Draws a square picture of any look of the document's model.
void photograph_look(Document& document, Renderer& renderer, const Appearance& look, View view, int side,
                     const GlTexture& picture);

/// The presets that suit the open model, with their thumbnails.
class Gallery {
public:
    /// Looks in the user's folder, and in presets/ beside the model. Returns a warning for each unreadable file.
    std::vector<std::string> scan(const Document& document);
    /// Draws the next missing thumbnail, once all that they wear is there. Returns false if none was missing.
    bool draw_next_thumbnail(Document& document, Renderer& renderer);
    [[nodiscard]] std::span<const GalleryEntry> entries() const { return entries_; }
    /// Empty for an entry that came with the model, and so is not the user's to rename or delete.
    [[nodiscard]] const std::filesystem::path& own_file(std::size_t entry) const { return own_files_[entry]; }

private:
    std::vector<GalleryEntry> entries_;
    std::vector<std::filesystem::path> own_files_;
    std::vector<GlTexture> thumbnails_;
    std::size_t drawn_ = 0;
};

}  // namespace likeness::app
