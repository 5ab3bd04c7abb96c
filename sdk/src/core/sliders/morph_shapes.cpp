#include <likeness/core/morph_shapes.hpp>

#include "core/faces/aliases.hpp"
#include "core/sliders/parameter_table.hpp"
#include "core/support/errors.hpp"

#include <algorithm>
#include <cmath>

namespace likeness {
using namespace detail;

namespace {

std::shared_ptr<ParameterCache> fresh_cache(std::shared_ptr<const SliderRules> rules) {
    auto cache = std::make_shared<ParameterCache>();
    cache->rules = rules ? std::move(rules) : std::make_shared<SliderRules>();
    return cache;
}

Result<void> require_finite_value(std::string_view parameter, float value) {
    if (!std::isfinite(value)) {
        return invalid("the value of ", quote(parameter), " must be a finite number");
    }
    return {};
}

/// True if the controls, not the file, say where the target starts.
bool fixes_initial_weight(const SliderRules& rules, std::string_view target) {
    const auto drives = [&](const DrivenTarget& driven) { return driven.target == target; };
    const auto gives_default = [&](const ParameterControl& control) {
        return control.default_value && (control.negative == target || control.positive == target);
    };
    return std::ranges::any_of(rules.driven, drives) || std::ranges::any_of(rules.parameters, gives_default);
}

}  // namespace

Result<void> MorphShapes::add(std::string_view target, NodeId node, std::uint32_t index, float initial) {
    if (cache_ && cache_->rules->parameter_names.contains(target) && !weights_.contains(target)) {
        return invalid("cannot add target ", quote(target), ": the controls gave that name to a parameter");
    }
    if (weights_.contains(target) && fixes_initial_weight(*cache_->rules, target)) {
        initial = weights_.bindings(target).front().initial;
    }
    LIKENESS_TRY(weights_.add(target, {node, index, initial}));
    cache_ = fresh_cache(cache_ ? cache_->rules : nullptr);
    return {};
}

Result<void> MorphShapes::add_opposites(std::string_view negative, std::string_view positive) {
    const OppositeWords words{std::string(negative), std::string(positive)};
    LIKENESS_TRY(check_opposites(words));
    auto rules = cache_ ? std::make_shared<SliderRules>(*cache_->rules) : std::make_shared<SliderRules>();
    rules->opposites.push_back(words);
    cache_ = fresh_cache(std::move(rules));
    return {};
}

Result<void> MorphShapes::set_controls(const Controls& controls) {
    if (cache_ &&
        !(cache_->rules->parameters.empty() && cache_->rules->driven.empty() && cache_->rules->aliases.empty())) {
        return invalid("these shapes have controls already; merge the two sets and apply them once");
    }
    const TargetTable& targets = weights_.unshared_table();
    auto rules = make_slider_rules(targets, controls, cache_ ? *cache_->rules : SliderRules{});
    LIKENESS_TRY(rules);
    macros_.clear();
    for (const DrivenTarget& driven : rules->driven) {
        weights_.set_initial(targets.find(driven.target), 0);
    }
    for (const ParameterControl& control : rules->parameters) {
        const float value = control.default_value.value_or(0.0F);
        if (control.positive.empty()) {
            macros_.push_back(value);
        } else if (control.default_value && control.negative.empty()) {
            weights_.set_initial(targets.find(control.positive), value);
        } else if (control.default_value) {
            weights_.set_initial(targets.find(control.positive), std::max(0.0F, value));
            weights_.set_initial(targets.find(control.negative), std::max(0.0F, -value));
        }
    }
    cache_ = fresh_cache(std::make_shared<SliderRules>(std::move(*rules)));
    reset();
    return {};
}

const ParameterTable& MorphShapes::table() const {
    static const ParameterTable none;
    if (!cache_ || !weights_.table_) {
        return none;
    }
    cache_->built.run([&] {
        cache_->table = build_parameter_table(*weights_.table_, *cache_->rules);
        add_aliases(*weights_.table_, *cache_->rules, cache_->table);
    });
    return cache_->table;
}

std::span<const std::string> MorphShapes::names() const {
    return table().names;
}

std::span<const AppearanceParameter> MorphShapes::parameters() const {
    return table().parameters;
}

const AppearanceParameter* MorphShapes::find(std::string_view parameter) const {
    const ParameterTable& layout = table();
    const auto found = layout.by_name.find(parameter);
    return found == layout.by_name.end() ? nullptr : &layout.parameters[found->second];
}

bool MorphShapes::is_driven(std::string_view target) const {
    return weights_.contains(target) && table().driven[weights_.table_->find(target)];
}

Result<ParameterHandle> MorphShapes::handle(std::string_view parameter) const {
    const ParameterTable& layout = table();
    if (const auto found = layout.by_name.find(parameter); found != layout.by_name.end()) {
        ParameterHandle result;
        result.layout_ = layout.fingerprint;
        result.index_ = found->second;
        return result;
    }
    for (const AppearanceParameter& pair : layout.parameters) {
        if (!parameter.empty() && (pair.negative == parameter || pair.positive == parameter)) {
            return fail(ErrorCode::unknown_name, "no parameter named ", quote(parameter),
                        "; that is a raw target of the parameter ", quote(pair.name));
        }
    }
    if (const BoundAlias* alias = find_alias(*this, parameter)) {
        return fail(ErrorCode::unknown_name, "no parameter named ", quote(parameter), "; that is an alias of ",
                    quote_list(names_of(alias->mix), " and "), ", and has no value of its own");
    }
    return unknown_name("parameter", parameter, layout.names);
}

Result<float> MorphShapes::get(std::string_view parameter) const {
    return handle(parameter).map([&](ParameterHandle found) { return read(found.index_); });
}

Result<float> MorphShapes::get(ParameterHandle parameter) const {
    LIKENESS_TRY(require_current(parameter));
    return read(parameter.index_);
}

Result<void> MorphShapes::set(std::string_view parameter, float value) {
    return handle(parameter).and_then([&](ParameterHandle found) { return set(found, value); });
}

Result<void> MorphShapes::set(ParameterHandle parameter, float value) {
    LIKENESS_TRY(require_current(parameter));
    const ParameterTable& layout = table();
    LIKENESS_TRY(require_finite_value(layout.names[parameter.index_], value));
    write(parameter.index_, value);
    if (const std::uint32_t sum = layout.sources[parameter.index_].sum; sum != no_index) {
        balance(layout.sums[sum], {&parameter.index_, 1});
    }
    return {};
}

Result<void> MorphShapes::set_all(std::span<const NamedValue> values) {
    std::vector<std::uint32_t> indices;
    for (const NamedValue& entry : values) {
        LIKENESS_TRY(handle(entry.name).map([&](ParameterHandle found) { indices.push_back(found.index_); }));
        LIKENESS_TRY(require_finite_value(entry.name, entry.value));
    }
    for (std::size_t i = 0; i < values.size(); ++i) {
        write(indices[i], values[i].value);
    }
    for (const auto& members : table().sums) {
        if (std::find_first_of(members.begin(), members.end(), indices.begin(), indices.end()) != members.end()) {
            balance(members, indices);
        }
    }
    return {};
}

void MorphShapes::reset() {
    for (std::uint32_t target = 0; target < weights_.names().size(); ++target) {
        weights_.restore(target);
    }
    for (std::size_t macro = 0; macro < macros_.size(); ++macro) {
        macros_[macro] = table().parameters[macro].default_value;
    }
}

Result<void> MorphShapes::reset(std::string_view parameter) {
    return handle(parameter).map([&](ParameterHandle found) {
        const ParameterTable& layout = table();
        const std::uint32_t sum = layout.sources[found.index_].sum;
        using Members = std::span<const std::uint32_t>;
        const Members members = sum == no_index ? Members(&found.index_, 1) : layout.sums[sum];
        for (const std::uint32_t member : members) {
            const ValueSource& source = layout.sources[member];
            if (source.macro != no_index) {
                macros_[source.macro] = layout.parameters[member].default_value;
            }
            for (const std::uint32_t target : {source.negative, source.positive}) {
                if (target != no_index) {
                    weights_.restore(target);
                }
            }
        }
    });
}

bool MorphShapes::same_values(const MorphShapes& other) const {
    return macros_ == other.macros_ && weights_.values_ == other.weights_.values_;
}

Result<void> MorphShapes::require_current(ParameterHandle parameter) const {
    if (parameter.layout_ != table().fingerprint || parameter.index_ >= table().names.size()) {
        return fail(ErrorCode::stale_handle, "the parameter handle is for another layout; look it up again");
    }
    return {};
}

float MorphShapes::read(std::uint32_t parameter) const {
    const ValueSource& source = table().sources[parameter];
    if (source.macro != no_index) {
        return macros_[source.macro];
    }
    return weights_.read(source.positive) - (source.negative == no_index ? 0 : weights_.read(source.negative));
}

void MorphShapes::write(std::uint32_t parameter, float value) {
    const ValueSource& source = table().sources[parameter];
    if (source.macro != no_index) {
        macros_[source.macro] = value + 0.0F;
    } else if (source.negative == no_index) {
        weights_.write(source.positive, value);
    } else {
        weights_.write(source.positive, std::max(value, 0.0F));
        weights_.write(source.negative, std::max(-value, 0.0F));
    }
}

/// Scales the members that are not `held` to fill what those leave of 1. If all are held, it scales them all.
void MorphShapes::balance(std::span<const std::uint32_t> members, std::span<const std::uint32_t> held) {
    constexpr double tolerance = 1e-6;  // A saved set sums to 1 only to rounding, and must load unchanged.
    const auto is_held = [&](std::uint32_t member) {
        return std::find(held.begin(), held.end(), member) != held.end();
    };
    double held_sum = 0;
    double free_sum = 0;
    std::size_t free_count = 0;
    for (const std::uint32_t member : members) {
        if (is_held(member)) {
            held_sum += read(member);
        } else {
            free_sum += read(member);
            ++free_count;
        }
    }
    if (std::abs(held_sum + free_sum - 1) <= tolerance) {
        return;
    }
    const bool all_held = free_count == 0;
    const double room = all_held ? 1 : 1 - held_sum;
    const double sum = all_held ? held_sum : free_sum;
    const auto count = static_cast<double>(all_held ? members.size() : free_count);
    for (const std::uint32_t member : members) {
        if (all_held || !is_held(member)) {
            const double share = std::abs(sum) > tolerance ? read(member) / sum : 1 / count;
            write(member, static_cast<float>(std::clamp(room * share, -1e30, 1e30)));
        }
    }
}

}  // namespace likeness
