#include "editor/playlist.hpp"

#include <likeness/core/motion.hpp>

#include "core/support/refusal.hpp"
#include "preset/files/files.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <iterator>

namespace likeness::app {
using namespace detail;

namespace {

std::vector<Playlist::Entry> entries_of(const std::string& group, Motions motions) {
    const auto shared = std::make_shared<const Motions>(std::move(motions));
    std::vector<Playlist::Entry> entries;
    for (const std::string& name : shared->names()) {
        entries.push_back({group, name, shared, entries.size()});
    }
    return entries;
}

bool is_from_file(const Playlist::Entry& entry) {
    return entry.motions && !entry.motions->is_builtin(entry.index);
}

}  // namespace

bool is_still(const Clip& clip) {
    const auto holds_joint = [](const JointTrack& track) {
        constexpr float rounding = 1e-4F;  // Retargeting leaves some in a held pose.
        return std::ranges::all_of(track.values, [&](const glm::vec4& value) {
            return glm::distance(value, track.values.front()) < rounding;
        });
    };
    const auto holds_weight = [](const WeightTrack& track) {
        return std::ranges::all_of(track.keys, [&](const WeightKey& key) {
            return key.value == track.keys.front().value && key.in_tangent == 0 && key.out_tangent == 0;
        });
    };
    return duration(clip) <= 0 ||
           (std::ranges::all_of(clip.joints, holds_joint) && std::ranges::all_of(clip.tracks, holds_weight));
}

Playlist::Playlist(Model model) : model_(std::move(model)), humanoid_(require_humanoid(model_).has_value()) {
    if (humanoid_) {
        Motions library;
        InputFiles no_files;
        std::vector<std::string> no_warnings;
        library.add(std::string(builtin_motion), false, no_files, no_warnings);
        entries_ = entries_of("Library", std::move(library));
    }
    for (std::size_t index = 0; index < model_.clips().size(); ++index) {
        const Clip& own = model_.clips()[index];
        const bool joins_library = humanoid_ && std::ranges::count(library_clip_names(), own.name) > 0;
        if (!own.joints.empty() || (!own.tracks.empty() && !joins_library)) {
            entries_.push_back({"This model", own.name.empty() ? cat("Animation ", index) : own.name, {}, index});
        }
    }
}

std::optional<std::size_t> Playlist::opening() const {
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        if (lowercase(entries_[index].name) == "idle") {
            return index;
        }
    }
    return std::nullopt;
}

std::optional<std::size_t> Playlist::find(const Entry& entry) const {
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        if (entries_[index].group == entry.group && entries_[index].name == entry.name) {
            return index;
        }
    }
    return std::nullopt;
}

std::size_t Playlist::add_file(const std::filesystem::path& path, bool allow_outside_files, InputFiles& files,
                               std::vector<std::string>& warnings) {
    require(within(cat(shown(path), " cannot play on the open model"), require_humanoid(model_)));
    Motions motions;
    motions.add(to_utf8(path), allow_outside_files, files, warnings);
    const std::vector<Entry> added = entries_of(to_utf8(path.filename()), std::move(motions));
    const auto moving = std::ranges::find_if(
        added, [&](const Entry& entry) { return !is_still(clip(entry, model_.default_appearance())); });
    std::erase_if(entries_,
                  [&](const Entry& entry) { return is_from_file(entry) && entry.group == added[0].group; });
    const std::size_t first = entries_.size();
    entries_.insert(entries_.end(), added.begin(), added.end());
    return first + (moving == added.end() ? 0 : moving->index);
}

void Playlist::keep_files_of(const Playlist& earlier) {
    if (humanoid_) {
        std::ranges::copy_if(earlier.entries_, std::back_inserter(entries_), is_from_file);
    }
}

bool Playlist::depends_on_look(const Entry& entry) const {
    return entry.motions ? !is_from_file(entry) : humanoid_ && model_.clips()[entry.index].joints.empty();
}

Clip Playlist::clip(const Entry& entry, const Appearance& look) const {
    if (entry.motions) {
        return joined_with_own(entry.motions->clip(entry.index, model_, look), model_);
    }
    Clip own = model_.clips()[entry.index];
    if (depends_on_look(entry)) {
        // It moves only the face, and nobody talks with their arms held out.
        Clip body = require(library_clip("relaxed", model_, look));
        own.joints = std::move(body.joints);
        own.skeleton = body.skeleton;
    }
    return own;
}

}  // namespace likeness::app
