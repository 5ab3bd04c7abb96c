#include "editor/creator.hpp"

#include <likeness/preset/share_code.hpp>

#include "core/support/refusal.hpp"
#include "preset/files/files.hpp"
#include "widgets.hpp"

#include <GLFW/glfw3.h>

namespace likeness::app {
using namespace detail;

namespace {

constexpr int control = GLFW_MOD_CONTROL;
constexpr int control_shift = GLFW_MOD_CONTROL | GLFW_MOD_SHIFT;

constexpr const char* help_text =
    "Shape: drag the character, or use the sliders. Click a slider's number to type any value.\n\n"
    "Turn: drag the backdrop, or drag anywhere with the right button.\n"
    "Move: drag with Shift or the middle button.\n"
    "Zoom: scroll.\n\n"
    "Keyboard: the arrows move through the panel, and Space presses a button or takes hold of a slider. A gamepad "
    "does "
    "the same, and its right stick turns the character.\n\n"
    "Drop a model, a preset or a MakeHuman .mhm file on the window to open it.";

}  // namespace

void Creator::list_commands() {
    const auto always = [] { return true; };
    const auto separator = [](const char* menu) { return Command{menu, nullptr}; };
    const auto view = [this](const char* label, const char* shortcut, int key, View which) {
        return Command{"View", label, shortcut, {key}, [this, which] { viewport_.look(*document_, which); }};
    };
    const auto shading = [this](const char* label, const char* shortcut, int key, Shading which) {
        const auto choose = [this, which] {
            viewport_.shading = which;
            viewport_.invalidate();
        };
        return Command{
            "View", label, shortcut, {key}, choose, {}, [this, which] { return viewport_.shading == which; }};
    };
    const auto toggle = [this](const char* menu, const char* label, bool& flag, bool reblend = false) {
        const auto flip = [this, &flag, reblend] {
            flag = !flag;
            reblend ? apply_blend_settings() : void();
        };
        return Command{menu, label, nullptr, {}, flip, {}, [&flag] { return flag; }};
    };
    const auto copy_code = [this] {
        ImGui::SetClipboardText(require(make_share_code(document_->editor.appearance())).c_str());
        tell("The share code is on the clipboard.");
    };
    const auto paste_code = [this] {
        const char* code = ImGui::GetClipboardText();
        tell("Pasted a share code.", document_->apply(require(parse_share_code(code == nullptr ? "" : code,
                                                                               document_->editor.appearance()))));
    };
    commands_ = {
        {"File", "Open model...", "Ctrl+O", {GLFW_KEY_O, control}, [this] { browse_to_open(true); }, always},
        {"File", "Open preset...", "Ctrl+L", {GLFW_KEY_L, control}, [this] { browse_to_open(false); }},
        {"File",
         "Open the bundled character",
         nullptr,
         {},
         [this] { unless_unsaved([this] { start_loading({}, {}); }); },
         always},
        {"File", "Open recent"},
        separator("File"),
        {"File", "Save preset", "Ctrl+S", {GLFW_KEY_S, control}, [this] { save(false); }},
        {"File", "Save preset as...", "Ctrl+Shift+S", {GLFW_KEY_S, control_shift}, [this] { save(true); }},
        separator("File"),
        {"File", "Export GLB...", "Ctrl+E", {GLFW_KEY_E, control}, [this] { export_model(false); }},
        {"File",
         "Export GLB with live expressions...",
         "Ctrl+Shift+E",
         {GLFW_KEY_E, control_shift},
         [this] { export_model(true); }},
        toggle("File", "Fit joints to the shape on export", fit_joints_),
        separator("File"),
        {"File",
         "Quit",
         "Ctrl+Q",
         {GLFW_KEY_Q, control},
         [this] { unless_unsaved([this] { finished_ = true; }); },
         always},
        {"Edit",
         "Undo",
         "Ctrl+Z",
         {GLFW_KEY_Z, control},
         [this] { document_->editor.undo(); },
         [this] { return document_ && document_->editor.can_undo(); }},
        {"Edit",
         "Redo",
         "Ctrl+Shift+Z",
         {GLFW_KEY_Z, control_shift},
         [this] { document_->editor.redo(); },
         [this] { return document_ && document_->editor.can_redo(); }},
        {"", "Redo", "Ctrl+Y", {GLFW_KEY_Y, control}, [this] { document_->editor.redo(); }},
        separator("Edit"),
        {"Edit", "Copy share code", "Ctrl+C", {GLFW_KEY_C, control}, copy_code},
        {"Edit", "Paste share code", "Ctrl+V", {GLFW_KEY_V, control}, paste_code},
        separator("Edit"),
        {"Edit", "Reset all", nullptr, {}, [this] { document_->editor.reset_all(); }},
        toggle("Edit", "Shape by dragging the character", viewport_.drags_model),
        view("Face", "1", GLFW_KEY_1, View::face),
        view("Body", "2", GLFW_KEY_2, View::front),
        view("Side", "3", GLFW_KEY_3, View::side),
        view("Three-quarter", "4", GLFW_KEY_4, View::three_quarter),
        toggle("View", "Follow the group being edited", viewport_.follows_edits),
        separator("View"),
        shading("Materials", "M", GLFW_KEY_M, Shading::materials),
        shading("Clay", "C", GLFW_KEY_C, Shading::clay),
        shading("Wireframe", "W", GLFW_KEY_W, Shading::wireframe),
        separator("View"),
        toggle("View", "Recompute normals", recompute_normals_, true),
        toggle("View", "Blend on the GPU", use_gpu_, true),
        {"Help", "How to use it", "F1", {GLFW_KEY_F1}, [this] { show_help(); }, always},
    };
}

bool Creator::is_enabled(const Command& command) const {
    return command.enabled ? command.enabled() : document_ != nullptr;
}

void Creator::draw_recent_menu() {
    if (!ImGui::BeginMenu("Open recent", !recent_.empty())) {
        return;
    }
    for (const auto& file : recent_) {
        const std::string name = shown(file);
        const IdScope scope(name);
        const ImVec2 at = ImGui::GetCursorScreenPos();
        window_.fonts().require(name);
        if (ImGui::Selectable("##file", false, 0, {text_width(name), 0})) {
            deferred_.emplace_back([this, file] { open_file(file); });
        }
        draw_text(at, name, ImGui::GetColorU32(ImGuiCol_Text), text_width(name));
    }
    ImGui::EndMenu();
}

void Creator::draw_menu() {
    if (!ImGui::BeginMainMenuBar()) {
        return;
    }
    for (const std::string_view menu : {"File", "Edit", "View", "Help"}) {
        if (!ImGui::BeginMenu(menu.data())) {
            continue;
        }
        for (const Command& command : commands_) {
            if (command.menu != menu) {
                continue;
            }
            if (command.label == nullptr) {
                ImGui::Separator();
            } else if (!command.action) {
                draw_recent_menu();
            } else if (ImGui::MenuItem(command.label, command.shortcut, command.checked && command.checked(),
                                       is_enabled(command))) {
                deferred_.push_back(command.action);
            }
        }
        ImGui::EndMenu();
    }
    if (document_ && document_->editor.has_unsaved_changes()) {
        const char* mark = "Unsaved changes";
        ImGui::SetCursorPosX(ImGui::GetWindowWidth() - text_width(mark) - ImGui::GetStyle().WindowPadding.x);
        ImGui::TextColored(ImGui::GetStyleColorVec4(ImGuiCol_PlotHistogram), "%s", mark);
    }
    ImGui::EndMainMenuBar();
}

void Creator::run_shortcuts(std::span<const KeyPress> keys) {
    for (const KeyPress& press : browser_ || !questions_.empty() ? std::span<const KeyPress>{} : keys) {
        for (const Command& command : commands_) {
            // A text field keeps the letters, and its own undo and clipboard.
            const bool free = !ImGui::GetIO().WantTextInput || std::string_view(command.menu) == "File";
            if (free && command.key.key == press.key && command.key.modifiers == press.modifiers &&
                command.action && is_enabled(command)) {
                deferred_.push_back(command.action);
            }
        }
    }
}

void Creator::show_help() {
    ask({"Likeness " LIKENESS_VERSION, help_text, {{"OK", {}}}});
}

}  // namespace likeness::app
