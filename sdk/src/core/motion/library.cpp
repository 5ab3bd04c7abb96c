#include "core/motion/library.hpp"

#include <likeness/core/motion.hpp>

#include "core/support/errors.hpp"

#include <algorithm>

namespace likeness {
using namespace detail;

namespace {

struct LibraryEntry {
    std::string_view name;
    Posture (*posture)(const Figure&, float phase);
    float seconds = 1;
    int steps = 1;  // Between keys. A still pose lasts a second, since engines divide by a clip's length.
};

constexpr std::array library_entries{
    LibraryEntry{"idle", idle_posture, idle_seconds, 180},
    LibraryEntry{"walk", walk_posture, walk_seconds, 66},
    LibraryEntry{"wave", wave_posture, wave_seconds, 108},
    LibraryEntry{"relaxed", relaxed_posture},
    LibraryEntry{"confident", confident_posture},
    LibraryEntry{"hero", hero_posture},
    LibraryEntry{"ready", ready_posture},
    LibraryEntry{"cheer", cheer_posture},
    LibraryEntry{"shrug", shrug_posture},
};

constexpr auto library_names = [] {
    std::array<std::string_view, library_entries.size()> names;
    std::ranges::transform(library_entries, names.begin(), &LibraryEntry::name);
    return names;
}();

}  // namespace

std::span<const std::string_view> library_clip_names() {
    return library_names;
}

Result<Clip> library_clip(std::string_view name, const Model& model, const Appearance& appearance) try {
    const auto place = static_cast<std::size_t>(std::ranges::find(library_names, name) - library_names.begin());
    if (place == library_names.size()) {
        return unknown_name("clip", name, std::vector<std::string>(library_names.begin(), library_names.end()));
    }
    LIKENESS_TRY(require_humanoid(model));
    const Result<Figure> figure = measure_figure(model, appearance);
    LIKENESS_TRY(figure);
    const LibraryEntry& entry = library_entries[place];
    HumanClipWriter writer(model);
    for (int step = 0; step <= entry.steps; ++step) {
        const float phase = static_cast<float>(step) / static_cast<float>(entry.steps);
        writer.add(phase * entry.seconds, pose_of(*figure, entry.posture(*figure, glm::fract(phase))));
    }
    return writer.finish(std::string(name));
} catch (const std::bad_alloc&) {
    return out_of_memory();
}

}  // namespace likeness
