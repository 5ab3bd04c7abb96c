#include "editor/decals/decal_tool.hpp"

#include "core/names/describe.hpp"

#include <imgui.h>

namespace likeness::app {

namespace {

/// Light over dark, so that it shows on any skin.
void draw_outline(const DecalGrip& grip, const TexturedSurface& surface, const Appearance& look,
                  const ViewOnScreen& view) {
    const std::vector<glm::vec2> uvs = grip.outline(look);
    const auto points = surface.locate(uvs, grip.spot(), view.camera.eye());
    const float stroke = ImGui::GetFontSize() / 12;
    for (const auto& [color, width] :
         {std::pair(IM_COL32(0, 0, 0, 110), 3 * stroke), std::pair(IM_COL32_WHITE, stroke)}) {
        for (std::size_t i = 0; i < points.size(); ++i) {
            const std::size_t next = (i + 1) % points.size();
            const std::optional<glm::vec3>& start = points[i];
            const std::optional<glm::vec3>& end = points[next];
            if (start && i % (points.size() / 4) == 0) {
                const glm::vec2 corner = view.project(*start);
                ImGui::GetWindowDrawList()->AddCircleFilled({corner.x, corner.y}, 2.5F * stroke + width / 2, color);
            }
            // Neighbours in UV space may be on two islands, far apart.
            if (start && end &&
                glm::distance(*start, *end) < 4 * glm::length(grip.spot().step_for(uvs[next] - uvs[i]))) {
                const glm::vec2 from = view.project(*start);
                const glm::vec2 to = view.project(*end);
                ImGui::GetWindowDrawList()->AddLine({from.x, from.y}, {to.x, to.y}, color, width);
            }
        }
    }
}

void draw_decal_hint(const DecalGrip& grip) {
    const TextureLayer& layer = grip.layer();
    ImGui::BeginTooltip();
    ImGui::TextUnformatted((layer.label.empty() ? detail::caption_for(layer.name) : layer.label).c_str());
    ImGui::TextDisabled(
        "%s", grip.is_on_rim() ? "Drag to turn and size it" : "Drag to move it; its rim turns and sizes it");
    ImGui::EndTooltip();
}

}  // namespace

Ray ViewOnScreen::ray_through(glm::vec2 point) const {
    return camera.ray((2.0F * (point - corner) / size - 1.0F) * glm::vec2(1, -1), size.x / size.y);
}

glm::vec2 ViewOnScreen::project(const glm::vec3& position) const {
    const glm::vec3 seen = (position - camera.eye()) * camera.axes();
    const float scale = camera.distance() / camera.half_height / -seen.z;
    return corner + (size + glm::vec2(seen.x, -seen.y) * scale * size.y) / 2.0F;
}

TexturedSurface surface_on_screen(const Document& document) {
    const BindPose pose = document.animator.present_pose();
    return TexturedSurface({document.model(), document.editor.shown(), document.animator.weights(), &pose});
}

void DecalTool::run(Document& document, const ViewOnScreen& view, bool hovered) {
    const ImGuiIO& io = ImGui::GetIO();
    const Ray ray = view.ray_through({io.MousePos.x, io.MousePos.y});
    if (dragging_ && grip_ && surface_ && ImGui::IsItemActive()) {
        document.editor.begin_gesture();
        if (io.MouseDelta.x != 0 || io.MouseDelta.y != 0) {
            grip_->drag(document.editor, *surface_, ray);
        }
    } else {
        if (std::exchange(dragging_, false)) {
            document.editor.end_gesture();
        }
        grip_.reset();
        surface_.reset();
        const bool pressed = ImGui::IsItemActivated() && ImGui::IsMouseDown(ImGuiMouseButton_Left);
        const bool free = hovered && !io.KeyShift && !io.KeyAlt && (pressed || !ImGui::IsAnyItemActive());
        if (free && DecalGrip::any_to_hold(document.model(), document.editor)) {
            const auto spot = surface_.emplace(surface_on_screen(document)).pick(ray);
            grip_ = spot ? DecalGrip::at(document.model(), document.editor, *spot) : std::nullopt;
            dragging_ = pressed && grip_;
        }
    }
    if (grip_ && surface_) {
        ImGui::SetMouseCursor(grip_->is_on_rim() ? ImGuiMouseCursor_ResizeNWSE : ImGuiMouseCursor_ResizeAll);
        draw_outline(*grip_, *surface_, document.editor.appearance(), view);
        if (!dragging_) {
            draw_decal_hint(*grip_);
        }
    }
}

}  // namespace likeness::app
