#include "editor/dialogs.hpp"

#include "core/support/refusal.hpp"
#include "core/support/text.hpp"
#include "platform/locations.hpp"
#include "preset/files/files.hpp"
#include "widgets.hpp"

#include <algorithm>
#include <utility>

namespace likeness::app {
using namespace detail;
namespace fs = std::filesystem;

float share_of(float width, int columns) {
    const auto count = static_cast<float>(columns);
    return std::floor((width - ImGui::GetStyle().ItemSpacing.x * (count - 1)) / count);
}

bool begin_dialog(const std::string& title, float width_in_lines, bool aside) {
    const std::string id = title + "###dialog";
    if (!ImGui::IsPopupOpen(id.c_str())) {
        ImGui::OpenPopup(id.c_str());
    }
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({aside ? display.x - ImGui::GetFontSize() : display.x / 2, display.y / 2},
                            ImGuiCond_Always, {aside ? 1 : 0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(width_in_lines * ImGui::GetFontSize(), display.x * 0.95F), 0});
    return ImGui::BeginPopupModal(id.c_str(), nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
}

std::optional<Action> end_dialog(std::optional<Action> outcome) {
    if (outcome) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    return outcome;
}

bool pressed(ImGuiKey key) {
    return !ImGui::IsWindowAppearing() && ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), false);
}

std::optional<Action> draw_question(const Question& question) {
    if (!begin_dialog(question.title, question.aside ? 20 : 28, question.aside)) {
        return std::nullopt;
    }
    plain_text(question.text);
    ImGui::Spacing();
    std::optional<Action> chosen;
    for (const auto& answer : question.answers) {
        const bool first = &answer == &question.answers.front();
        const bool by_key =
            (first && pressed(ImGuiKey_Enter)) || (&answer == &question.answers.back() && pressed(ImGuiKey_Escape));
        if (text_button(answer.first.c_str(), answer.first, first,
                        std::max(button_width(answer.first), 5 * ImGui::GetFontSize())) ||
            by_key) {
            chosen = answer.second;
        }
        ImGui::SameLine();
    }
    return end_dialog(chosen);
}

FileBrowser::FileBrowser(Request request, Fonts& fonts) : request_(std::move(request)), fonts_(&fonts) {
    enter(request_.start.parent_path());
    set_name(request_.saving ? to_utf8(request_.start.filename()) : "");
}

void FileBrowser::set_name(const std::string& name) {
    name_.fill('\0');
    name.copy(name_.data(), name_.size() - 1);
}

void FileBrowser::enter(const fs::path& folder) {
    std::error_code error;
    folder_ = fs::weakly_canonical(fs::absolute(folder.empty() ? "." : folder, error), error);
    entries_.clear();
    new_folder_.reset();
    // An error also ends the walk.
    for (fs::directory_iterator entry(folder_, error); entry != fs::directory_iterator(); entry.increment(error)) {
        std::error_code ignored;
        const std::string name = to_utf8(entry->path().filename());
        const bool is_folder = entry->is_directory(ignored);
        const auto& wanted = request_.extensions;
        if (!name.starts_with('.') &&
            (is_folder ||
             std::count(wanted.begin(), wanted.end(), lowercase(to_utf8(entry->path().extension()))) > 0)) {
            entries_.push_back({!is_folder, name});
            fonts_->require(name);
        }
    }
    std::sort(entries_.begin(), entries_.end());
    fonts_->require(to_utf8(folder_));
    problem_ = error ? "This folder cannot be read: " + error.message() : "";
    wants_focus_ = true;
}

void FileBrowser::draw_places() {
    if (ImGui::Button("Up")) {
        enter(folder_.parent_path());
    }
    ImGui::SameLine();
    ImGui::BeginDisabled(home_folder().empty());
    if (ImGui::Button("Home")) {
        enter(home_folder());
    }
    ImGui::EndDisabled();
    for (const fs::path& drive : drives()) {
        flow(2 * ImGui::GetFontSize());
        if (ImGui::Button(to_utf8(drive.root_name()).c_str())) {
            enter(drive);
        }
    }
    flow(6 * ImGui::GetFontSize());
    if (ImGui::Button("New folder")) {
        new_folder_.emplace();
        wants_focus_ = true;
    }
    flow(8 * ImGui::GetFontSize());
    plain_text(shown(folder_), ImGuiCol_TextDisabled);
}

void FileBrowser::draw_new_folder() {
    const float button = 4.5F * ImGui::GetFontSize();
    if (std::exchange(wants_focus_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-2 * (button + ImGui::GetStyle().ItemSpacing.x));
    bool accepted =
        ImGui::InputTextWithHint("##folder", "The new folder's name", new_folder_->data(), new_folder_->size(),
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    ImGui::SameLine();
    accepted |= text_button("create", "Create", true, button);
    ImGui::SameLine();
    if (text_button("back", "Back", false, button) || pressed(ImGuiKey_Escape)) {
        enter(folder_);
    } else if (accepted) {
        make_folder(trim(new_folder_->data()));
    }
}

void FileBrowser::make_folder(std::string_view name) {
    wants_focus_ = true;
    // The list leaves out names that start with a dot.
    if (name.empty() || name.starts_with('.') || name.find_first_of("/\\:") != std::string_view::npos) {
        problem_ = "A folder needs a name with no slash or colon, and no dot at its start.";
        return;
    }
    const fs::path folder = folder_ / path_from_utf8(name);
    std::error_code error;
    fs::create_directory(folder, error);
    if (error) {
        problem_ = "That folder cannot be made: " + error.message();
    } else {
        enter(folder);
    }
}

bool FileBrowser::draw_entries() {
    bool opened = false;
    std::optional<fs::path> entered;
    ImGui::PushStyleColor(ImGuiCol_ChildBg, ImGui::GetStyleColorVec4(ImGuiCol_FrameBg));
    ImGui::BeginChild("entries", {0, ImGui::GetIO().DisplaySize.y * 0.42F}, false,
                      ImGuiWindowFlags_AlwaysUseWindowPadding);
    for (const Entry& entry : entries_) {
        const IdScope scope(entry.name);
        const ImVec2 at = ImGui::GetCursorScreenPos();
        const bool clicked =
            ImGui::Selectable("##entry", entry.name == name_.data(),
                              ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_DontClosePopups);
        if (clicked && entry.is_file) {
            set_name(entry.name);
            opened = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
        } else if (clicked && !ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
            entered = folder_ / path_from_utf8(entry.name);
        }
        if (ImGui::IsItemVisible()) {
            draw_text(at, printable(entry.name) + (entry.is_file ? "" : "/"),
                      ImGui::GetColorU32(entry.is_file ? ImGuiCol_Text : ImGuiCol_SliderGrab),
                      ImGui::GetContentRegionAvail().x);
        }
    }
    if (entries_.empty() && !request_.wants_folder) {
        plain_text(cat("No ", quote_list(request_.extensions, " or "), " files here."), ImGuiCol_TextDisabled);
    }
    ImGui::EndChild();
    ImGui::PopStyleColor();
    if (entered) {
        enter(*entered);
    }
    return opened;
}

std::string FileBrowser::problem_with(const fs::path& path) const {
    if (!request_.saving) {
        return is_plain_file(path) ? "" : "There is no such file.";
    }
    if (const auto spared = guarded([&] { spare_inputs(path, request_.spared); }); !spared) {
        return spared.error().message;
    }
    return find_wrong_name(path.filename(), *request_.saving).value_or(WrongName{}).message;
}

std::optional<Action> FileBrowser::accept() {
    std::string typed = name_.data();
    if (typed.starts_with("~/") && !home_folder().empty()) {
        typed.replace(0, 1, to_utf8(home_folder()));
    }
    fs::path path = folder_ / path_from_utf8(typed);
    if (request_.wants_folder) {
        problem_ = is_folder(path) ? "" : "There is no such folder.";
        wants_focus_ = true;
        return problem_.empty() ? std::optional<Action>([use = request_.use, path] { use(path); }) : std::nullopt;
    }
    if (is_folder(path)) {
        enter(path);
        set_name("");
        return std::nullopt;
    }
    if (request_.saving && !path.has_extension()) {
        path += request_.extensions.front();
    }
    problem_ = problem_with(path);
    if (!problem_.empty()) {
        fonts_->require(problem_);
        wants_focus_ = true;
        return std::nullopt;
    }
    return [use = request_.use, path] { use(path); };
}

std::optional<Action> FileBrowser::draw() {
    if (!begin_dialog(request_.title, 36)) {
        return std::nullopt;
    }
    const bool naming_folder = new_folder_.has_value();
    if (naming_folder) {
        draw_new_folder();
    } else {
        draw_places();
    }
    bool accepted = draw_entries();
    if (!new_folder_ && std::exchange(wants_focus_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1);
    accepted |= ImGui::InputTextWithHint(
        "##name", request_.wants_folder ? "This folder, or a path" : "File name or path", name_.data(),
        name_.size(), ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    const float width = 5 * ImGui::GetFontSize();
    accepted |= text_button("accept", request_.verb, true, width);
    ImGui::SameLine();
    const bool cancelled =
        text_button("cancel", "Cancel", false, width) || (!naming_folder && pressed(ImGuiKey_Escape));
    if (!problem_.empty()) {
        plain_text(problem_, ImGuiCol_PlotHistogram);
    }
    if (cancelled) {
        return end_dialog(Action());
    }
    return end_dialog(accepted ? accept() : std::nullopt);
}

}  // namespace likeness::app
