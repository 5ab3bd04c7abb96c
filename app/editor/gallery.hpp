#pragma once

#include "editor/document.hpp"
#include "render/renderer.hpp"

#include <likeness/ui/panel.hpp>

namespace likeness::app {

/// The presets that suit the open model, with their thumbnails.
class Gallery {
public:
    /// Looks in the user's folder, and in presets/ beside the model. Returns a warning for each unreadable file.
    std::vector<std::string> scan(const Document& document);
    /// Draws the next missing thumbnail, and returns false if there was none.
    bool draw_next_thumbnail(Document& document, Renderer& renderer);
    [[nodiscard]] std::span<const GalleryEntry> entries() const { return entries_; }

private:
    std::vector<GalleryEntry> entries_;
    std::vector<GlTexture> thumbnails_;
    std::size_t drawn_ = 0;
};

}  // namespace likeness::app
