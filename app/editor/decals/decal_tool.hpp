#pragma once

#include "editor/decals/decal_grip.hpp"
#include "editor/document.hpp"

namespace likeness::app {

/// The 3D view's place in the window, and what it sees. Points are in the window's units.
struct ViewOnScreen {
    Camera camera;
    glm::vec2 corner{0};
    glm::vec2 size{1};

    [[nodiscard]] Ray ray_through(glm::vec2 point) const;
    [[nodiscard]] glm::vec2 project(const glm::vec3& position) const;
};

/// The character as it is drawn at this moment of its clip.
[[nodiscard]] TexturedSurface surface_on_screen(const Document& document);

/// Dragging decals on the character, with their outlines and hints.
class DecalTool {
public:
    /// Call it after the view's ImGui item. `hovered` says that the cursor may take hold of something.
    void run(Document& document, const ViewOnScreen& view, bool hovered);

    [[nodiscard]] bool is_on_decal() const { return grip_.has_value(); }
    [[nodiscard]] bool is_dragging() const { return dragging_; }

private:
    std::optional<TexturedSurface> surface_;
    std::optional<DecalGrip> grip_;
    bool dragging_ = false;
};

}  // namespace likeness::app
