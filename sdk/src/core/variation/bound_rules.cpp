#include "core/variation/bound_rules.hpp"

#include "core/sliders/parameter_table.hpp"
#include "core/support/access.hpp"
#include "core/support/glob.hpp"
#include "core/support/refusal.hpp"

#include <likeness/core/limits.hpp>

#include <algorithm>
#include <iterator>
#include <map>

namespace likeness {
using namespace detail;

namespace {

bool was_called(const AppearanceParameter& parameter, const std::string& name) {
    return std::ranges::count(parameter.formerly, name, &FormerName::name) > 0;
}

template <class Item>
bool was_called(const Item& item, const std::string& name) {
    return std::ranges::count(item.formerly, name) > 0;
}

struct NamedItems {
    std::vector<std::size_t> indices;
    bool in_full = true;
};

/// By its name, or else a former one, or else as a glob.
template <class Item>
NamedItems find_named(std::span<const Item> items, const std::string& name, std::string_view kind) {
    auto found = std::ranges::find(items, name, &Item::name);
    if (found == items.end()) {
        found = std::ranges::find_if(items, [&](const Item& item) { return was_called(item, name); });
    }
    if (found != items.end()) {
        return {{static_cast<std::size_t>(found - items.begin())}};
    }
    NamedItems matched{.in_full = false};
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (matches_glob(name, items[index].name)) {
            matched.indices.push_back(index);
        }
    }
    if (matched.indices.empty()) {
        throw Refusal(unknown_name(kind, name, names_of(items)).value());
    }
    return matched;
}

/// A model may rest outside a slider's range, and its own look is honest.
glm::vec2 own_range(const AppearanceParameter& parameter) {
    return {std::min(parameter.min, parameter.default_value), std::max(parameter.max, parameter.default_value)};
}

class RuleBinder {
public:
    RuleBinder(const Appearance& appearance, BoundRules& bound) : appearance_(appearance), bound_(bound) {}

    void bind(const Rules& rules) {
        const auto parameters = appearance_.shapes().parameters();
        const auto parts = appearance_.part_slots();
        std::ranges::transform(parameters, std::back_inserter(bound_.ranges), own_range);
        for (const PartSlot& slot : parts) {
            bound_.choices.emplace_back(slot.choices.size(), true);
            bound_.times_listed.emplace_back(slot.choices.size());
        }
        bound_.colors.resize(appearance_.color_slots().size());
        bind_list(rules.parameters, parameters, "slider", bound_.slider_rules);
        bind_list(rules.parts, parts, "part", bound_.part_rules);
        bind_list(rules.colors, appearance_.color_slots(), "colour", bound_.color_rules);
        for (const std::vector<std::uint32_t>& members : Access::parameters(appearance_.shapes()).sums) {
            check_sum(members);
        }
        check_outfit();
    }

private:
    template <class Work>
    auto on_line(std::uint32_t line, Work work) const {
        auto result = guarded(work);
        if (!result) {
            bound_.reject(line, result.error().message, result.error().code);
        }
        return require(std::move(result));
    }

    template <class Rule, class Item>
    void bind_list(const std::vector<Rule>& rules, std::span<const Item> items, std::string_view kind,
                   std::vector<RuleOrigin>& origins) {
        if (rules.size() > limits::rules) {
            bound_.reject(0,
                          cat("there are ", rules.size(), " rules for ", kind, "s; the limit is ", limits::rules),
                          ErrorCode::limit_exceeded);
        }
        origins.resize(items.size());
        std::vector<const Rule*> winners(items.size());
        for (const Rule& rule : rules) {
            const NamedItems named = on_line(rule.line, [&] { return find_named(items, short_name(rule), kind); });
            for (const std::size_t index : named.indices) {
                if (named.in_full && origins[index].in_full) {
                    bound_.reject(rule.line, cat(kind, ' ', quote(items[index].name), " has two rules; keep one"));
                }
                if (!origins[index].in_full) {
                    origins[index] = {true, named.in_full, rule.line};
                    winners[index] = &rule;
                }
            }
        }
        for (std::size_t index = 0; index < items.size(); ++index) {
            if (winners[index] != nullptr) {
                on_line(origins[index].line, [&] {
                    at_place(cat(kind, ' ', quote(items[index].name)), [&] { apply(*winners[index], index); });
                });
            }
        }
    }

    /// A pair may go by its long name.
    template <class Rule>
    [[nodiscard]] const std::string& short_name(const Rule& rule) const {
        const AppearanceParameter* parameter =
            std::is_same_v<Rule, RangeRule> ? appearance_.shapes().find(rule.name) : nullptr;
        return parameter != nullptr ? parameter->name : rule.name;
    }

    void apply(const RangeRule& rule, std::size_t index) {
        if (!(rule.min <= rule.max)) {
            refuse(ErrorCode::invalid_argument, "its range runs from ", rule.min, " down to ", rule.max,
                   "; put the lower value first");
        }
        const AppearanceParameter& parameter = appearance_.shapes().parameters()[index];
        glm::vec2 asked(rule.min, rule.max);
        if (const auto former = std::ranges::find(parameter.formerly, rule.name, &FormerName::name);
            former != parameter.formerly.end() && former->flipped && rule.name != parameter.name) {
            asked = (parameter.negative.empty() ? parameter.min + parameter.max : 0) - glm::vec2(asked.y, asked.x);
        }
        glm::vec2& range = bound_.ranges[index];
        if (asked.x > range.y || asked.y < range.x) {
            refuse(ErrorCode::invalid_argument, "it runs from ", range.x, " to ", range.y, ", so it cannot be ",
                   asked.x == asked.y ? cat(asked.x) : cat("from ", asked.x, " to ", asked.y));
        }
        range = {std::max(range.x, asked.x), std::min(range.y, asked.y)};
    }

    void apply(const ChoiceRule& rule, std::size_t index) {
        if (rule.choices.empty()) {
            refuse(ErrorCode::invalid_argument, "its list is empty, which allows nothing");
        }
        std::vector<bool>& allowed = bound_.choices[index];
        allowed.assign(allowed.size(), false);
        std::map<std::string, float> times;  // Ordered, so that every platform reports the same unknown name.
        for (const std::string& name : rule.choices) {
            ++times[name];
        }
        for (const auto& [name, count] : times) {
            const NamedItems named =
                find_named<PartChoice>(appearance_.part_slots()[index].choices, name, "choice");
            for (const std::size_t choice : named.indices) {
                allowed[choice] = true;
                bound_.times_listed[index][choice] += named.in_full && !rule.keeps_odds ? count : 0;
            }
        }
    }

    void apply(const ColorRule& rule, std::size_t index) {
        if (rule.colors.empty()) {
            refuse(ErrorCode::invalid_argument, "its list is empty, which allows nothing");
        }
        bound_.colors[index] = rule.colors;
    }

    void check_sum(std::span<const std::uint32_t> members) const {
        glm::dvec2 total(0);
        std::vector<std::string> names;
        const RuleOrigin* blamed = nullptr;
        for (const std::uint32_t member : members) {
            total += bound_.ranges[member];
            names.push_back(appearance_.shapes().names()[member]);
            blamed = bound_.slider_rules[member].ruled ? &bound_.slider_rules[member] : blamed;
        }
        constexpr double rounding = 5e-7;
        if (blamed != nullptr && (total.x > 1 + rounding || total.y < 1 - rounding)) {
            bound_.reject(blamed->line,
                          cat(quote_list(names, " and "), " must sum to 1, but these ranges give from ",
                              static_cast<float>(total.x), " to ", static_cast<float>(total.y)));
        }
    }

    /// The rule at fault is the first that cannot be met together with those before it.
    void check_outfit() {
        const auto parts = appearance_.part_slots();
        Appearance plain = appearance_;
        plain.reset();
        std::vector<ChoiceId> defaults;
        std::vector<std::uint32_t> ruled;
        for (std::uint32_t slot = 0; slot < parts.size(); ++slot) {
            defaults.push_back({slot, Access::choices(plain)[slot]});
            bound_.outfit.push_back(defaults.back().choice);
            ruled.insert(ruled.end(), bound_.part_rules[slot].ruled ? 1 : 0, slot);
        }
        if (ruled.empty()) {
            return;
        }
        if (auto outfit = find_outfit(bound_, parts, defaults)) {
            bound_.outfit = std::move(*outfit);
            return;
        }
        std::ranges::stable_sort(ruled, {}, [&](std::uint32_t slot) { return bound_.part_rules[slot].line; });
        const auto blamed = std::partition_point(ruled.begin(), ruled.end() - 1, [&](std::uint32_t last) {
            BoundRules fewer = bound_;
            for (auto slot = std::ranges::find(ruled, last) + 1; slot != ruled.end(); ++slot) {
                fewer.choices[*slot].assign(parts[*slot].choices.size(), true);
            }
            return find_outfit(fewer, parts, defaults).has_value();
        });
        const PartSlot& slot = parts[*blamed];
        bound_.reject(
            bound_.part_rules[*blamed].line,
            cat("part ", quote(slot.name), ": ",
                blamed == ruled.begin() ? cat("it takes ", quote(slot.fallback), " whenever it is left empty")
                                        : "none of its choices can be worn with what the earlier rules ask for"));
    }

    const Appearance& appearance_;
    BoundRules& bound_;
};

}  // namespace

BoundRules::BoundRules(const Rules& rules, const Appearance& appearance)
    : source(rules.source.empty() ? "rules" : rules.source) {
    RuleBinder(appearance, *this).bind(rules);
}

bool BoundRules::allows(std::size_t slot, Color color) const {
    return colors[slot].empty() || std::ranges::count(colors[slot], color) > 0;
}

void BoundRules::reject(std::uint32_t line, std::string_view cause, ErrorCode code) const {
    refuse(code, source, ": ", line == 0 ? "" : cat("line ", line, ": "), cause);
}

const AppearanceParameter& detail::leading_twin(const MorphShapes& shapes, const AppearanceParameter& parameter) {
    return parameter.mirror.empty() || parameter.name < parameter.mirror ? parameter
                                                                         : *shapes.find(parameter.mirror);
}

Result<Allowed> allowed_by(const Rules& rules, const Appearance& appearance) {
    return guarded([&] {
        BoundRules bound(rules, appearance);
        return Allowed{std::move(bound.ranges), std::move(bound.choices), std::move(bound.colors)};
    });
}

}  // namespace likeness
