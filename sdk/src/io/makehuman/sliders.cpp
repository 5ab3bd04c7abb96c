#include "io/makehuman/sliders.hpp"

#include "core/names/describe.hpp"
#include "core/names/words.hpp"
#include "core/sliders/parameter_table.hpp"
#include "core/support/name_map.hpp"
#include "io/makehuman/people.hpp"
#include "preset/json/json_field.hpp"

#include <algorithm>
#include <map>

namespace likeness::detail::makehuman {
namespace fs = std::filesystem;

namespace {

struct Macro {
    const char* id;
    const char* label;
    const char* ends;
    const char* factors;  // The words in file names that it weights, from low to high.
    float min;
    float default_value;
};

constexpr float third = 1.0F / 3;
constexpr auto macros = std::to_array<Macro>({
    {"macrodetails/Gender", "Gender", "female male", "female male", 0, 0.5F},
    {"macrodetails/Age", "Age", "25 90", "young old", 0.5F, 0.5F},
    {"macrodetails-universal/Muscle", "Muscle", "less more", "minmuscle averagemuscle maxmuscle", 0, 0.5F},
    {"macrodetails-universal/Weight", "Weight", "light heavy", "minweight averageweight maxweight", 0, 0.5F},
    {"macrodetails-height/Height", "Height", "short tall", "minheight averageheight maxheight", 0, 0.5F},
    {"macrodetails-proportions/BodyProportions", "Proportions", "uncommon idealised",
     "uncommonproportions regularproportions idealproportions", 0, 0.5F},
    {"breast/BreastSize", "Breast size", "small large", "mincup averagecup maxcup", 0, 0.5F},
    {"breast/BreastFirmness", "Breast firmness", "soft firm", "minfirmness averagefirmness maxfirmness", 0, 0.5F},
    {"macrodetails/African", "African", "less more", "african", 0, third},
    {"macrodetails/Asian", "Asian", "less more", "asian", 0, third},
    {"macrodetails/Caucasian", "Caucasian", "less more", "caucasian", 0, third},
});

std::string after_slash(std::string_view id) {
    return std::string(id.substr(id.find('/') + 1));
}

/// Each factor peaks at its own place along the slider, and falls to zero at its neighbours'.
std::vector<glm::vec2> factor_curve(const Macro& macro, std::size_t place, std::size_t count) {
    if (count == 1) {
        return {{0, 0}, {1, 1}};
    }
    std::vector<glm::vec2> points;
    for (std::size_t i = 0; i < count; ++i) {
        points.emplace_back(macro.min + (1 - macro.min) * static_cast<float>(i) / static_cast<float>(count - 1),
                            i == place ? 1 : 0);
    }
    return points;
}

struct Placing {
    std::string group;
    std::string label;
    std::pair<float, std::size_t> order{1e9F, 0};
};

/// MakeHuman has a section for each side; here twins share one.
std::string group_of(const std::string& tab, std::string section) {
    for (const std::string_view side : {"left ", "right "}) {
        if (section.starts_with(side)) {
            section.erase(0, side.size());
            section = section == "foot" ? "feet" : section + 's';
        }
    }
    if (tab == "Measure" || tab == "Body shapes") {
        return tab;
    }
    return section == "chin/jaw" ? "Chin and jaw" : caption_for(section);
}

NameMap<Placing> read_layout(const fs::path& folder) {
    NameMap<Placing> layout;
    for (const fs::path& path : find_files(folder, ".json")) {
        if (!to_utf8(path).ends_with("_sliders.json")) {
            continue;
        }
        parse_file(path, [&](std::string_view text) {
            const JsonDocument document(text);
            for (const JsonField& tab : document.root().members()) {
                const auto order = tab.find("sortOrder");
                for (const JsonField& section : tab.at("modifiers").members()) {
                    for (const JsonField& slider : section.items()) {
                        const auto label = slider.find("label");
                        const Placing placing{group_of(tab.key(), section.key()),
                                              label ? label->text() : "",
                                              {order ? order->number() : 100, layout.size()}};
                        layout[slider.at("mod").text()] = placing;
                    }
                }
            }
        });
    }
    return layout;
}

class SliderReader {
public:
    explicit SliderReader(const fs::path& data) : data_(data), layout_(read_layout(data / "modifiers")) {}

    Sliders read() {
        for (const Macro& macro : macros) {
            const auto ends = split(macro.ends, " ");
            out_.controls.parameters.push_back({.name = after_slash(macro.id),
                                                .label = macro.label,
                                                .negative_label = std::string(ends[0]),
                                                .positive_label = std::string(ends[1]),
                                                .group = "Main",
                                                .min = macro.min,
                                                .max = 1,
                                                .default_value = macro.default_value,
                                                .formerly = {{macro.id}}});
            set_macro_odds(out_.controls.parameters.back());
        }
        out_.controls.sums = {{"African", "Asian", "Caucasian"}};
        read_details();
        read_expressions();
        for (const char* folder : {"macrodetails", "breast"}) {
            for (const fs::path& path : find_files(data_ / "targets" / folder, ".target")) {
                read_macro_target(path);
            }
        }
        if (out_.controls.driven.empty()) {
            malformed(shown(data_ / "targets"),
                      " has no macrodetails/*.target files; an installed MakeHuman has only compiled ones, so "
                      "use the data folder of its source");
        }
        return std::move(out_);
    }

private:
    struct Detail {
        ParameterControl control;
        fs::path folder;
        Placing placing;
    };

    void read_details() {
        std::vector<Detail> details;
        for (const fs::path& path : find_files(data_ / "modifiers", ".json")) {
            if (!to_utf8(path).ends_with("_modifiers.json")) {
                continue;
            }
            parse_file(path, [&](std::string_view text) {
                const JsonDocument document(text);
                for (const JsonField& group : document.root().items()) {
                    for (const JsonField& entry : group.at("modifiers").items()) {
                        read_detail(group.at("group").text(), entry, details);
                    }
                }
            });
        }
        std::stable_sort(details.begin(), details.end(),
                         [](const Detail& a, const Detail& b) { return a.placing.order < b.placing.order; });
        NameMap<int> uses;
        for (const Detail& detail : details) {
            ++uses[detail.control.name];
        }
        for (Detail& detail : details) {
            ParameterControl& control = detail.control;
            if (uses[control.name] > 1 && !control.negative.empty()) {
                control.name = control.negative + control.positive.substr(control.name.size());
            }
            for (const std::string& target : {control.negative, control.positive}) {
                if (!target.empty()) {
                    const bool of_face = is_listed("head forehead eyebrows eyes nose mouth ears chin cheek asym",
                                                   to_utf8(detail.folder.filename()));
                    out_.targets.push_back({target,
                                            {{detail.folder / path_from_utf8(target + ".target"), 1}},
                                            of_face ? TargetRole::face : TargetRole::body});
                }
            }
            out_.controls.parameters.push_back(std::move(control));
        }
    }

    void read_detail(const std::string& folder, const JsonField& entry, std::vector<Detail>& details) {
        const auto target = entry.find("target");
        if (!target || folder == "genitals") {
            return;
        }
        const std::string stem = target->text();
        ParameterControl control{.name = stem, .positive = stem};
        std::string id = cat(folder, '/', stem);
        if (const auto low = entry.find("min")) {
            control.negative = cat(stem, '-', low->text());
            control.positive = cat(stem, '-', entry.at("max").text());
            control.negative_label = end_label_for(low->text());
            control.positive_label = end_label_for(entry.at("max").text());
            id += cat('-', low->text(), '|', entry.at("max").text());
        }
        const Detail detail{{}, data_ / "targets" / path_from_utf8(folder), layout_[id]};
        const auto exists = [&](const std::string& name) {
            return name.empty() || is_plain_file(detail.folder / path_from_utf8(name + ".target"));
        };
        if (!exists(control.negative) || !exists(control.positive)) {
            return;
        }
        const std::string side = stem.starts_with("l-") ? "Left " : "Right ";
        const bool sided = stem.starts_with("l-") || stem.starts_with("r-");
        control.label =
            sided && !detail.placing.label.empty() ? side + lowercase(detail.placing.label) : detail.placing.label;
        control.label = control.label.empty() ? caption_for(stem) : control.label;
        control.group = detail.placing.group;
        control.formerly = {{id}};
        control.expression = false;
        set_detail_odds(control, folder);
        details.push_back(detail);
        details.back().control = std::move(control);
    }

    /// MakeHuman has each unit three times, by ancestry. Their mean is one ordinary target that a clip can drive.
    void read_expressions() {
        std::map<std::string, std::vector<fs::path>> units;
        for (const fs::path& path : find_files(data_ / "targets" / "expression" / "units", ".target")) {
            units[to_utf8(path.stem())].push_back(path);
        }
        for (const auto& [unit, paths] : units) {
            const std::string name = "expression-" + unit;
            TargetFiles& target = out_.targets.emplace_back(TargetFiles{name, {}, TargetRole::expression});
            for (const fs::path& path : paths) {
                target.paths.emplace_back(path, 1 / static_cast<float>(paths.size()));
            }
            out_.controls.parameters.push_back({.name = name,
                                                .positive = name,
                                                .label = caption_for(unit),
                                                .group = "Expression",
                                                .expression = true});
        }
    }

    void read_macro_target(const fs::path& path) {
        DrivenTarget driven{to_utf8(path.stem())};
        float weight = 1;
        for (const std::string_view word : split(driven.target, "-")) {
            if (word == "baby" || word == "child") {
                return;
            }
            for (const Macro& macro : macros) {
                const auto factors = split(macro.factors, " ");
                if (const auto found = std::find(factors.begin(), factors.end(), word); found != factors.end()) {
                    driven.by.push_back(
                        {after_slash(macro.id),
                         factor_curve(macro, static_cast<std::size_t>(found - factors.begin()), factors.size())});
                    weight *= evaluate_curve(driven.by.back().points, macro.default_value);
                }
            }
        }
        if (!driven.by.empty()) {
            const bool of_sex =
                weight != 0 || std::ranges::count(out_.controls.sums[0], driven.by[0].parameter) > 0;
            out_.targets.push_back(
                {driven.target, {{path, 1}}, of_sex ? TargetRole::sex : TargetRole::body, weight});
            out_.controls.driven.push_back(std::move(driven));
        }
    }

    const fs::path& data_;
    NameMap<Placing> layout_;
    Sliders out_;
};

}  // namespace

Sliders read_sliders(const fs::path& data) {
    return SliderReader(data).read();
}

}  // namespace likeness::detail::makehuman
