#include "core/names/describe.hpp"
#include "core/support/numbers.hpp"
#include "core/support/quoting.hpp"
#include "io/makehuman/sliders.hpp"

#include <algorithm>

namespace likeness::detail::makehuman {
namespace fs = std::filesystem;

namespace {

struct NamedMix {
    const char* name;
    const char* terms;  // Names and weights, in turn.
};

/// What the units named expression-mouth-* can make, beyond the names that are detected.
constexpr auto mouth_mixes = std::to_array<NamedMix>({
    {"viseme_PP", "compression 0.5 pursing 0.2"},
    {"viseme_FF", "elevation 0.45 compression 0.3"},
    {"viseme_TH", "open 0.15 parling 0.6"},
    {"viseme_DD", "open 0.12 part-later 0.3"},
    {"viseme_kk", "open 0.2 part-later 0.2 retraction 0.2"},
    {"viseme_CH", "protusion 0.5 elevation 0.3"},
    {"viseme_SS", "part-later 0.35 retraction 0.3"},
    {"viseme_nn", "open 0.1 parling 0.5"},
    {"viseme_RR", "open 0.1 protusion 0.4"},
    {"viseme_aa", "open 0.55 part-later 0.15"},
    {"viseme_E", "open 0.22 part-later 0.3 retraction 0.35"},
    {"viseme_I", "open 0.08 upward-retraction 0.45"},
    {"viseme_O", "open 0.35 protusion 0.6"},
    {"viseme_U", "open 0.08 protusion 0.45 pursing 0.55"},
    {"mouthPressLeft", "compression 0.4"},
    {"mouthPressRight", "compression 0.4"},
    {"mouthStretchLeft", "retraction 0.5"},
    {"mouthStretchRight", "retraction 0.5"},
    {"mouthLowerDownLeft", "depression-retraction 0.4"},
    {"mouthLowerDownRight", "depression-retraction 0.4"},
});

/// MakeHuman's Weight stops well short of the heavier people in a street.
constexpr std::string_view heavy_build =
    "head-fat-incr 0.6 neck-double-incr 0.8 neck-scale-horiz-incr 0.5 stomach-pregnant-incr 0.18 "
    "stomach-tone-decr 0.6 torso-scale-horiz-incr 0.3 torso-scale-depth-incr 0.4 hip-scale-horiz-incr 0.35 "
    "hip-scale-depth-incr 0.3 measure-waist-circ-incr 0.9 buttocks-volume-incr 0.3 l-upperarm-fat-incr 0.9 "
    "r-upperarm-fat-incr 0.9 l-lowerarm-fat-incr 0.6 r-lowerarm-fat-incr 0.6 l-upperleg-fat-incr 0.8 "
    "r-upperleg-fat-incr 0.8 l-lowerleg-fat-incr 0.5 r-lowerleg-fat-incr 0.5";

class SliderAdder {
public:
    explicit SliderAdder(Sliders& sliders) : sliders_(sliders) {
        for (const TargetFiles& target : sliders.targets) {
            taken_.emplace(target.name, 1);
        }
        for (const ParameterControl& control : sliders.controls.parameters) {
            taken_.emplace(control.name, 1);
        }
    }

    void add_heavy_build() {
        TargetFiles heavy{"heavy-build"};
        for (const AliasTerm& term : terms_of(heavy_build, "")) {
            heavy.paths.emplace_back(
                std::ranges::find(sliders_.targets, term.name, &TargetFiles::name)->paths[0].first, term.weight);
        }
        if (!heavy.paths.empty()) {
            sliders_.controls.parameters.push_back({.name = "HeavyBuild",
                                                    .positive = heavy.name,
                                                    .label = "Heavy build",
                                                    .group = "Main",
                                                    .expression = false,
                                                    .random = glm::vec2(0, 0.9F),
                                                    .odds = {{0, 1}, {0.08F, 0.1F}, {0.9F, 0.03F}}});
            sliders_.targets.push_back(std::move(heavy));
        }
    }

    void add_face_shapes(std::span<const fs::path> files, const char* group) {
        for (const fs::path& path : files) {
            if (const std::string name = printable(to_utf8(path.stem())); taken_.emplace(name, 1).second) {
                sliders_.targets.push_back({name, {{path, 1}}, TargetRole::expression, 0, true});
                sliders_.controls.parameters.push_back({.name = name,
                                                        .positive = name,
                                                        .label = caption_for(name),
                                                        .group = group,
                                                        .expression = true});
            }
        }
    }

    void add_mouth_aliases() {
        for (const auto& [name, terms] : mouth_mixes) {
            if (auto mix = terms_of(terms, "expression-mouth-"); !mix.empty() && !taken_.contains(name)) {
                sliders_.controls.aliases.push_back({name, std::move(mix)});
            }
        }
        // Silence is the face at rest, and lip sync expects to find it.
        if (!sliders_.controls.aliases.empty() && !taken_.contains("viseme_sil")) {
            sliders_.targets.push_back({"viseme_sil", {}, TargetRole::expression});
            sliders_.controls.parameters.push_back(
                {.name = "viseme_sil", .positive = "viseme_sil", .expression = true, .hidden = true});
        }
    }

    /// Two files that end in -decr and -incr are one slider.
    void add_custom(std::span<const fs::path> files) {
        NameMap<fs::path> by_stem;
        for (const fs::path& path : files) {
            by_stem.emplace(to_utf8(path.stem()), path);
        }
        for (const fs::path& path : files) {
            const std::string stem = to_utf8(path.stem());
            const std::string start = stem.substr(0, stem.size() - std::min<std::size_t>(5, stem.size()));
            const bool paired = (stem.ends_with("-decr") || stem.ends_with("-incr")) &&
                                by_stem.contains(start + "-decr") && by_stem.contains(start + "-incr");
            if (by_stem[stem] != path || (paired && stem.ends_with("-decr"))) {
                continue;
            }
            ParameterControl control{.positive = add_custom_target(path),
                                     .group = "Custom",
                                     .formerly = {{printable("custom/" + stem)}},
                                     .expression = false,
                                     .random = glm::vec2(0)};
            control.name = paired ? claim_unique_name(printable(start), taken_) : control.positive;
            control.label = caption_for(control.name);
            if (paired) {
                control.negative = add_custom_target(by_stem[start + "-decr"]);
                control.formerly.push_back({printable(cat("custom/", start, "-decr")), true});
            }
            sliders_.controls.parameters.push_back(std::move(control));
        }
    }

private:
    /// Those that the figure has.
    [[nodiscard]] std::vector<AliasTerm> terms_of(std::string_view text, std::string_view prefix) const {
        std::vector<AliasTerm> terms;
        const auto words = split(text, " ");
        for (std::size_t i = 0; i < words.size(); i += 2) {
            if (std::ranges::count(sliders_.targets, cat(prefix, words[i]), &TargetFiles::name) > 0) {
                terms.push_back({cat(prefix, words[i]), static_cast<float>(*parse_number(words[i + 1]))});
            }
        }
        return terms;
    }

    std::string add_custom_target(const fs::path& path) {
        std::string name = claim_unique_name(printable(to_utf8(path.stem())), taken_);
        sliders_.targets.push_back({name, {{path, 1}}, TargetRole::face, 0, true});
        return name;
    }

    Sliders& sliders_;
    NameMap<std::size_t> taken_;
};

/// Those in a folder named custom, and those that a pack of its own brings.
std::vector<fs::path> custom_targets(const Library& library, const Sliders& sliders) {
    std::vector<fs::path> files = library.list("custom", ".target");
    NameSet known;
    for (const TargetFiles& target : sliders.targets) {
        known.insert(target.name);
    }
    for (const fs::path& path : library.list("", ".target")) {
        if (!lies_within(path, library.data()) && library.kind_of(path) != "genitals" &&
            !known.contains(to_utf8(path.stem())) && std::ranges::count(files, path) == 0) {
            files.push_back(path);
        }
    }
    return files;
}

}  // namespace

void add_extra_sliders(const Library& library, Sliders& sliders) {
    SliderAdder adder(sliders);
    adder.add_heavy_build();
    adder.add_face_shapes(library.list("faceunits", ".target"), "Face units");
    adder.add_face_shapes(library.list("visemes", ".target"), "Visemes");
    adder.add_mouth_aliases();
    adder.add_custom(custom_targets(library, sliders));
}

}  // namespace likeness::detail::makehuman
