#include "core/sliders/parameter_table.hpp"

#include "core/names/describe.hpp"
#include "core/names/face_sets.hpp"
#include "core/names/pairing.hpp"
#include "core/names/words.hpp"

#include <algorithm>
#include <utility>

namespace likeness::detail {
namespace {

bool is_age_or_gender(const AppearanceParameter& parameter) {
    return std::ranges::any_of(split_words(parameter.name), [](const Word& word) {
        return is_listed("age aged old young elderly gender sex masculine feminine masculinity femininity",
                         word.text);
    });
}

class TableBuilder {
public:
    TableBuilder(const TargetTable& targets, const SliderRules& rules)
        : targets_(targets),
          rules_(rules),
          pairs_(find_pairs(targets.names, rules.opposites)),
          face_groups_(find_face_sets(targets.names)),
          pair_of_(targets.names.size()),
          control_of_(targets.names.size()),
          listed_(targets.names.size()) {}

    ParameterTable build() {
        assign_targets();
        std::uint32_t macros = 0;
        for (const ParameterControl& control : rules_.parameters) {
            if (control.positive.empty()) {
                add(control.name, {.macro = macros++, .only_paints = rules_.layer_inputs.contains(control.name)},
                    &control);
            }
        }
        for (std::uint32_t target = 0; target < listed_.size(); ++target) {
            if (!listed_[target] && !table_.driven[target]) {
                add_slider_of(target);
            }
        }
        accept_long_names();
        link_stated_mirrors();
        link_detected_mirrors();
        link_sums();
        link_drivers();
        table_.graph = graph_of(table_.drivers);
        table_.fingerprint = targets_.fingerprint;
        for (const AppearanceParameter& parameter : table_.parameters) {
            table_.fingerprint = hash_text(cat(parameter.name, '\0', parameter.positive, '\0'), table_.fingerprint);
        }
        return std::move(table_);
    }

private:
    void assign_targets() {
        table_.driven.resize(listed_.size());
        for (const DrivenTarget& driven : rules_.driven) {
            table_.driven[targets_.find(driven.target)] = true;
        }
        for (const ParameterControl& control : rules_.parameters) {
            for (const std::string* name : {&control.negative, &control.positive}) {
                if (!name->empty()) {
                    control_of_[targets_.find(*name)] = &control;
                }
            }
        }
        for (const NamePair& pair : pairs_) {
            pair_of_[pair.negative] = pair_of_[pair.positive] = &pair;
        }
        for (const std::string& name : rules_.unpaired) {
            if (const NamePair* pair = pair_of_[targets_.find(name)]) {
                pair_of_[pair->negative] = pair_of_[pair->positive] = nullptr;
            }
        }
    }

    [[nodiscard]] bool is_free(std::uint32_t target) const {
        return control_of_[target] == nullptr && !table_.driven[target];
    }

    void add_slider_of(std::uint32_t target) {
        const NamePair* pair = pair_of_[target];
        if (const ParameterControl* control = control_of_[target]) {
            add(control->name, {targets_.find(control->negative), targets_.find(control->positive)}, control);
        } else if (pair != nullptr && is_free(pair->negative) && is_free(pair->positive) &&
                   !rules_.parameter_names.contains(pair->long_name)) {
            add(rules_.parameter_names.contains(pair->name) ? pair->long_name : pair->name,
                {pair->negative, pair->positive}, nullptr);
        } else {
            add(targets_.names[target], {.positive = target}, nullptr);
        }
    }

    /// The detected pair that has the same two targets, either way round.
    [[nodiscard]] const NamePair* detected_pair(const ValueSource& source) const {
        const bool same = source.negative != no_index && pair_of_[source.negative] == pair_of_[source.positive];
        return same ? pair_of_[source.negative] : nullptr;
    }

    void add(const std::string& name, const ValueSource& source, const ParameterControl* control) {
        AppearanceParameter parameter;
        parameter.name = name;
        parameter.caption = caption_for(name);
        if (source.positive != no_index) {
            listed_[source.positive] = true;
            parameter.positive = targets_.names[source.positive];
            parameter.default_value = targets_.bindings[source.positive].front().initial;
        }
        if (source.negative != no_index) {
            listed_[source.negative] = true;
            parameter.negative = targets_.names[source.negative];
            parameter.default_value -= targets_.bindings[source.negative].front().initial;
            parameter.min = -1;
            name_ends(parameter, source);
        }
        const Grouping grouping = grouping_of(name, source);
        parameter.group = grouping.group;
        parameter.expression = grouping.expression;
        parameter.lopsided = is_lopsided(parameter.positive);
        if (control != nullptr) {
            amend(parameter, *control);
        }
        parameter.inherited = control != nullptr && control->inherited.has_value()
                                  ? *control->inherited
                                  : !parameter.expression && !source.only_paints && !is_age_or_gender(parameter);
        if (parameter.label.empty()) {
            parameter.label = label_for(parameter.caption, parameter.negative_label, parameter.positive_label);
        }
        table_.by_name.emplace(name, table_.names.size());
        table_.names.push_back(name);
        table_.parameters.push_back(std::move(parameter));
        table_.sources.push_back(source);
    }

    [[nodiscard]] Grouping grouping_of(const std::string& name, const ValueSource& source) const {
        if (source.positive == no_index) {
            return group_for(name);
        }
        const Grouping by_words = group_for(targets_.names[source.positive]);
        const bool in_face_set = !face_groups_[source.positive].empty() &&
                                 (source.negative == no_index || !face_groups_[source.negative].empty());
        return in_face_set && !by_words.expression ? Grouping{face_groups_[source.positive], true} : by_words;
    }

    void name_ends(AppearanceParameter& parameter, const ValueSource& source) const {
        const NamePair* pair = detected_pair(source);
        if (pair == nullptr) {
            parameter.negative_label = lowercase(caption_for(parameter.negative));
            parameter.positive_label = lowercase(caption_for(parameter.positive));
            return;
        }
        parameter.negative_label = end_label_for(pair->negative_word);
        parameter.positive_label = end_label_for(pair->positive_word);
        if (pair->positive != source.positive) {
            std::swap(parameter.negative_label, parameter.positive_label);
        }
        if (parameter.name == pair->long_name && !pair->stem.empty()) {
            parameter.caption = caption_for(pair->stem);
        }
    }

    static void amend(AppearanceParameter& parameter, const ParameterControl& control) {
        const auto replace = [](std::string& detected, const std::string& given) {
            if (!given.empty()) {
                detected = given;
            }
        };
        parameter.label = control.label;
        replace(parameter.caption, control.label);
        replace(parameter.negative_label, control.negative_label);
        replace(parameter.positive_label, control.positive_label);
        replace(parameter.group, control.group);
        parameter.min = control.min.value_or(parameter.min);
        parameter.max = control.max.value_or(parameter.max);
        parameter.default_value = control.default_value.value_or(parameter.default_value);
        parameter.mirror = control.mirror;
        parameter.formerly = control.formerly;
        parameter.random = control.random;
        parameter.odds = control.odds;
        parameter.expression = control.expression.value_or(parameter.expression);
        parameter.hidden = control.hidden;
    }

    void accept_long_names() {
        for (std::uint32_t i = 0; i < table_.sources.size(); ++i) {
            const NamePair* pair = detected_pair(table_.sources[i]);
            if (pair != nullptr && pair->positive == table_.sources[i].positive) {
                table_.by_name.emplace(pair->long_name, i);
            }
        }
    }

    void link_stated_mirrors() {
        NameMap<std::size_t> by_target;
        std::vector<std::string> stated;
        for (AppearanceParameter& parameter : table_.parameters) {
            by_target.emplace(parameter.negative, stated.size());
            by_target.emplace(parameter.positive, stated.size());
            stated.push_back(std::exchange(parameter.mirror, ""));
        }
        for (std::size_t i = 0; i < stated.size(); ++i) {
            const auto target = rules_.mirror_targets.find(stated[i]);
            if (target == rules_.mirror_targets.end() || !table_.parameters[i].mirror.empty()) {
                continue;
            }
            const bool macro = target->second.empty();
            const std::size_t twin = macro ? table_.by_name.at(stated[i]) : by_target.at(target->second);
            table_.parameters[i].mirror = table_.names[twin];
            table_.parameters[twin].mirror = table_.names[i];
        }
    }

    void link_detected_mirrors() {
        NameMap<std::size_t> by_words;
        std::vector<SidedName> sided;
        for (const AppearanceParameter& parameter : table_.parameters) {
            sided.push_back(sided_name(parameter.positive.empty() ? parameter.name : parameter.positive));
            by_words.emplace(sided.back().own, sided.size() - 1);
        }
        for (std::size_t i = 0; i < sided.size(); ++i) {
            const auto twin = by_words.find(sided[i].mirrored);
            if (twin != by_words.end() && sided[i].mirrored != sided[i].own &&
                table_.parameters[i].mirror.empty() && table_.parameters[twin->second].mirror.empty()) {
                table_.parameters[i].mirror = table_.names[twin->second];
                table_.parameters[twin->second].mirror = table_.names[i];
            }
        }
    }

    void link_sums() {
        for (const auto& names : rules_.sums) {
            auto& members = table_.sums.emplace_back();
            for (const std::string& name : names) {
                if (const auto found = table_.by_name.find(name); found != table_.by_name.end()) {
                    members.push_back(found->second);
                    table_.sources[found->second].sum = static_cast<std::uint32_t>(table_.sums.size() - 1);
                }
            }
        }
    }

    void link_drivers() {
        for (const DrivenTarget& driven : rules_.driven) {
            Driver driver{targets_.find(driven.target), driven.scale, {}};
            for (const DriverCurve& curve : driven.by) {
                const auto found = table_.by_name.find(curve.parameter);
                driver.inputs.push_back({found != table_.by_name.end()
                                             ? table_.sources[found->second]
                                             : ValueSource{.positive = targets_.find(curve.parameter)},
                                         curve.points});
            }
            table_.drivers.push_back(std::move(driver));
        }
    }

    const TargetTable& targets_;
    const SliderRules& rules_;
    std::vector<NamePair> pairs_;
    std::vector<std::string_view> face_groups_;  // By target, like the next three.
    std::vector<const NamePair*> pair_of_;
    std::vector<const ParameterControl*> control_of_;
    std::vector<bool> listed_;
    ParameterTable table_;
};

}  // namespace

ParameterTable build_parameter_table(const TargetTable& targets, const SliderRules& rules) {
    return TableBuilder(targets, rules).build();
}

float evaluate_curve(std::span<const glm::vec2> points, float value) {
    const auto after = std::find_if(points.begin(), points.end(), [&](glm::vec2 point) { return point.x > value; });
    if (after == points.begin() || after == points.end()) {
        return after == points.end() ? points.back().y : after->y;
    }
    const glm::vec2 before = *(after - 1);
    return before.y + (after->y - before.y) * ((value - before.x) / (after->x - before.x));
}

}  // namespace likeness::detail
