#include "editor/file_actions.hpp"

#include <likeness/core/motion.hpp>

#include "core/support/refusal.hpp"
#include "editor/gallery_files.hpp"
#include "files/motion_file.hpp"
#include "files/write.hpp"
#include "platform/host.hpp"
#include "preset/files/files.hpp"

namespace likeness::app {
using namespace detail;
namespace fs = std::filesystem;

void FileActions::open(const fs::path& path) {
    if (!is_look_file(path)) {
        unless_unsaved([this, path] { parts_.loader.open({to_utf8(path), "", allow_outside_files_}); });
    } else if (parts_.loader.busy()) {
        parts_.loader.when_open([this, path] { open_preset(path); });
    } else if (parts_.workspace.document() != nullptr) {
        unless_unsaved([this, path] { open_preset(path); });
    } else {
        refuse(ErrorCode::invalid_argument, shown(path), ": this is a look for a model; open the model first");
    }
}

void FileActions::drop(const fs::path& path) {
    const MotionFile motion = as_motion_file(path);
    const Document* current = parts_.workspace.document();
    if (motion != MotionFile::no && parts_.loader.busy()) {
        parts_.loader.when_open([this, path] { drop(path); });
    } else if (motion == MotionFile::only && current == nullptr) {
        refuse(ErrorCode::invalid_argument, shown(path), ": this is motion for a model; open the model first");
    } else if (motion == MotionFile::only ||
               (motion == MotionFile::perhaps && current != nullptr && require_humanoid(current->model()))) {
        parts_.workspace.open_motion(path, allow_outside_files_);
    } else {
        open(path);
    }
}

void FileActions::open_bundled_character() {
    unless_unsaved([this] { parts_.loader.open({}); });
}

void FileActions::new_character() {
    unless_unsaved([this] {
        document().start_afresh();
        parts_.status.tell("");
    });
}

void FileActions::open_preset(const fs::path& path) {
    const Preset preset = read_look_file(path, document().editor.appearance());
    // Save writes JSON, so it must ask for a name where the look came from any other kind of file.
    const fs::path file = path.extension() == ".json" ? path : fs::path();
    parts_.status.tell(cat("Opened ", shown(path)),
                       at_place(shown(path), [&] { return document().apply(preset, file); }));
    document().editor.mark_saved();
    parts_.recent.add(path);
}

void FileActions::browse_for_model() {
    const Document* current = parts_.workspace.document();
    parts_.dialogs.browse({.title = "Open a model",
                           .verb = "Open",
                           .extensions = {".glb", ".gltf", ".vrm", ".likeness"},
                           .start = path_from_utf8(current == nullptr ? "" : current->source.path),
                           .use = [this](const fs::path& path) { open(path); }});
}

void FileActions::browse_for_preset() {
    parts_.dialogs.browse({.title = "Open a preset",
                           .verb = "Open",
                           .extensions = {".json", ".mhm", ".txt"},
                           .start = document().preset_path(),
                           .use = [this](const fs::path& path) { open(path); }});
}

void FileActions::browse_for_motion() {
    require(within("The open model cannot take motion files", require_humanoid(document().model())));
    const InputFile& last = document().model_files.back();
    parts_.dialogs.browse(
        {.title = "Open a motion file",
         .verb = "Open",
         .extensions = {".glb", ".gltf", ".vrma"},
         .start = last.role == InputRole::motion ? last.path : path_from_utf8(document().source.path),
         .use = [this](const fs::path& path) { parts_.workspace.open_motion(path, allow_outside_files_); }});
}

void FileActions::save_to(const fs::path& path, const Action& then) {
    Preset preset = document().capture();
    if (preset.name.empty() || path != document().preset_path()) {
        preset.name = to_utf8(path.stem());
    }
    require(write_file(path, preset));
    document().editor.mark_saved();
    document().identities.current() = {path, {preset}};
    parts_.recovery.remove();
    parts_.recent.add(path);
    parts_.status.tell(cat("Saved ", shown(path)));
    parts_.dialogs.attempt(then);
}

void FileActions::save(const Action& then) {
    const fs::path path = document().preset_path();
    if (path.empty() || in_browser) {
        save_as(then);
    } else {
        save_to(path, then);
    }
}

void FileActions::save_as(const Action& then) {
    const fs::path& current = document().preset_path();
    parts_.dialogs.browse({.title = "Save the preset",
                           .verb = "Save",
                           .extensions = {".json"},
                           .start = current.empty() ? "character.json" : current,
                           .saving = FileFormat::json,
                           .spared = document().model_files,
                           .use = [this, then](const fs::path& path) { save_to(path, then); }});
}

void FileActions::add_to_gallery(const std::string& name) {
    const fs::path path = look_path(made(user_presets()), name);
    parts_.dialogs.unless_exists(path, [this, path, name] {
        Preset preset = document().capture();
        preset.name = name;
        require(write_file(path, preset));
        document().editor.mark_saved();
        parts_.recovery.remove();
        parts_.status.tell(cat("Saved ", shown(path)));
        parts_.workspace.rescan_gallery();
    });
}

void FileActions::unless_unsaved(const Action& action) {
    if (parts_.workspace.document() == nullptr || !document().editor.has_unsaved_changes()) {
        action();
        return;
    }
    parts_.dialogs.ask({"Save your changes?",
                        "This character has changes that are not saved.",
                        {{"Save", [this, action] { save(action); }}, {"Discard", action}, {"Cancel", {}}}});
}

void FileActions::offer_recovery() {
    const std::optional<Recovery> found = find_recovery();
    if (!found) {
        return;
    }
    const auto discard = [file = found->file] {
        std::error_code ignored;
        fs::remove(file, ignored);
    };
    const auto restore = [this, discard, recovery = *found] {
        parts_.loader.open({recovery.model, "", allow_outside_files_}, {}, [this, discard, recovery] {
            parts_.status.tell("Restored your unsaved work.", document().apply(recovery.preset));
            discard();
            require(parts_.recovery.update(document()));
        });
    };
    parts_.dialogs.ask({"Restore your work?",
                        cat("Likeness closed with unsaved changes to ",
                            found->model.empty() ? "the bundled character" : printable(found->model), '.'),
                        {{"Restore", restore}, {"Discard", discard}, {"Later", {}}}});
}

}  // namespace likeness::app
