#pragma once

#include "editor/gallery.hpp"
#include "editor/status_bar.hpp"
#include "editor/thumbnails.hpp"
#include "editor/viewport.hpp"

namespace likeness::app {

/// The open document, and the view and panel that show it. Throws Refusal.
class Workspace {
public:
    Workspace(Window& window, DialogQueue& dialogs, StatusBar& status, PanelOptions panel);

    /// Null until a model has opened.
    [[nodiscard]] Document* document() const { return document_.get(); }
    [[nodiscard]] Viewport& viewport() { return viewport_; }
    [[nodiscard]] const Gallery& gallery() const { return gallery_; }

    /// Takes the place of the document that was open.
    void show(std::unique_ptr<Document> document);
    /// Call it after changing `use_gpu` or `recompute_normals`.
    void apply_blend_settings();
    void rescan_gallery();
    /// Needs a document. Adds the file's clips to the picker, and plays one.
    void open_motion(const std::filesystem::path& path, bool allow_outside_files);
    /// Needs a document. Draws a square picture of any look of its model.
    void photograph(const Appearance& look, View view, const GlTexture& picture);
    /// Needs a document. `draw_gallery_buttons` fills a row under the gallery. Returns true while it needs more
    /// frames.
    bool draw(const std::function<void()>& draw_gallery_buttons);

    bool use_gpu = false;
    bool recompute_normals = false;

private:
    [[nodiscard]] PanelOptions with_document_callbacks(PanelOptions options);
    [[nodiscard]] bool can_show_tile(const ThumbnailRequest& request) const;
    [[nodiscard]] bool offers(const ColorSlot& slot);
    void respond(const PanelEvents& events);

    Window* window_;
    DialogQueue* dialogs_;
    StatusBar* status_;
    Viewport viewport_;
    Renderer small_pictures_;
    Gallery gallery_;
    std::unique_ptr<Thumbnails> thumbnails_;  // Of the document's model.
    std::set<std::string> colors_shown_;
    std::uint64_t colors_revision_ = 0;
    Panel panel_;
    bool gallery_shown_ = false;
    bool panel_raised_ = false;
    std::unique_ptr<Document> document_;
};

}  // namespace likeness::app
