#include "motions.hpp"

#include <likeness/core/motion.hpp>

#include "core/support/name_map.hpp"
#include "core/support/refusal.hpp"
#include "io/source_facts.hpp"
#include "preset/files/files.hpp"

#include <algorithm>

namespace likeness::app {
using namespace detail;

namespace {

std::string stem_of(const std::string& path) {
    return to_utf8(path_from_utf8(path).stem());
}

}  // namespace

void Motions::add(const std::string& source, bool allow_outside_files, InputFiles& files,
                  std::vector<std::string>& warnings) {
    if (std::ranges::count(entries_, source, &Entry::path) > 0) {
        return;
    }
    if (source == builtin_motion) {
        for (const std::string_view name : library_clip_names()) {
            entries_.push_back({std::string(name), source});
        }
        name_entries();
        return;
    }
    const std::filesystem::path path = path_from_utf8(source);
    if (std::ranges::count(library_clip_names(), source) > 0 && !is_plain_file(path)) {
        refuse(ErrorCode::io, "there is no file ", shown(path), "; the library's clips come with --motion builtin");
    }
    const LoadedModel loaded = require(load_model(path, {.allow_outside_files = allow_outside_files}));
    const auto clips = loaded.model.clips();
    require(within(shown(path), require_humanoid(loaded.model)));
    if (std::ranges::all_of(clips, [](const Clip& clip) { return clip.joints.empty(); })) {
        refuse(ErrorCode::unsupported, shown(path), ": it has no clip that moves joints");
    }
    for (InputFile& file : files_of_model(path, controls_beside(path), loaded)) {
        files.push_back({std::move(file.path), InputRole::motion});
    }
    for (const std::string& warning : loaded.warnings) {
        warnings.push_back(cat(shown(path), ": ", warning));
    }
    if (has_vrm_face_motion(loaded) ||
        std::ranges::any_of(clips, [](const Clip& clip) { return !clip.tracks.empty(); })) {
        warnings.push_back(cat(shown(path), ": only its joints are retargeted, not its expressions or gaze"));
    }
    for (std::size_t index = 0; index < clips.size(); ++index) {
        if (!clips[index].joints.empty()) {
            entries_.push_back(
                {clips[index].name.empty() ? stem_of(source) : clips[index].name, source, loaded.model, index});
        }
    }
    name_entries();
}

void Motions::name_entries() {
    NameMap<NameSet> paths;
    for (const Entry& entry : entries_) {
        paths[entry.name].insert(entry.path);
    }
    NameMap<std::size_t> taken;
    names_.clear();
    for (const Entry& entry : entries_) {
        const bool clashes = paths[entry.name].size() > 1;
        names_.push_back(
            claim_unique_name(clashes ? cat(stem_of(entry.path), '/', entry.name) : entry.name, taken));
    }
}

Clip Motions::clip(std::size_t index, const Model& model, const Appearance& appearance) const {
    const Entry& entry = entries_[index];
    Clip made = entry.source ? require(within(printable(entry.path),
                                              retarget(*entry.source, entry.source->clips()[entry.clip], model)))
                             : require(library_clip(entry.name, model, appearance));
    made.name = names_[index];
    return made;
}

Clip joined_with_own(Clip motion, const Model& model) {
    if (const auto own = std::ranges::find(model.clips(), motion.name, &Clip::name); own != model.clips().end()) {
        motion.tracks = own->tracks;
        motion.home = own->home;
    }
    return motion;
}

}  // namespace likeness::app
