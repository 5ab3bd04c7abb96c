#include "editor/gallery_actions.hpp"

#include "core/support/refusal.hpp"
#include "editor/gallery_files.hpp"
#include "editor/user_files.hpp"
#include "preset/files/files.hpp"
#include "widgets.hpp"

#include <chrono>
#include <utility>

namespace likeness::app {
using namespace detail;
namespace fs = std::filesystem;

namespace {

struct Family {
    std::vector<std::string> names;  // Of everyone who could be a parent.
    std::vector<Appearance> looks;
    std::array<std::size_t, 2> parents{};
};

/// The next look in the list that is someone else, or else that one.
std::size_t next_unlike(const std::vector<Appearance>& looks, std::size_t first) {
    std::size_t other = (first + 1) % looks.size();
    while (other != first && looks[other].same_values(looks[first])) {
        other = (other + 1) % looks.size();
    }
    return other;
}

bool draw_parent_picker(const char* label, const std::vector<std::string>& names, std::size_t& chosen) {
    const std::size_t before = chosen;
    plain_text(label);
    ImGui::PushID(label);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::SetNextItemWidth(width);
    if (ImGui::BeginCombo("##parent", "", ImGuiComboFlags_HeightLarge)) {
        for (std::size_t index = 0; index < names.size(); ++index) {
            const ImVec2 row = ImGui::GetCursorScreenPos();
            ImGui::PushID(static_cast<int>(index));
            chosen = ImGui::Selectable("##name", index == before) ? index : chosen;
            if (index == before) {
                ImGui::SetItemDefaultFocus();
            }
            ImGui::PopID();
            draw_text(row, names[index], ImGui::GetColorU32(ImGuiCol_Text), ImGui::GetContentRegionAvail().x);
        }
        ImGui::EndCombo();
    }
    ImGui::PopID();
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    draw_text({at.x + padding.x, at.y + padding.y}, names[chosen], ImGui::GetColorU32(ImGuiCol_Text),
              width - ImGui::GetFrameHeight() - padding.x);
    return chosen != before;
}

class RenameForm {
public:
    RenameForm(fs::path file, const std::string& name, std::function<void(const std::string&)> use)
        : file_(std::move(file)), use_(std::move(use)) {
        if (name.size() < name_.size()) {
            name.copy(name_.data(), name.size());
        }
    }

    std::optional<Action> operator()() {
        if (!begin_dialog("Rename the look", 20)) {
            return std::nullopt;
        }
        if (std::exchange(wants_focus_, false)) {
            ImGui::SetKeyboardFocusHere();
        }
        ImGui::SetNextItemWidth(-1);
        bool accepted = ImGui::InputText("##name", name_.data(), name_.size(),
                                         ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
        const float width = 5 * ImGui::GetFontSize();
        accepted |= text_button("accept", "Rename", true, width);
        ImGui::SameLine();
        if (text_button("cancel", "Cancel", false, width) || pressed(ImGuiKey_Escape)) {
            return end_dialog(Action());
        }
        if (accepted) {
            problem_ = problem_with_look_name(file_, name_.data());
            if (problem_.empty()) {
                return end_dialog([use = use_, name = std::string(name_.data())] { use(name); });
            }
            wants_focus_ = true;
        }
        if (!problem_.empty()) {
            plain_text(problem_, ImGuiCol_PlotHistogram);
        }
        return end_dialog(std::nullopt);
    }

private:
    fs::path file_;
    std::function<void(const std::string&)> use_;
    std::array<char, 128> name_{};
    std::string problem_;
    bool wants_focus_ = true;
};

}  // namespace

GalleryActions::GalleryActions(Window& window, DialogQueue& dialogs, StatusBar& status, Workspace& workspace)
    : window_(&window), dialogs_(&dialogs), status_(&status), workspace_(&workspace) {}

Action GalleryActions::draw_menu(const GalleryEntry& entry) {
    const Gallery& gallery = workspace_->gallery();
    const auto index = static_cast<std::size_t>(&entry - gallery.entries().data());
    const fs::path& file = gallery.own_file(index);
    const Preset& preset = entry.preset;
    Action action;
    if (ImGui::MenuItem("More like this...")) {
        action = [this, preset] { show_more_like(preset.name, look_of(preset)); };
    }
    if (ImGui::MenuItem("Make a child with...")) {
        action = [this, index] { show_children(index); };
    }
    ImGui::Separator();
    if (ImGui::MenuItem("Duplicate")) {
        action = [this, preset] { announce("Added " + duplicate_look(made(user_presets()), preset)); };
    }
    if (ImGui::MenuItem("Rename...", nullptr, false, !file.empty())) {
        action = [this, file, preset] { ask_for_name(file, preset); };
    }
    if (ImGui::MenuItem("Delete...", nullptr, false, !file.empty())) {
        action = [this, file, name = preset.name] { ask_to_delete(file, name); };
    }
    if (file.empty()) {
        ImGui::TextDisabled("It came with the model.");
    }
    return action;
}

Action GalleryActions::draw_buttons() {
    const float width = share_of(ImGui::GetContentRegionAvail().x, 2);
    Action action;
    if (text_button("more like this", "More like this...", false, width)) {
        action = [this] { show_more_like_this(); };
    }
    tooltip("Nine variations of the character you have now");
    ImGui::SameLine();
    ImGui::BeginDisabled(workspace_->gallery().entries().empty());
    if (text_button("child", "Make a child...", false, width)) {
        action = [this] { show_children(); };
    }
    ImGui::EndDisabled();
    return action;
}

Appearance GalleryActions::look_of(const Preset& preset) const {
    Appearance look = workspace_->document()->editor.appearance();
    require(apply_preset(preset, look));
    return look;
}

void GalleryActions::show_more_like_this() {
    show_more_like("this", workspace_->document()->editor.appearance());
}

void GalleryActions::show_more_like(const std::string& name, const Appearance& look) {
    settings_.locks = workspace_->document()->editor.locks();
    const auto draw_settings = [this] {
        plain_text("How different");
        // A drag counts when it ends, and the D-pad at once.
        bool changed = slider_track(settings_.distance, {0.2F, 1, "a little", "a lot"}) && !ImGui::IsItemActive();
        changed |= ImGui::IsItemDeactivatedAfterEdit();
        return check_box("restyle", "Vary the style too", settings_.restyles) || changed;
    };
    show_sheet({.title = "More like " + printable(name),
                .make = [this, look](std::uint64_t seed) { return looks_like(look, settings_, seed); },
                .draw_settings = draw_settings});
}

void GalleryActions::show_children(std::optional<std::size_t> entry) {
    const auto family =
        std::make_shared<Family>(Family{{"This character"}, {workspace_->document()->editor.appearance()}});
    for (const GalleryEntry& each : workspace_->gallery().entries()) {
        family->names.push_back(printable(each.preset.name));
        family->looks.push_back(look_of(each.preset));
    }
    const std::size_t first = entry ? *entry + 1 : 0;
    family->parents = {first, next_unlike(family->looks, first)};
    const auto make = [family](std::uint64_t seed) {
        return children_of(family->looks[family->parents[0]], family->looks[family->parents[1]], seed);
    };
    const auto draw_settings = [family] {
        const bool changed = draw_parent_picker("One parent", family->names, family->parents[0]);
        return draw_parent_picker("The other", family->names, family->parents[1]) || changed;
    };
    show_sheet({.title = "Make a child", .make = make, .draw_settings = draw_settings});
}

void GalleryActions::show_sheet(VariationSheet::Request request) {
    // The model may be reloaded while the dialog is open, so each look is carried over to the one that is there.
    const auto on_present_model = [this](const Appearance& look) {
        return carry_over(look, workspace_->document()->model().default_appearance());
    };
    request.seed = static_cast<std::uint64_t>(std::chrono::system_clock::now().time_since_epoch().count());
    request.photograph = [this, on_present_model](const Appearance& look, View view, const GlTexture& picture) {
        workspace_->photograph(on_present_model(look), view, picture);
    };
    request.can_photograph = [this](const Appearance& look) {
        window_->redraw();
        return workspace_->document()->can_show(look);
    };
    request.use = [this, on_present_model](const Appearance& look) {
        Document& document = *workspace_->document();
        document.editor.replace(on_present_model(look));
        document.identities.become({}, document.editor);
        status_->tell("");
    };
    dialogs_->show([sheet = std::make_shared<VariationSheet>(std::move(request))] { return sheet->draw(); });
}

void GalleryActions::ask_for_name(const fs::path& file, const Preset& preset) {
    dialogs_->show(RenameForm(file, preset.name, [this, file, preset](const std::string& name) {
        const fs::path renamed = rename_look(file, preset, name);
        // Save would otherwise bring the old file back.
        if (Identity& identity = workspace_->document()->identities.current(); identity.file == file) {
            identity.file = renamed;
            for (Preset& applied : identity.presets) {
                applied.name = name;
            }
        }
        announce(cat("Renamed ", preset.name, " to ", name));
    }));
}

void GalleryActions::ask_to_delete(const fs::path& file, const std::string& name) {
    const auto remove = [this, file, name] {
        delete_look(file);
        announce("Deleted " + name);
    };
    dialogs_->ask({"Delete the look?",
                   cat(quote(name), " will be deleted from the gallery. This cannot be undone."),
                   {{"Delete", remove}, {"Cancel", {}}}});
}

void GalleryActions::announce(std::string change) {
    status_->tell(std::move(change));
    workspace_->rescan_gallery();
}

}  // namespace likeness::app
