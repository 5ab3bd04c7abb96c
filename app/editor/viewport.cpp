#include "editor/viewport.hpp"

#include "core/support/refusal.hpp"
#include "widgets.hpp"

#include <glm/gtc/constants.hpp>

namespace likeness::app {
using namespace detail;

namespace {

constexpr ImGuiWindowFlags overlay_flags = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                                           ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoFocusOnAppearing |
                                           ImGuiWindowFlags_NoScrollWithMouse;

std::string clip_label(const Model& model, std::optional<std::size_t> clip) {
    if (!clip) {
        return "No animation";
    }
    return model.clips()[*clip].name.empty() ? cat("Animation ", *clip) : printable(model.clips()[*clip].name);
}

}  // namespace

void Viewport::look(const Document& document, View view, bool glide) {
    const Camera camera = camera_for(document.subject(), view, aspect_);
    // The short way round, after any number of turns.
    camera_.yaw = camera.yaw + std::remainder(camera_.yaw - camera.yaw, glm::two_pi<float>());
    goal_ = camera;
    camera_ = glide ? camera_ : camera;
    focused_group_.clear();
    view_ = view;
    framed_ = true;
    stale_ = true;
}

void Viewport::focus(const Document& document, std::string_view group) {
    if (follows_edits && group != focused_group_) {
        focused_group_ = group;
        goal_ = camera_;
        goal_->frame(focus_of(document.subject(), group), aspect_);
        framed_ = true;
    }
}

void Viewport::keep_in_view(const Document& document) {
    // Never during or after a drag on the model, which would slide away from under the cursor.
    if (ImGui::IsAnyMouseDown() && !sculpting_) {
        return;
    }
    if (std::exchange(framed_revision_, document.editor.revision()) == document.editor.revision() || sculpting_ ||
        !framed_ || !follows_edits) {
        return;
    }
    Camera wanted = camera_for(document.subject(), view_, aspect_);
    if (!focused_group_.empty()) {
        wanted.frame(focus_of(document.subject(), focused_group_), aspect_);
    }
    // A figure that shrinks is left to look smaller.
    constexpr float slack = 1.04F;
    if (Camera next = goal_.value_or(camera_);
        std::abs(wanted.target.y - next.target.y) + wanted.half_height > next.half_height * slack) {
        next.target = wanted.target;
        next.half_height = wanted.half_height;
        goal_ = next;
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
    const bool grabbed = ray && document.sculptor.grab(document.editor, *ray);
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
        sculpting_ = document.sculptor.grab(document.editor, ray);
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
    hover(document,
          hovered && drags_model && !ImGui::IsAnyItemActive() && !goal_ ? std::optional(ray) : std::nullopt);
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

void Viewport::draw_view_buttons(const Document& document, ImVec2 corner) {
    const float margin = ImGui::GetStyle().WindowPadding.x;
    ImGui::SetNextWindowPos({corner.x + margin, corner.y + margin});
    ImGui::Begin("views", nullptr, overlay_flags | ImGuiWindowFlags_AlwaysAutoResize);
    for (const auto& [label, view] : {std::pair("Face", View::face), {"Body", View::front}, {"Side", View::side}}) {
        if (ImGui::Button(label)) {
            look(document, view);
        }
        ImGui::SameLine(0, 2);
    }
    ImGui::End();
}

void Viewport::draw_timeline(Document& document, ImVec2 corner, ImVec2 size) {
    const auto clips = document.model().clips();
    Playback& playback = document.playback;
    if (std::all_of(clips.begin(), clips.end(), [](const Clip& clip) { return clip.tracks.empty(); })) {
        return;
    }
    const float margin = ImGui::GetStyle().WindowPadding.x;
    ImGui::SetNextWindowPos({corner.x + size.x - margin, corner.y + margin}, ImGuiCond_Always, {1, 0});
    ImGui::Begin("timeline", nullptr, overlay_flags | ImGuiWindowFlags_AlwaysAutoResize);
    const float width = 9 * ImGui::GetFontSize();
    ImGui::SetNextItemWidth(width);
    if (ImGui::BeginCombo("##clip", "")) {
        for (std::size_t row = 0; row <= clips.size(); ++row) {
            const auto clip = row == 0 ? std::nullopt : std::optional(row - 1);
            const ImVec2 at = ImGui::GetCursorScreenPos();
            ImGui::PushID(static_cast<int>(row));
            if (!clip || !clips[*clip].tracks.empty()) {
                playback = ImGui::Selectable("##row", clip == playback.clip) ? Playback{clip, 0, clip.has_value()}
                                                                             : playback;
                draw_text(at, clip_label(document.model(), clip), ImGui::GetColorU32(ImGuiCol_Text),
                          ImGui::GetItemRectSize().x - margin);
            }
            ImGui::PopID();
        }
        ImGui::EndCombo();
    }
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    draw_text({ImGui::GetWindowPos().x + margin + padding.x,
               ImGui::GetWindowPos().y + ImGui::GetStyle().WindowPadding.y + padding.y},
              clip_label(document.model(), playback.clip), ImGui::GetColorU32(ImGuiCol_Text),
              width - ImGui::GetFrameHeight() - padding.x);
    if (playback.clip) {
        const float length = duration(clips[*playback.clip]);
        playback.playing ^= ImGui::Button(playback.playing ? "Pause###play" : "Play###play", {width, 0});
        ImGui::SetNextItemWidth(width);
        playback.playing &=
            !ImGui::SliderFloat("##time", &playback.time, 0, length, "%.2f s", ImGuiSliderFlags_NoInput);
        if (playback.playing && length > 0) {
            playback.time = std::fmod(playback.time + ImGui::GetIO().DeltaTime, length);
        }
    }
    ImGui::End();
}

void Viewport::render(Document& document, ImVec2 corner, ImVec2 size, bool moving) {
    const ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 density(io.DisplayFramebufferScale.x, io.DisplayFramebufferScale.y);
    const glm::ivec2 pixels = glm::max(glm::ivec2(glm::vec2(size.x, size.y) * density), 1);
    stale_ |= document.update_scene() || pixels != pixels_ || (drafted_ && !moving);
    if (std::exchange(stale_, false)) {
        const auto start = std::chrono::steady_clock::now();
        pixels_ = pixels;
        drafted_ = moving && slow_;
        renderer_.draw(document.scene, camera_, {pixels, shading, !drafted_});
        if (!moving) {
            glFinish();
            slow_ = std::chrono::steady_clock::now() - start > std::chrono::milliseconds(30);
        }
    }
    renderer_.present(glm::vec2(corner.x, io.DisplaySize.y - corner.y - size.y) * density);
}

bool Viewport::draw(Document& document, ImVec2 corner, ImVec2 size) {
    aspect_ = size.x / size.y;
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
    handle_mouse(document, {2 * (mouse.x - corner.x) / size.x - 1, 1 - 2 * (mouse.y - corner.y) / size.y},
                 ImGui::IsItemHovered());
    ImGui::End();
    draw_view_buttons(document, corner);
    draw_timeline(document, corner, size);
    if (goal_) {
        goal_ = camera_.glide_towards(*goal_, ImGui::GetIO().DeltaTime) ? goal_ : std::nullopt;
        stale_ = true;
    }
    const bool animating = goal_.has_value() || document.playback.playing;
    render(document, corner, size, animating || ImGui::IsAnyMouseDown());
    keep_in_view(document);
    return animating || drafted_ || goal_.has_value();
}

}  // namespace likeness::app
