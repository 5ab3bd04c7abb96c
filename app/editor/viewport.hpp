#pragma once

#include "editor/decals/decal_tool.hpp"
#include "editor/document.hpp"
#include "editor/focus.hpp"
#include "editor/motion_bar.hpp"
#include "render/renderer.hpp"

#include <imgui.h>

namespace likeness::app {

/// The 3D view: its camera, dragging on the model, and its bars.
class Viewport {
public:
    /// Takes input and draws, in a rectangle of the window. Returns true while it needs more frames.
    /// `held` stops the character where it is.
    bool draw(Document& document, ImVec2 corner, ImVec2 size, bool held);

    void look(const Document& document, View view, bool glide = true);
    /// Stays where it is for what has no place on the character, and for paint that is all over it.
    void focus(const Document& document, const Focus& focus);
    void orbit(glm::vec2 radians);
    void invalidate() { stale_ = true; }
    void clear_highlight(Document& document) { hover(document, std::nullopt); }
    /// As it was last drawn.
    [[nodiscard]] const ViewOnScreen& on_screen() const { return on_screen_; }
    /// The same view for a picture of another shape, of this moment and not of the whole clip.
    [[nodiscard]] Camera camera_for_picture(const Document& document, float aspect) const;

    Shading shading = Shading::materials;
    bool follows_edits = true;
    bool drags_model = true;

private:
    void handle_mouse(Document& document, glm::vec2 point, bool hovered);
    void hover(Document& document, const std::optional<Ray>& ray);
    /// Frames the subject again if a change of look or clip has taken it out of the picture.
    void keep_in_view(const Document& document);
    /// Moves with a head that would otherwise leave a close view.
    void follow_head(const Document& document);
    /// Glides to the view or the focus, in the direction of `from`.
    void frame(const Document& document, Camera from);
    /// Moves a close view so that a swaying head stays out from under the motion bar.
    [[nodiscard]] Camera clear_of_bars(Camera camera) const;
    [[nodiscard]] Bounds framed_bounds(const Subject& subject) const;
    [[nodiscard]] Camera framing(const Document& document, float aspect, bool of_this_moment) const;
    void draw_view_buttons(const Document& document);
    void draw_floating_bars(Document& document, ImVec2 corner, float width);
    /// Returns its height.
    float draw_docked_bar(Document& document, ImVec2 corner, ImVec2 size);
    void render(Document& document, ImVec2 corner, ImVec2 size, bool hurried);

    Renderer renderer_;
    DecalTool decals_;
    ViewOnScreen on_screen_;
    Camera camera_;
    std::optional<Camera> goal_;
    float aspect_ = 1;
    View view_ = View::front;
    std::optional<FocusFinder> focus_;
    std::optional<Focus> passed_over_;  // During this drag, which would ask again with every frame.
    bool on_head_ = false;
    bool motion_bar_floats_ = false;
    std::optional<glm::vec3> followed_head_;  // Where the camera takes it to be.
    ClipSearch clip_search_{};
    bool framed_ = false;  // The camera shows that focus or view, and the user has not panned or zoomed since.
    std::uint64_t framed_revision_ = 0;
    std::uint64_t framed_choices_ = 0;
    std::vector<std::string> highlighted_;
    bool sculpting_ = false;
    bool stale_ = true;
    bool drafted_ = false;  // The picture was drawn without multisampling, to keep up.
    bool slow_ = false;
    glm::ivec2 pixels_{0};
};

}  // namespace likeness::app
