#include "editor/viewport.hpp"

#include "core/sliders/parameter_table.hpp"
#include "core/support/access.hpp"
#include "core/support/refusal.hpp"
#include "editor/layout.hpp"
#include "widgets.hpp"

#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <chrono>

namespace likeness::app {
using namespace detail;

namespace {

constexpr ImGuiWindowFlags overlay_flags = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                                           ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoFocusOnAppearing |
                                           ImGuiWindowFlags_NoScrollWithMouse;

bool grab(Document& document, const Ray& ray) {
    const Pose* pose = document.animator.pose();
    return pose != nullptr ? document.sculptor.grab_posed(document.editor, ray, *pose)
                           : document.sculptor.grab(document.editor, ray);
}

/// Nothing at rest, or for a model that is no humanoid.
std::optional<glm::vec3> present_head(const Document& document) {
    const Pose* pose = document.animator.pose();
    const std::optional<glm::mat4> bone = pose != nullptr ? pose->bone(HumanBone::head) : std::nullopt;
    return bone ? std::optional(glm::vec3((*bone)[3])) : std::nullopt;
}

/// Such sliders move no vertex to look at, and the user has most likely turned to what they paint.
bool only_paints(const MorphShapes& shapes, std::string_view group) {
    const ParameterTable& table = Access::parameters(shapes);
    bool any = false;
    for (std::size_t i = 0; i < table.parameters.size(); ++i) {
        if (table.parameters[i].group == group) {
            if (!table.sources[i].only_paints) {
                return false;
            }
            any = true;
        }
    }
    return any;
}

/// True if bars in the view's top corners leave a face between them.
bool has_room_for_bars(ImVec2 view) {
    constexpr float bar_width_in_lines = 12;
    constexpr float face_share_of_height = 0.58F;
    return view.x - 2 * bar_width_in_lines * ImGui::GetFontSize() >= face_share_of_height * view.y;
}

}  // namespace

void Viewport::look(const Document& document, View view, bool glide) {
    focus_.reset();
    view_ = view;
    frame(document, camera_for(document.subject(), view, aspect_));
    camera_ = glide ? camera_ : goal_.value_or(camera_);
}

void Viewport::focus(const Document& document, const Focus& focus) {
    const Appearance& look = document.editor.appearance();
    if (!follows_edits || (focus_ && focus_->focus() == focus) || passed_over_ == focus ||
        (focus.kind == Focus::Kind::group && only_paints(look.shapes(), focus.name))) {
        return;
    }
    FocusFinder finder(document.model(), look, focus);
    const FocusFinder::Region region = finder.find(document.subject());
    if (region.bounds.empty() || (region.is_everywhere && focus.kind != Focus::Kind::part)) {
        passed_over_ = focus;
        return;
    }
    Camera from = goal_.value_or(camera_);
    if (region.yaw && std::cos(*region.yaw - from.yaw) < 0.5F) {
        from.yaw = *region.yaw;
    }
    focus_ = std::move(finder);
    frame(document, from);
}

void Viewport::frame(const Document& document, Camera from) {
    // The short way round, after any number of turns.
    camera_.yaw = from.yaw + std::remainder(camera_.yaw - from.yaw, glm::two_pi<float>());
    const Subject subject = document.subject();
    followed_head_ = present_head(document);
    on_head_ = focus_ ? is_about(bounds_for(subject, View::face), framed_bounds(subject)) : view_ == View::face;
    framed_ = true;
    stale_ = true;
    goal_ = from;
    goal_ = clear_of_bars(framing(document, aspect_, on_head_));
}

Camera Viewport::clear_of_bars(Camera camera) const {
    if (on_head_ && motion_bar_floats_) {
        camera.target += camera.axes()[0] * (0.12F * camera.half_height);
    }
    return camera;
}

Bounds Viewport::framed_bounds(const Subject& subject) const {
    const Bounds focused = focus_ ? focus_->find(subject).bounds : Bounds();
    return focused.empty() ? bounds_for(subject, on_head_ ? View::face : view_) : focused;
}

Camera Viewport::framing(const Document& document, float aspect, bool of_this_moment) const {
    Camera camera = goal_.value_or(camera_);
    Subject subject = document.subject();
    BindPose present;
    if (of_this_moment && subject.pose != nullptr) {
        present = document.animator.present_pose();
        subject.pose = &present;
        subject.reach = nullptr;
    }
    if (framed_) {
        camera.frame(framed_bounds(subject), aspect);
    }
    return camera;
}

Camera Viewport::camera_for_picture(const Document& document, float aspect) const {
    return framing(document, aspect, true);
}

void Viewport::follow_head(const Document& document) {
    const std::optional<glm::vec3> head = present_head(document);
    if (!head || !followed_head_ || !on_head_ || sculpting_ || decals_.is_dragging()) {
        followed_head_ = head;
        return;
    }
    // Breathing and swaying are seen best by a camera that stays still.
    const float slack = 0.12F * camera_.half_height;
    const glm::vec3 away = *head - *followed_head_;
    if (const float distance = glm::length(away); distance > 1.01F * slack) {
        const glm::vec3 step = away * (1 - slack / distance);
        *followed_head_ += step;
        camera_.target += step;
        if (goal_) {
            goal_->target += step;
        }
        stale_ = true;
    }
}

void Viewport::keep_in_view(const Document& document) {
    // Never during or after a drag on the model, which would slide away from under the cursor.
    if (ImGui::IsAnyMouseDown() && !sculpting_) {
        return;
    }
    const std::uint64_t revision = document.editor.revision();
    const std::uint64_t choices = document.animator.choices();
    const bool edited = std::exchange(framed_revision_, revision) != revision && follows_edits;
    const bool other_clip = std::exchange(framed_choices_, choices) != choices;
    if (!(edited || other_clip) || sculpting_ || !framed_) {
        return;
    }
    Camera next = goal_.value_or(camera_);
    const Camera wanted = clear_of_bars(framing(document, aspect_, on_head_));
    constexpr float slack = 1.04F;
    const bool cut_off = std::abs(wanted.target.y - next.target.y) + wanted.half_height > next.half_height * slack;
    // A figure that shrinks is left to look smaller, but not one that only stopped roaming.
    const bool astray = other_clip && (wanted.half_height < 0.85F * next.half_height ||
                                       glm::distance(wanted.target, next.target) > 0.5F * next.half_height);
    if (cut_off || astray) {
        next.target = wanted.target;
        next.half_height = wanted.half_height;
        goal_ = next;
        followed_head_ = present_head(document);
    }
}

void Viewport::orbit(glm::vec2 radians) {
    if (radians != glm::vec2(0)) {
        camera_.yaw -= radians.x;
        camera_.pitch = std::clamp(camera_.pitch + radians.y, -1.45F, 1.45F);
        goal_.reset();
        stale_ = true;
    }
}

void Viewport::hover(Document& document, const std::optional<Ray>& ray) {
    const bool grabbed = ray && grab(document, *ray);
    const auto names = grabbed ? document.sculptor.parameters() : std::span<const std::string>{};
    if (!std::is_permutation(names.begin(), names.end(), highlighted_.begin(), highlighted_.end())) {
        highlighted_.assign(names.begin(), names.end());
        for (auto& [index, node] : document.scene.nodes()) {
            Scene::set_highlight(node, grabbed ? document.sculptor.influence(index) : std::vector<float>{});
        }
        stale_ = true;
    }
}

void Viewport::handle_mouse(Document& document, glm::vec2 point, bool hovered) {
    const ImGuiIO& io = ImGui::GetIO();
    const Ray ray = camera_.ray(point, aspect_);
    const glm::vec2 moved = glm::vec2(io.MouseDelta.x, io.MouseDelta.y) / ImGui::GetItemRectSize().y;
    if (ImGui::IsItemActivated() && ImGui::IsMouseDown(ImGuiMouseButton_Left) && drags_model && !io.KeyShift &&
        !io.KeyAlt) {
        hover(document, std::nullopt);
        sculpting_ = grab(document, ray);
        goal_.reset();
    }
    if (sculpting_ && ImGui::IsItemActive()) {
        document.editor.begin_gesture();
        if (!ImGui::IsItemActivated() && moved != glm::vec2(0)) {
            require(document.sculptor.drag(document.editor, ray));
        }
    } else if (std::exchange(sculpting_, false)) {
        document.editor.end_gesture();
    } else if (ImGui::IsItemActive() && (io.KeyShift || ImGui::IsMouseDown(ImGuiMouseButton_Middle))) {
        camera_.target += camera_.axes() * glm::vec3(-moved.x, moved.y, 0) * (2 * camera_.half_height);
        goal_.reset();
        framed_ = false;
        stale_ |= moved != glm::vec2(0);
    } else if (ImGui::IsItemActive()) {
        orbit(moved * 5.0F);
    }
    if (hovered && io.MouseWheel != 0) {
        // Towards the cursor.
        const float radius = radius_of(document.scene.bounds());
        const float half_height =
            std::clamp(camera_.half_height * std::pow(0.85F, io.MouseWheel), radius * 0.01F, radius * 5);
        camera_.target +=
            camera_.axes() * glm::vec3(point.x * aspect_, point.y, 0) * (camera_.half_height - half_height);
        camera_.half_height = half_height;
        goal_.reset();
        framed_ = false;
        stale_ = true;
    }
    const bool may_grab = hovered && drags_model && !ImGui::IsAnyItemActive() && !goal_ && !decals_.is_on_decal();
    hover(document, may_grab ? std::optional(ray) : std::nullopt);
    if (sculpting_ || !highlighted_.empty()) {
        const MorphShapes& shapes = document.editor.appearance().shapes();
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        ImGui::BeginTooltip();
        for (const std::string& name : document.sculptor.parameters()) {
            const AppearanceParameter& parameter = *shapes.find(name);
            if (lowercase(parameter.caption).find(lowercase(parameter.group)) == std::string::npos) {
                ImGui::TextDisabled("%s", parameter.group.c_str());
                ImGui::SameLine();
            }
            ImGui::Text("%s", parameter.caption.c_str());
            ImGui::SameLine();
            ImGui::TextDisabled("%.2f", double{shapes.get(name).value_or(0)});
        }
        ImGui::EndTooltip();
    }
}

void Viewport::draw_view_buttons(const Document& document) {
    for (const auto& [label, view] : {std::pair("Face", View::face), {"Body", View::front}, {"Side", View::side}}) {
        if (view != View::face) {
            ImGui::SameLine(0, 2);
        }
        if (ImGui::Button(label)) {
            look(document, view);
        }
    }
}

void Viewport::draw_floating_bars(Document& document, ImVec2 corner, float width) {
    const float margin = ImGui::GetStyle().WindowPadding.x;
    ImGui::SetNextWindowPos({corner.x + margin, corner.y + margin});
    ImGui::Begin("views", nullptr, overlay_flags | ImGuiWindowFlags_AlwaysAutoResize);
    draw_view_buttons(document);
    ImGui::End();
    if (!has_motion_bar(document.animator)) {
        return;
    }
    ImGui::SetNextWindowPos({corner.x + width - margin, corner.y + margin}, ImGuiCond_Always, {1, 0});
    ImGui::Begin("motion", nullptr, overlay_flags | ImGuiWindowFlags_AlwaysAutoResize);
    const Action action = draw_motion_bar(document.animator, clip_search_);
    ImGui::End();
    if (action) {
        action();
    }
}

float Viewport::draw_docked_bar(Document& document, ImVec2 corner, ImVec2 size) {
    Action action;
    begin_fixed("docked bar", corner, {size.x, 0}, ImGuiWindowFlags_NoFocusOnAppearing);
    draw_view_buttons(document);
    if (has_motion_bar(document.animator)) {
        flow(button_width("Motion"));
        if (ImGui::Button("Motion")) {
            ImGui::OpenPopup("folded");
        }
        // Over the panel, so that the motion can be seen while it is chosen.
        ImGui::SetNextWindowPos(is_upright() ? ImVec2(corner.x, corner.y + size.y)
                                             : ImVec2(corner.x + size.x, corner.y));
        if (ImGui::BeginPopup("folded", ImGuiWindowFlags_NoMove)) {
            action = draw_motion_bar(document.animator, clip_search_);
            ImGui::EndPopup();
        }
    }
    const float height = ImGui::GetItemRectMax().y - corner.y + ImGui::GetStyle().WindowPadding.y;
    ImGui::End();
    if (action) {
        action();
    }
    return height;
}

void Viewport::render(Document& document, ImVec2 corner, ImVec2 size, bool hurried) {
    const ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 density(io.DisplayFramebufferScale.x, io.DisplayFramebufferScale.y);
    const glm::ivec2 pixels = glm::max(glm::ivec2(glm::vec2(size.x, size.y) * density), 1);
    stale_ |= document.update_scene(!ImGui::IsAnyItemActive()) || pixels != pixels_ || (drafted_ && !hurried);
    follow_head(document);
    if (std::exchange(stale_, false)) {
        const auto start = std::chrono::steady_clock::now();
        pixels_ = pixels;
        drafted_ = hurried && slow_;
        renderer_.draw(document.scene, camera_, {pixels, shading, !drafted_});
        if (!hurried) {
            glFinish();
            slow_ = std::chrono::steady_clock::now() - start > std::chrono::milliseconds(30);
        }
    }
    renderer_.present(glm::vec2(corner.x, io.DisplaySize.y - corner.y - size.y) * density);
}

bool Viewport::draw(Document& document, ImVec2 corner, ImVec2 size, bool held) {
    const bool docked = !has_room_for_bars(size);
    motion_bar_floats_ = !docked && has_motion_bar(document.animator);
    if (docked) {
        const float height = draw_docked_bar(document, corner, size);
        corner.y += height;
        size.y = std::max(1.0F, size.y - height);
    }
    aspect_ = size.x / size.y;
    if (!ImGui::IsAnyItemActive()) {
        passed_over_.reset();
    }
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    ImGui::Begin("viewport", nullptr,
                 overlay_flags | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoNav);
    ImGui::SetCursorScreenPos(corner);
    ImGui::InvisibleButton(
        "surface", size,
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
    const ImVec2 mouse = ImGui::GetMousePos();
    on_screen_ = {camera_, {corner.x, corner.y}, {size.x, size.y}};
    decals_.run(document, on_screen_, ImGui::IsItemHovered() && drags_model);
    if (!decals_.is_dragging()) {
        handle_mouse(document, {2 * (mouse.x - corner.x) / size.x - 1, 1 - 2 * (mouse.y - corner.y) / size.y},
                     ImGui::IsItemHovered());
    }
    ImGui::End();
    if (!docked) {
        draw_floating_bars(document, corner, size.x);
    }
    // The point that is being dragged must stay under the cursor.
    if (!held && !sculpting_ && !decals_.is_dragging()) {
        document.animator.advance(ImGui::GetIO().DeltaTime);
    }
    if (goal_) {
        goal_ = camera_.glide_towards(*goal_, ImGui::GetIO().DeltaTime) ? goal_ : std::nullopt;
        stale_ = true;
    }
    // While a clip plays, every frame draws the character, and so stands between the user and the panel.
    const ImVec2 moved = ImGui::GetIO().MouseDelta;
    const bool in_use = moved.x != 0 || moved.y != 0 || ImGui::IsAnyItemActive();
    const bool playing = document.animator.is_moving() && !held;
    render(document, corner, size, goal_.has_value() || ImGui::IsAnyMouseDown() || (playing && in_use));
    keep_in_view(document);
    return playing || drafted_ || goal_.has_value();
}

}  // namespace likeness::app
