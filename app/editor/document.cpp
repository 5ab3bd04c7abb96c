#include "editor/document.hpp"

#include "core/support/refusal.hpp"
#include "platform/host.hpp"
#include "preset/files/files.hpp"

#include <algorithm>
#include <iterator>

namespace likeness::app {
using namespace detail;
namespace fs = std::filesystem;

namespace {

/// The same history, step for step, on another version of the model.
Editor replay(Editor past, std::span<const Preset> presets, const Appearance& defaults) {
    const auto carried_over = [&] {
        Appearance look = defaults;
        require(apply_preset(capture_preset(past.appearance(), presets), look));
        return look;
    };
    std::size_t steps_to_now = 0;
    for (; past.can_undo(); ++steps_to_now) {
        past.undo();
    }
    Editor editor(carried_over());
    std::size_t steps_undone = 0;
    for (std::size_t step = 0; past.can_redo(); ++step) {
        past.redo();
        const std::uint64_t before = editor.revision();
        editor.replace(carried_over());
        steps_undone += step >= steps_to_now && editor.revision() != before ? 1 : 0;
        if (!past.has_unsaved_changes()) {
            editor.mark_saved();
        }
    }
    for (; steps_undone > 0; --steps_undone) {
        editor.undo();
    }
    return editor;
}

}  // namespace

FileWatch::FileWatch(const ModelArguments& model)
    : files_{model_path(model), controls_path(model)}, loaded_(stamp()), last_seen_(loaded_) {}

FileWatch::Stamp FileWatch::stamp() const {
    Stamp now;
    for (const fs::path& file : files_) {
        std::error_code error;
        now.emplace_back(fs::last_write_time(file, error), fs::file_size(file, error));
    }
    return now;
}

bool FileWatch::settled_change() {
    const Stamp before = std::exchange(last_seen_, stamp());
    if (last_seen_ != before || last_seen_ == loaded_ || !is_plain_file(files_[0])) {
        return false;
    }
    loaded_ = last_seen_;
    return true;
}

Document::Document(OpenedModel opened)
    : source(std::move(opened.source)),
      watch(std::move(opened.watch)),
      loaded(std::move(opened.character.loaded)),
      bare(std::move(opened.character.bare)),
      model_files(files_of_model(model_path(source), controls_path(source), loaded)),
      editor(std::move(opened.character.appearance)),
      identities({{}, std::move(opened.character.presets)}, editor),
      animator(loaded.model, editor.shown()),
      scene(loaded.model, std::move(opened.images)),
      sculptor(loaded.model) {}

std::vector<std::string> Document::apply(const Preset& preset, const fs::path& file) {
    Appearance next = editor.appearance();
    PresetReport report = require(apply_preset(preset, next));
    editor.replace(std::move(next));
    identities.become({file, {preset}}, editor);
    return std::move(report.warnings);
}

void Document::undo() {
    editor.undo();
    identities.follow(editor);
}

void Document::redo() {
    editor.redo();
    identities.follow(editor);
}

void Document::reset_all() {
    editor.reset_all();
    identities.become({}, editor);
}

void Document::start_afresh() {
    for (const std::string& name : Locks(editor.locks())) {
        editor.set_locked(name, false);
    }
    reset_all();
    editor.mark_saved();
}

std::vector<std::string> Document::succeed(const Document& earlier) {
    std::vector<std::string> warnings = apply(earlier.capture());
    editor = replay(earlier.editor, earlier.identities.current().presets, model().default_appearance());
    for (const std::string& name : earlier.editor.locks()) {
        editor.set_locked(name, true);
    }
    editor.set_sides_linked(earlier.editor.sides_linked());
    identities = IdentityHistory({earlier.preset_path(), {earlier.capture()}}, editor);
    animator.update(editor.shown(), false);
    animator.succeed(earlier.animator);
    std::ranges::copy_if(earlier.model_files, std::back_inserter(model_files),
                         [](const InputFile& file) { return file.role == InputRole::motion; });
    unkept_items = earlier.unkept_items;
    return warnings;
}

void Document::grow_from(const Document& smaller) {
    editor = smaller.editor;
    editor.carry_over_to(model().default_appearance());
    identities = smaller.identities;
    identities.carry_over_to(model().default_appearance());
    animator.update(editor.shown(), false);
    animator.succeed(smaller.animator);
    model_files = smaller.model_files;
    unkept_items = smaller.unkept_items;
    watch = smaller.watch;
    bare = smaller.bare;
}

bool Document::can_show(std::string_view part, std::string_view choice) const {
    return !source.path.empty() || (is_downloaded(part, choice) && !has_old_items);
}

bool Document::can_show(const Appearance& look) const {
    // All are asked for, so that they come together.
    return std::ranges::count_if(look.part_slots(), [&](const PartSlot& slot) {
               return !can_show(slot.name, (*look.part(slot.name))->name);
           }) == 0;
}

bool Document::update_scene(bool settled) {
    // The last look stays until this one is whole, so that nobody is seen undressed.
    if (in_browser && !can_show(editor.shown())) {
        return false;
    }
    const bool moved = animator.update(editor.shown(), settled);
    if (!std::exchange(scene_outdated, false) && !moved && !(settled && std::exchange(scene_is_rough, false))) {
        return false;
    }
    if (const Pose* pose = animator.pose()) {
        scene.update(editor.shown(), animator.weights(), *pose, animator.bounds());
    } else {
        scene.update(editor.shown(), animator.weights(), settled);
        scene_is_rough = !settled;
    }
    return true;
}

}  // namespace likeness::app
