#include "editor/creator.hpp"

#include <likeness/io/bake.hpp>

#include "core/support/refusal.hpp"
#include "editor/user_files.hpp"
#include "preset/files/files.hpp"

namespace likeness::app {
using namespace detail;
namespace fs = std::filesystem;

namespace {

void require_glyphs(const Document& document, Fonts& fonts) {
    const Appearance& appearance = document.editor.appearance();
    for (const AppearanceParameter& parameter : appearance.shapes().parameters()) {
        fonts.require(cat(parameter.name, parameter.label, parameter.group, parameter.negative_label,
                          parameter.positive_label));
    }
    for (const std::string& target : appearance.shapes().weights().names()) {
        fonts.require(target);
    }
    for (const ColorSlot& slot : appearance.color_slots()) {
        fonts.require(slot.label);
    }
    for (const PartSlot& slot : appearance.part_slots()) {
        fonts.require(slot.label + quote_list(names_of(slot.choices), ""));
    }
    fonts.require(quote_list(names_of(document.model().clips()), "") +
                  quote_list(names_of(document.model().controls().measurements), ""));
}

bool is_look(const fs::path& path) {
    const std::string extension = lowercase(to_utf8(path.extension()));
    return extension == ".json" || extension == ".mhm";
}

}  // namespace

void Creator::start_loading(const ModelArguments& model, const StateArguments& state, bool reload, Action then) {
    const std::string name = model.path.empty() ? "the bundled character" : shown(model_path(model).filename());
    window_.fonts().require(name);
    loading_ = std::make_unique<Loading>(Loading{LoadJob(model, state), name, reload, std::move(then)});
    frames_owed_ = 1;
}

void Creator::finish_loading() {
    const std::unique_ptr<Loading> loading = std::move(loading_);
    OpenedModel opened = require(loading->job.take());
    std::vector<std::string> warnings = std::move(opened.character.warnings);
    auto next = std::make_unique<Document>(std::move(opened));
    if (loading->reload) {
        const std::vector<std::string> lost = next->succeed(*document_);
        warnings.insert(warnings.end(), lost.begin(), lost.end());
    }
    next->update_scene();
    document_ = std::move(next);
    measured_revision_ = recovered_revision_ = 0;
    require_glyphs(*document_, window_.fonts());
    tell(loading->reload ? cat("Reloaded ", loading->name, ", which changed on disk.") : "", std::move(warnings));
    apply_blend_settings();
    rescan_gallery();
    if (!loading->reload) {
        viewport_.look(*document_, View::front, false);
    }
    if (!document_->source.path.empty()) {
        remember_file(model_path(document_->source));
        recent_ = recent_files();
    }
    attempt(loading->then);
}

void Creator::rescan_gallery() {
    const std::vector<std::string> unreadable = gallery_.scan(*document_);
    warnings_.insert(warnings_.end(), unreadable.begin(), unreadable.end());
    for (const GalleryEntry& entry : gallery_.entries()) {
        window_.fonts().require(entry.preset.name);
    }
}

void Creator::open_file(const fs::path& path) {
    if (!is_look(path)) {
        unless_unsaved([this, path] { start_loading({to_utf8(path), "", allow_outside_files_}, {}); });
    } else if (loading_) {
        loading_->then = [this, path] { open_preset(path); };
    } else if (document_) {
        unless_unsaved([this, path] { open_preset(path); });
    } else {
        refuse(ErrorCode::invalid_argument, shown(path), ": this is a look for a model; open the model first");
    }
}

void Creator::open_preset(const fs::path& path) {
    const Preset preset = read_look(to_utf8(path), document_->editor.appearance());
    tell(cat("Opened ", shown(path)), at_place(shown(path), [&] { return document_->apply(preset); }));
    document_->editor.mark_saved();
    document_->preset_path = path.extension() == ".json" ? path : fs::path();
    remember_file(path);
    recent_ = recent_files();
}

void Creator::browse(FileBrowser::Request request) {
    if (!request.start.has_parent_path()) {
        const fs::path& near = document_ && !document_->preset_path.empty() ? document_->preset_path : fs::path();
        request.start = near.parent_path() / request.start;
    }
    browser_ = std::make_unique<FileBrowser>(std::move(request), window_.fonts());
}

void Creator::browse_to_open(bool model) {
    const auto use = [this](const fs::path& path) { open_file(path); };
    if (model) {
        browse({"Open a model",
                "Open",
                {".glb", ".gltf", ".vrm", ".likeness"},
                path_from_utf8(document_ ? document_->source.path : ""),
                false,
                use});
    } else {
        browse({"Open a preset", "Open", {".json", ".mhm"}, {}, false, use});
    }
}

void Creator::save(bool choose_file, const Action& then) {
    const auto write = [this, then](const fs::path& path) {
        Preset preset = document_->capture();
        if (preset.name.empty() || path != document_->preset_path) {
            preset.name = to_utf8(path.stem());
        }
        require(save_preset(path, preset));
        document_->editor.mark_saved();
        document_->preset_path = path;
        document_->presets = {preset};
        remove_own_recovery();
        remember_file(path);
        recent_ = recent_files();
        tell(cat("Saved ", shown(path)));
        attempt(then);
    };
    if (!choose_file && !document_->preset_path.empty()) {
        write(document_->preset_path);
        return;
    }
    browse({"Save the preset",
            "Save",
            {".json"},
            document_->preset_path.empty() ? "character.json" : document_->preset_path,
            true,
            [this, write](const fs::path& path) { unless_exists(path, [write, path] { write(path); }); }});
}

void Creator::export_model(bool keep_expressions) {
    if (!document_->loaded.source) {
        refuse(ErrorCode::unsupported,
               "A packed model cannot be exported. Save a preset, and open it on the glTF.");
    }
    const auto write = [this, keep_expressions](const fs::path& path) {
        if (std::error_code error; fs::equivalent(path, model_path(document_->source), error)) {
            refuse(ErrorCode::invalid_argument, shown(path),
                   " is the open model, and would lose its sliders; choose another name");
        }
        BakeOptions options{.recompute_normals = recompute_normals_,
                            .joints = fit_joints_ ? JointSource::estimated : JointSource::authored};
        // A model that says how its joints move needs no estimate.
        options.joints = document_->model().controls().joints.empty() ? options.joints : JointSource::authored;
        for (const AppearanceParameter& parameter : document_->editor.appearance().shapes().parameters()) {
            if (keep_expressions && parameter.expression) {
                options.keep.push_back(parameter.name);
            }
        }
        require(save_file(path, require(bake(document_->loaded, document_->editor.appearance(), options))));
        tell(cat("Exported ", shown(path)));
    };
    const fs::path name = document_->preset_path.empty()
                              ? "character.glb"
                              : document_->preset_path.filename().replace_extension(".glb");
    browse({"Export a GLB", "Export", {".glb", ".vrm"}, name, true, [this, write](const fs::path& path) {
                unless_exists(path, [write, path] { write(path); });
            }});
}

void Creator::add_to_gallery(const Preset& preset) {
    const fs::path path = gallery_path(preset.name);
    unless_exists(path, [this, path, name = preset.name] {
        Preset whole = document_->capture();
        whole.name = name;
        require(save_preset(path, whole));
        document_->editor.mark_saved();
        remove_own_recovery();
        tell(cat("Saved ", shown(path)));
        rescan_gallery();
    });
}

void Creator::unless_unsaved(const Action& action) {
    if (!document_ || !document_->editor.has_unsaved_changes()) {
        action();
        return;
    }
    ask({"Save your changes?",
         "This character has changes that are not saved.",
         {{"Save", [this, action] { save(false, action); }}, {"Discard", action}, {"Cancel", {}}}});
}

void Creator::unless_exists(const fs::path& path, const Action& write) {
    if (is_plain_file(path)) {
        ask({"Replace the file?", cat(shown(path), " exists already."), {{"Replace", write}, {"Cancel", {}}}});
    } else {
        write();
    }
}

void Creator::offer_recovery() {
    const std::optional<Recovery> found = find_recovery();
    if (!found) {
        return;
    }
    const auto discard = [file = found->file] {
        std::error_code ignored;
        fs::remove(file, ignored);
    };
    const auto restore = [this, discard, recovery = *found] {
        start_loading({recovery.model, "", allow_outside_files_}, {}, false, [this, discard, recovery] {
            tell("Restored your unsaved work.", document_->apply(recovery.preset));
            discard();
            require(write_recovery(recovery.preset, recovery.model));
        });
    };
    ask({"Restore your work?",
         cat("Likeness closed with unsaved changes to ",
             found->model.empty() ? "the bundled character" : printable(found->model), '.'),
         {{"Restore", restore}, {"Discard", discard}, {"Later", {}}}});
}

}  // namespace likeness::app
