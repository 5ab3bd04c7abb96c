#include "editor/picture_saver.hpp"

#include "core/names/describe.hpp"
#include "core/support/refusal.hpp"
#include "editor/layout.hpp"
#include "files/write.hpp"
#include "preset/files/files.hpp"
#include "render/picture.hpp"
#include "widgets.hpp"

namespace likeness::app {
using namespace detail;
namespace fs = std::filesystem;

namespace {

struct NamedSize {
    const char* name;
    glm::ivec2 size;
};

constexpr auto usual_sizes =
    std::to_array<NamedSize>({{"Portrait", {1200, 1600}}, {"Square", {1024, 1024}}, {"Wide", {1920, 1080}}});
constexpr std::array usual_backdrops{default_backdrop, Color{0xff, 0xff, 0xff}, Color{0xe8, 0xd5, 0xbd},
                                     Color{0x3d, 0x5a, 0x6c}, Color{0x16, 0x18, 0x1e}};

void draw_checks(ImVec2 corner, ImVec2 size) {
    const float cell = std::floor(ImGui::GetFontSize() * 0.6F);
    const auto cells = [cell](float length) { return static_cast<int>(std::ceil(length / cell)); };
    for (int row = 0; row < cells(size.y); ++row) {
        for (int column = 0; column < cells(size.x); ++column) {
            const ImVec2 low{static_cast<float>(column) * cell, static_cast<float>(row) * cell};
            ImGui::GetWindowDrawList()->AddRectFilled(
                {corner.x + low.x, corner.y + low.y},
                {corner.x + std::min(low.x + cell, size.x), corner.y + std::min(low.y + cell, size.y)},
                (row + column) % 2 == 0 ? IM_COL32(204, 204, 204, 255) : IM_COL32(160, 160, 160, 255));
        }
    }
}

glm::vec3 to_shares(Color color) {
    return glm::vec3(color.red, color.green, color.blue) / 255.0F;
}

}  // namespace

void PictureSaver::start() {
    previewed_.reset();
    dialogs_->show([this] { return draw_form(); });
}

Pixels PictureSaver::take(Renderer& renderer, glm::ivec2 size) const {
    Document& document = *workspace_->document();
    Viewport& viewport = workspace_->viewport();
    viewport.clear_highlight(document);
    const float aspect = static_cast<float>(settings_.size.x) / static_cast<float>(settings_.size.y);
    renderer.draw(document.scene, viewport.camera_for_picture(document, aspect),
                  {.size = size,
                   .shading = viewport.shading,
                   .light = settings_.light,
                   .backdrop = settings_.transparent ? std::nullopt : std::optional(settings_.backdrop)});
    return renderer.read();
}

void PictureSaver::draw_preview(float side) {
    const glm::vec2 whole(settings_.size);
    const glm::vec2 size = glm::max(glm::floor(whole * (side / std::max(whole.x, whole.y))), 1.0F);
    if (std::exchange(previewed_, settings_) != settings_) {
        dialogs_->attempt([&] {
            const glm::ivec2 pixels(glm::ceil(size * ImGui::GetIO().DisplayFramebufferScale.x));
            define_texture(preview_, GL_RGBA8, pixels, take(preview_renderer_, pixels).rgba.data());
        });
    }
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 low{corner.x + std::floor((side - size.x) / 2), corner.y + std::floor((side - size.y) / 2)};
    ImGui::Dummy({side, side});
    ImGui::GetWindowDrawList()->AddRectFilled(corner, ImGui::GetItemRectMax(),
                                              ImGui::GetColorU32(ImGuiCol_FrameBg));
    if (settings_.transparent) {
        draw_checks(low, {size.x, size.y});
    }
    // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui's convention
    auto* const texture = reinterpret_cast<ImTextureID>(std::uintptr_t{preview_.id()});
    ImGui::GetWindowDrawList()->AddImage(texture, low, {low.x + size.x, low.y + size.y});
}

void PictureSaver::draw_backdrop() {
    ImGui::TextDisabled("Backdrop");
    for (const Color color : usual_backdrops) {
        const glm::vec3 shares = to_shares(color);
        if (ImGui::ColorButton(to_string(color).c_str(), {shares.r, shares.g, shares.b, 1},
                               ImGuiColorEditFlags_NoAlpha | ImGuiColorEditFlags_NoTooltip)) {
            settings_.backdrop = color;
            settings_.transparent = false;
        }
        ImGui::SameLine();
    }
    ImGui::NewLine();
    glm::vec3 shares = to_shares(settings_.backdrop);
    ImGui::SetNextItemWidth(7 * ImGui::GetFontSize());
    if (ImGui::ColorEdit3("##backdrop", &shares.r,
                          ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions)) {
        const glm::vec<3, std::uint8_t> bytes(glm::round(glm::clamp(shares, 0.0F, 1.0F) * 255.0F));
        settings_.backdrop = {bytes.r, bytes.g, bytes.b};
        settings_.transparent = false;
    }
    ImGui::SameLine();
    check_box("transparent", "Transparent", settings_.transparent);
}

void PictureSaver::draw_size(float width) {
    ImGui::TextDisabled("Size in pixels");
    for (const NamedSize& usual : usual_sizes) {
        if (text_button(usual.name, usual.name, settings_.size == usual.size, share_of(width, 3))) {
            settings_.size = usual.size;
        }
        ImGui::SameLine();
    }
    ImGui::NewLine();
    ImGui::SetNextItemWidth(width);
    ImGui::InputInt2("##size", &settings_.size.x);
    settings_.size = glm::clamp(settings_.size, 1, longest_picture_side);
}

std::optional<Action> PictureSaver::draw_form() {
    if (!begin_dialog("Save a picture", 38)) {
        return std::nullopt;
    }
    const ImVec2 room{ImGui::GetContentRegionAvail().x, ImGui::GetIO().DisplaySize.y};
    const float width = is_upright() ? room.x : 14 * ImGui::GetFontSize();
    const float gap = ImGui::GetStyle().WindowPadding.x;
    const float side =
        is_upright() ? std::min(room.x, room.y * 0.3F) : std::min(room.x - width - gap, room.y * 0.8F);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + (is_upright() ? std::floor((room.x - side) / 2) : 0));
    draw_preview(std::max(1.0F, std::floor(side)));
    const float bottom = ImGui::GetItemRectMax().y;
    next_column(gap);
    ImGui::BeginGroup();
    ImGui::TextDisabled("Light");
    for (std::size_t index = 0; index < light_names.size(); ++index) {
        if (index % 2 == 1) {
            ImGui::SameLine();
        }
        const std::string name = caption_for(light_names[index]);
        if (text_button(name.c_str(), name, settings_.light == static_cast<Light>(index), share_of(width, 2))) {
            settings_.light = static_cast<Light>(index);
        }
    }
    draw_backdrop();
    draw_size(width);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::SetCursorScreenPos({at.x, std::max(at.y, bottom - ImGui::GetFrameHeight())});
    // Enter and Escape belong to a field while it is being typed in, and to the colour picker while it is open.
    const bool takes_keys = !ImGui::GetIO().WantTextInput && ImGui::IsWindowFocused();
    std::optional<Action> outcome;
    if (text_button("save", in_browser ? "Download" : "Save...", true, share_of(width, 2)) ||
        (takes_keys && pressed(ImGuiKey_Enter))) {
        outcome = [this] { ask_for_name(); };
    }
    ImGui::SameLine();
    if (text_button("cancel", "Cancel", false, share_of(width, 2)) || (takes_keys && pressed(ImGuiKey_Escape))) {
        outcome = Action();
    }
    ImGui::EndGroup();
    return end_dialog(outcome);
}

void PictureSaver::ask_for_name() {
    const Document& document = *workspace_->document();
    fs::path suggested = document.preset_path().empty() ? "character" : document.preset_path();
    if (!last_folder_.empty()) {
        suggested = last_folder_ / suggested.filename();
    }
    dialogs_->browse({.title = "Save the picture",
                      .verb = "Save",
                      .extensions = {".png"},
                      .start = suggested.replace_extension(".png"),
                      .saving = FileFormat::png,
                      .spared = document.model_files,
                      .use = [this](const fs::path& path) { write(path); }});
}

void PictureSaver::write(const fs::path& path) {
    Renderer renderer;  // Its own, since a large picture's buffers should not outlive it.
    require(write_file(path, encode_png(take(renderer, settings_.size))));
    last_folder_ = path.parent_path();
    status_->tell(cat("Saved ", shown(path)));
}

}  // namespace likeness::app
