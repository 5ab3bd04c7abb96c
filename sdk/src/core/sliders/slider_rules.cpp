#include "core/faces/aliases.hpp"
#include "core/layers/layer_rules.hpp"
#include "core/names/words.hpp"
#include "core/sliders/parameter_table.hpp"
#include "core/support/errors.hpp"
#include "core/support/name_map.hpp"

#include <algorithm>
#include <cmath>

namespace likeness::detail {
namespace {

class RulesChecker {
public:
    RulesChecker(const TargetTable& targets, const Controls& controls) : targets_(targets), controls_(controls) {}

    Result<SliderRules> check(const SliderRules& earlier) {
        rules_.opposites = earlier.opposites;
        rules_.unpaired = earlier.unpaired;
        rules_.layer_inputs = inputs_of_layers_alone(controls_);
        LIKENESS_TRY(each("opposites", controls_.opposites, &RulesChecker::add_opposites));
        LIKENESS_TRY(each("unpaired", controls_.unpaired, &RulesChecker::add_unpaired));
        LIKENESS_TRY(each("driven", controls_.driven, &RulesChecker::add_driven));
        // Entries without targets amend what is detected without them; links are then checked with them.
        if (!controls_.parameters.empty()) {
            table_ = build_parameter_table(targets_, rules_);
        }
        LIKENESS_TRY(each("parameters", controls_.parameters, &RulesChecker::add_parameter));
        if (!controls_.parameters.empty() || !controls_.driven.empty() || !controls_.sums.empty() ||
            !controls_.aliases.empty()) {
            table_ = build_parameter_table(targets_, rules_);
        }
        LIKENESS_TRY(each("parameters", rules_.parameters, &RulesChecker::check_links));
        LIKENESS_TRY(each("driven", controls_.driven, &RulesChecker::check_inputs));
        LIKENESS_TRY(each("sums", controls_.sums, &RulesChecker::add_sum));
        LIKENESS_TRY(each("aliases", controls_.aliases, &RulesChecker::add_alias));
        pin_inputs();
        return std::move(rules_);
    }

private:
    template <class Entry>
    Result<void> each(std::string_view key, const std::vector<Entry>& entries,
                      Result<void> (RulesChecker::*step)(const Entry&, const std::string&)) {
        for (std::size_t i = 0; i < entries.size(); ++i) {
            LIKENESS_TRY((this->*step)(entries[i], cat(key, '[', i, ']')));
        }
        return {};
    }

    Result<void> require_target(const std::string& name, const std::string& path) const {
        if (targets_.find(name) == no_index) {
            return within<void>(path, unknown_name("target", name, targets_.names));
        }
        return {};
    }

    Result<void> require_parameter(const std::string& name, const std::string& path) const {
        if (!table_.by_name.contains(name)) {
            return within<void>(path, unknown_name("parameter", name, table_.names));
        }
        return {};
    }

    Result<void> claim(const std::string& target, const std::string& path) {
        LIKENESS_TRY(require_target(target, path));
        if (const auto [owner, fresh] = claims_.emplace(target, path); !fresh) {
            return invalid(path, ": target ", quote(target), " is already used by ", owner->second);
        }
        return {};
    }

    Result<void> add_opposites(const OppositeWords& words, const std::string& path) {
        rules_.opposites.push_back(words);
        return within(path, check_opposites(words));
    }

    Result<void> add_unpaired(const std::string& target, const std::string& path) {
        rules_.unpaired.push_back(target);
        return require_target(target, path);
    }

    Result<void> add_driven(const DrivenTarget& driven, const std::string& path) {
        LIKENESS_TRY(claim(driven.target, path + ".target"));
        if (driven.by.empty() || !std::isfinite(driven.scale)) {
            return invalid(path, ".by: a driven target needs at least one curve, and a finite scale");
        }
        for (const DriverCurve& curve : driven.by) {
            LIKENESS_TRY(check_curve(curve, path + ".by"));
        }
        rules_.driven.push_back(driven);
        return {};
    }

    Result<void> add_parameter(const ParameterControl& given, const std::string& path) {
        if (given.name.empty() || !rules_.parameter_names.insert(given.name).second) {
            return invalid(path, ".name: ", quote(given.name), " is empty or used twice");
        }
        ParameterControl control = given;
        if (!control.negative.empty() && control.positive.empty()) {
            return invalid(path, ".positive: a slider with a negative target needs a positive one too");
        }
        if (const auto found = table_.by_name.find(control.name);
            control.positive.empty() && found != table_.by_name.end()) {
            control.negative = table_.parameters[found->second].negative;
            control.positive = table_.parameters[found->second].positive;
        } else if (control.positive.empty() && targets_.find(control.name) != no_index &&
                   !table_.driven[targets_.find(control.name)]) {
            control.positive = control.name;
        }
        if (!control.negative.empty()) {
            LIKENESS_TRY(claim(control.negative, path + ".negative"));
        }
        if (!control.positive.empty()) {
            LIKENESS_TRY(claim(control.positive, path + ".positive"));
        }
        const float min = control.min.value_or(control.negative.empty() ? 0.0F : -1.0F);
        const float max = control.max.value_or(1.0F);
        if (!std::isfinite(max - min) || min >= max) {
            return invalid(path, ".min: the range ", min, " to ", max, " must be finite, with min below max");
        }
        if (!std::isfinite(control.default_value.value_or(0.0F))) {
            return invalid(path, ".default: must be a finite number");
        }
        if (control.random && !(control.random->x <= control.random->y)) {
            return invalid(path, ".random: give the lowest value first");
        }
        if (!control.odds.empty()) {
            LIKENESS_TRY(check_curve({"odds", control.odds}, path));
            if (!control.random ||
                std::ranges::max(control.odds, {}, [](glm::vec2 point) { return point.y; }).y <= 0) {
                return invalid(path, ".odds: they need a \"random\" range, and a point above 0");
            }
        }
        rules_.parameters.push_back(std::move(control));
        return {};
    }

    Result<void> check_links(const ParameterControl& control, const std::string& path) {
        if (targets_.find(control.name) != no_index && !claims_.contains(control.name)) {
            return invalid(path, ".name: ", quote(control.name), " is the name of another slider's target");
        }
        for (const FormerName& former : control.formerly) {
            if (const auto [owner, fresh] = former_names_.emplace(former.name, path); !fresh) {
                return invalid(path, ".formerly: ", quote(former.name), " is already listed by ", owner->second);
            }
        }
        if (!control.mirror.empty()) {
            LIKENESS_TRY(require_parameter(control.mirror, path + ".mirror"));
            rules_.mirror_targets[control.mirror] = table_.parameters[table_.by_name.at(control.mirror)].positive;
        }
        return {};
    }

    Result<void> check_inputs(const DrivenTarget& driven, const std::string& path) {
        for (const DriverCurve& curve : driven.by) {
            const std::uint32_t target = targets_.find(curve.parameter);
            if (target == no_index || table_.driven[target]) {
                LIKENESS_TRY(require_parameter(curve.parameter, cat(path, ".by.", printable(curve.parameter))));
            }
        }
        return {};
    }

    Result<void> add_sum(const std::vector<std::string>& names, const std::string& path) {
        if (names.size() < 2) {
            return invalid(path, ": a set that sums to 1 needs at least two parameters");
        }
        for (const std::string& name : names) {
            LIKENESS_TRY(require_parameter(name, path));
            if (!summed_.insert(table_.names[table_.by_name.find(name)->second]).second) {
                return invalid(path, ": ", quote(name), " is in a set already");
            }
        }
        rules_.sums.push_back(names);
        return {};
    }

    Result<void> add_alias(const Alias& alias, const std::string& /*path*/) {
        if (alias.name.empty() || !alias_names_.insert(alias.name).second) {
            return invalid("aliases: the name ", quote(alias.name), " is empty or used twice");
        }
        return bind_alias(alias, targets_, table_).map([&](BoundAlias bound) {
            rules_.aliases.push_back(std::move(bound));
        });
    }

    /// Fixes each detected slider that a rule relies on, so that targets added later cannot rename it.
    void pin_inputs() {
        const auto pin = [&](std::string& name) {
            const auto found = table_.by_name.find(name);
            if (found == table_.by_name.end()) {
                return;
            }
            const AppearanceParameter& parameter = table_.parameters[found->second];
            name = parameter.name;
            if (rules_.parameter_names.insert(name).second) {
                rules_.parameters.push_back(
                    {.name = name, .negative = parameter.negative, .positive = parameter.positive});
            }
        };
        for (DrivenTarget& driven : rules_.driven) {
            for (DriverCurve& curve : driven.by) {
                pin(curve.parameter);
            }
        }
        for (auto& names : rules_.sums) {
            std::for_each(names.begin(), names.end(), pin);
        }
    }

    const TargetTable& targets_;
    const Controls& controls_;
    SliderRules rules_;
    ParameterTable table_;
    NameMap<std::string> claims_;
    NameMap<std::string> former_names_;
    NameSet summed_;
    NameSet alias_names_;
};

}  // namespace

Result<void> check_opposites(const OppositeWords& words) {
    for (const std::string* word : {&words.negative, &words.positive}) {
        const bool foreign = !word->empty() && static_cast<unsigned char>(word->front()) >= 0x80;
        if (!foreign && split_words(*word).size() != 1) {
            return invalid(quote(*word), " is not a single word");
        }
    }
    if (lowercase(words.negative) == lowercase(words.positive)) {
        return invalid(quote(words.negative), " cannot be its own opposite");
    }
    return {};
}

Result<void> check_curve(const DriverCurve& curve, std::string_view path) {
    const auto& points = curve.points;
    const auto out_of_order = [](glm::vec2 a, glm::vec2 b) { return a.x >= b.x; };
    const auto finite = [](glm::vec2 point) { return std::isfinite(point.x + point.y); };
    if (points.empty() || !std::all_of(points.begin(), points.end(), finite) ||
        std::adjacent_find(points.begin(), points.end(), out_of_order) != points.end()) {
        return invalid(path, '.', printable(curve.parameter),
                       ": a curve needs finite [value, factor] points, in ascending order of value");
    }
    return {};
}

Result<SliderRules> make_slider_rules(const TargetTable& targets, const Controls& controls,
                                      const SliderRules& earlier) {
    return RulesChecker(targets, controls).check(earlier);
}

}  // namespace likeness::detail
