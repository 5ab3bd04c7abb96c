#include "editor/game_exporter.hpp"

#include <likeness/core/motion.hpp>

#include "core/names/describe.hpp"
#include "core/support/refusal.hpp"
#include "editor/layout.hpp"
#include "files/export_names.hpp"
#include "files/write.hpp"
#include "io/source_facts.hpp"
#include "preset/files/files.hpp"
#include "widgets.hpp"

namespace likeness::app {
using namespace detail;
namespace fs = std::filesystem;

namespace {

constexpr std::array<std::string_view, 2> format_names{"GLB", "VRM"};
constexpr std::array<std::string_view, 3> profile_hints{
    "Up to 32,000 triangles and 2 draws, with face tracking and lip sync",
    "Up to 7,500 triangles and 1 draw, with blinks and lip sync",
    "Up to 2,000 triangles and 1 draw, with a still face"};

template <class Enum>
void draw_choices(const char* heading, Enum& value, std::span<const std::string_view> names, float width,
                  std::span<const std::string_view> hints = {}) {
    ImGui::TextDisabled("%s", heading);
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (index > 0) {
            ImGui::SameLine();
        }
        const std::string name = names[index][0] < 'a' ? std::string(names[index]) : caption_for(names[index]);
        if (text_button(name.c_str(), name, value == static_cast<Enum>(index),
                        share_of(width, static_cast<int>(names.size())))) {
            value = static_cast<Enum>(index);
        }
        if (!hints.empty()) {
            tooltip(hints[index]);
        }
    }
}

std::string with_commas(std::size_t number) {
    std::string text = cat(number);
    for (std::size_t end = text.size(); end > 3; end -= 3) {
        text.insert(end - 3, 1, ',');
    }
    return text;
}

}  // namespace

void GameExporter::start() {
    job_ = {};
    asked_.reset();
    made_.reset();
    scene_.reset();
    if (!require_humanoid(workspace_->document()->model())) {
        settings_ = {.profile = settings_.profile, .with_motion = false};
    }
    dialogs_->show([this] { return draw_form(); });
}

Exported GameExporter::file_for(const LoadedModel& loaded, const Appearance& look, const Settings& settings) {
    ExportOptions options{finish_options(settings.profile), settings.format};
    options.finish.rig = settings.rig;
    options.finish.t_pose = settings.t_pose;
    std::vector<Clip> clips;
    for (const std::string_view name : {"idle", "walk", "wave"}) {
        if (settings.with_motion && settings.format == ExportFormat::glb) {
            clips.push_back(require(library_clip(name, loaded.model, look)));
        }
    }
    options.finish.clips = clips;
    for (const MetaValue& value :
         {MetaValue{"name", settings.name.data()}, MetaValue{"authors", settings.author.data()}}) {
        if (settings.format == ExportFormat::vrm && !trim(value.value).empty()) {
            options.meta.push_back(value);
        }
    }
    return require(export_character(loaded, look, options));
}

GameExporter::Made GameExporter::make(const LoadedModel& loaded, const Appearance& look, const Settings& settings) {
    Exported file = file_for(loaded, look, settings);
    Model model = require(parse_model(file.bytes)).model;
    return {std::move(file), std::move(model)};
}

void GameExporter::keep_up() {
    if (job_.can_take(std::chrono::milliseconds(15))) {
        Result<Made> result = job_.take();
        problem_ = result ? "" : result.error().message;
        made_.reset();
        scene_.reset();
        previewed_.reset();
        if (result) {
            made_ = std::move(*result);
            scene_.emplace(made_->model, TextureImages());
        }
    }
    if (!job_.is_running() && asked_ != settings_) {
        asked_ = settings_;
        const Document& document = *workspace_->document();
        job_.start([loaded = document.loaded, look = document.editor.appearance(), settings = settings_] {
            return guarded([&] { return make(loaded, look, settings); });
        });
    }
    if (job_.is_running()) {
        window_->redraw();
    }
}

void GameExporter::draw_preview(ImVec2 size) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::InvisibleButton("##preview", size);
    if (ImGui::IsItemActive()) {
        viewpoint_.turn += ImGui::GetIO().MouseDelta.x * 0.01F;
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, ImGui::GetItemRectMax(), ImGui::GetColorU32(ImGuiCol_FrameBg));
    if (!scene_) {
        return;
    }
    if (std::exchange(previewed_, viewpoint_) != viewpoint_) {
        dialogs_->attempt([&] {
            const Appearance& look = made_->model.default_appearance();
            EffectiveWeights weights;
            require(weights.update(look.shapes()));
            scene_->update(look, weights);
            const glm::ivec2 pixels(
                glm::ceil(glm::vec2(size.x, size.y) * ImGui::GetIO().DisplayFramebufferScale.x));
            renderer_.draw(*scene_,
                           camera_for({made_->model, look, weights}, viewpoint_.face ? View::face : View::front,
                                      size.x / size.y, viewpoint_.turn),
                           {.size = pixels, .shading = viewpoint_.wires ? Shading::wireframe : Shading::materials});
            define_texture(preview_, GL_RGBA8, pixels, renderer_.read().rgba.data());
        });
    }
    // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui's convention
    list.AddImage(reinterpret_cast<ImTextureID>(std::uintptr_t{preview_.id()}), corner, ImGui::GetItemRectMax(),
                  {0, 0}, {1, 1}, is_ready() ? IM_COL32_WHITE : IM_COL32(255, 255, 255, 150));
}

void GameExporter::draw_settings(float width) {
    draw_choices("Profile", settings_.profile, profile_names, width, profile_hints);
    if (!require_humanoid(workspace_->document()->model())) {
        return;
    }
    draw_choices("Format", settings_.format, format_names, width);
    draw_choices("Bone names", settings_.rig, rig_names, width);
    if (settings_.format == ExportFormat::vrm) {
        text_field("##name", "Name", settings_.name.data(), settings_.name.size(), width);
        text_field("##author", "Author", settings_.author.data(), settings_.author.size(), width);
    } else {
        check_box("t_pose", "Rest in a T-pose", settings_.t_pose);
        check_box("motion", "Add idle, walk and wave", settings_.with_motion);
    }
}

void GameExporter::draw_counts(float width) const {
    ImGui::Spacing();
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width);
    if (!is_ready()) {
        ImGui::TextUnformatted(job_.is_running() ? "Working..." : problem_.c_str());
        ImGui::PopTextWrapPos();
        return;
    }
    const FinishCounts& counts = made_->file.counts;
    const auto row = [&](const char* label, const std::string& value) {
        const ImVec2 at = ImGui::GetCursorScreenPos();
        ImGui::TextDisabled("%s", label);
        draw_text({at.x + width - text_width(value), at.y}, value, ImGui::GetColorU32(ImGuiCol_Text), width);
    };
    row("Triangles", with_commas(counts.triangles));
    row("Draws", with_commas(counts.draws));
    row("Joints", with_commas(counts.joints));
    row("Face shapes", with_commas(counts.targets));
    row("Size", with_commas((made_->file.bytes.size() + 999) / 1000) + " KB");
    if (const std::size_t count = made_->file.warnings.size(); count > 0) {
        plain_text(cat(count, count == 1 ? " warning" : " warnings"), ImGuiCol_CheckMark);
        if (ImGui::IsItemHovered()) {
            std::string all;
            for (const std::string& warning : made_->file.warnings) {
                all += cat(all.empty() ? "" : "\n\n", warning);
            }
            tooltip(all);
        }
    }
    ImGui::PopTextWrapPos();
}

std::optional<Action> GameExporter::draw_form() {
    keep_up();
    if (!begin_dialog("Export for a game", 42)) {
        return std::nullopt;
    }
    const ImVec2 room{ImGui::GetContentRegionAvail().x, ImGui::GetIO().DisplaySize.y};
    const float width = is_upright() ? room.x : 15 * ImGui::GetFontSize();
    const float gap = ImGui::GetStyle().WindowPadding.x;
    ImGui::BeginGroup();
    draw_preview(is_upright() ? ImVec2(room.x, std::floor(room.y * 0.24F))
                              : ImVec2(std::max(1.0F, std::floor(room.x - width - gap)),
                                       std::floor(std::min(27 * ImGui::GetFontSize(), room.y * 0.75F))));
    check_box("face", "Face", viewpoint_.face);
    ImGui::SameLine();
    check_box("wires", "Triangles", viewpoint_.wires);
    ImGui::EndGroup();
    const float bottom = ImGui::GetItemRectMax().y;
    next_column(gap);
    ImGui::BeginGroup();
    draw_settings(width);
    draw_counts(width);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::SetCursorScreenPos({at.x, std::max(at.y, bottom - ImGui::GetFrameHeight())});
    const bool takes_keys = !ImGui::GetIO().WantTextInput && ImGui::IsWindowFocused();
    std::optional<Action> outcome;
    ImGui::BeginDisabled(!is_ready());
    if (text_button("export", in_browser ? "Download" : "Export...", true, share_of(width, 2)) ||
        (takes_keys && is_ready() && pressed(ImGuiKey_Enter))) {
        outcome = [this] { ask_for_name(); };
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (text_button("cancel", "Cancel", false, share_of(width, 2)) || (takes_keys && pressed(ImGuiKey_Escape))) {
        outcome = Action();
    }
    ImGui::EndGroup();
    return end_dialog(outcome);
}

void GameExporter::ask_for_name() {
    const Document& document = *workspace_->document();
    const bool vrm = settings_.format == ExportFormat::vrm;
    fs::path suggested = document.preset_path().empty() ? "character" : document.preset_path();
    if (!last_folder_.empty()) {
        suggested = last_folder_ / suggested.filename();
    }
    const auto write = [this](const fs::path& path) {
        require(write_file(path, made_->file.bytes));
        last_folder_ = path.parent_path();
        std::vector<std::string> warnings = made_->file.warnings;
        if (const std::optional<std::string> warning = stray_controls_warning(path)) {
            warnings.push_back(*warning);
        }
        status_->tell(cat("Exported ", shown(path), ": ", describe(made_->file)), std::move(warnings));
        // A licence matters too much to wait behind a button.
        if (is_vrm(workspace_->document()->loaded)) {
            status_->show_warnings();
        }
    };
    dialogs_->browse({.title = "Export for a game",
                      .verb = "Export",
                      .extensions = {vrm ? ".vrm" : ".glb"},
                      .start = suggested.replace_extension(vrm ? ".vrm" : ".glb"),
                      .saving = vrm ? FileFormat::vrm : FileFormat::glb,
                      .spared = document.model_files,
                      .use = write});
}

}  // namespace likeness::app
